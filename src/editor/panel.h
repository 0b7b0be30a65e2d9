#pragma once

#include "editor/console.h"
#include "editor/inspector.h"
#include "editor/pose_panel.h"
#include "editor/timings.h"
#include "ui/overlay_list.h"

struct ImGuiContext;

namespace firsthand {

// The developer's panel, on Dear ImGui. It owns ImGui's context, and gives what it draws as an overlay list.
class Panel {
public:
    Panel();
    Panel(const Panel&) = delete;
    Panel& operator=(const Panel&) = delete;
    ~Panel();

    // Runs one of ImGui's frames. Returns whether the game was changed.
    bool update(Simulation& simulation, const Timings& timings);

    void close(Simulation& simulation) { poses_.release(simulation); }

    [[nodiscard]] const std::shared_ptr<const OverlayList>& list() const { return list_; }
    [[nodiscard]] bool is_typing() const { return is_typing_; }

    // Collision shapes around the eye, if they are wanted; and while it is open, the chosen entity's axes.
    void add_lines(const Simulation& simulation, const dvec3& eye, bool is_open, std::vector<DebugLine>& lines) const;

private:
    bool show_tabs(Simulation& simulation, const Timings& timings);

    ImGuiContext* context_;
    std::shared_ptr<const OverlayTexture> font_;
    std::shared_ptr<const OverlayList> list_;
    Inspector inspector_;
    Console console_;
    PosePanel poses_;
    bool shows_collision_ = false;
    float collision_reach_ = 12;  // m.
    bool is_typing_ = false;
};

}  // namespace firsthand
