#pragma once

#include "app/hearing.h"
#include "app/live_edit.h"
#include "app/loading_screen.h"
#include "app/menus.h"
#include "app/recording.h"
#include "app/stage.h"
#include "editor/panel.h"
#include "platform/panel_input.h"

namespace firsthand {

// The frames of `play`: input, menus, edited files, ticks, and then the picture with its pages and the panel.
class PlayLoop {
public:
    struct Parts {
        const Options& options;
        Window& window;
        Preferences& preferences;
        Screen& screen;
        OverlayPass& overlay;
        LoadingScreen& loading;
        Simulation& simulation;
        Stage& stage;
    };

    explicit PlayLoop(const Parts& parts);
    PlayLoop(const PlayLoop&) = delete;
    PlayLoop& operator=(const PlayLoop&) = delete;

    // Until the player quits.
    Status run();

private:
    struct Developer {
        Panel panel;
        std::optional<PanelInput> input;  // While the panel is open.
    };

    Status frame(double seconds);
    void obey(const Requests& requests, double seconds);
    void work_menus(const Requests& requests);
    void toggle_panel();
    void take_edits();
    void apply_preferences();
    Status draw(FrameTiming& timing);
    void end_recording(std::string_view cause);
    [[nodiscard]] Screen::Scene scene() const;
    [[nodiscard]] Controls::Mode wanted_mode() const;
    [[nodiscard]] bool is_replay() const { return !parts_.options.input.empty(); }
    [[nodiscard]] bool is_panel_open() const { return developer_ && developer_->input; }

    Parts parts_;
    Session& session_;
    Controls controls_;
    LiveEdit live_edit_;
    Hearing hearing_;
    std::optional<Menus> menus_;  // Not in a replay.
    std::optional<Recording> recording_;
    std::optional<Developer> developer_;
    Timings timings_;
    std::optional<std::pair<std::uint64_t, Device>> applied_revision_;
    Settings applied_;
    std::vector<Problem> shader_problems_;  // Those that have been logged.
    bool needs_warming_ = true;
    bool has_drawn_ = false;
    bool wants_quit_ = false;
};

}  // namespace firsthand
