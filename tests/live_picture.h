#pragma once

#include "app/stage.h"
#include "platform/window.h"
#include "support/studio.h"

namespace firsthand::test {

// A test that keeps a stage running, edits its entities as a script would, and looks at the frames.
class LivePicture : public Studio {
protected:
    void begin(const std::string& scene, const Options& options = {}, std::string_view input = "") {
        stage.reset();
        std::unique_ptr<firsthand::Run> started = start(scene, input);
        simulation = &started->simulation;
        stage.emplace(std::move(started), options, Renderer::Output::picture);
    }

    [[nodiscard]] Entities& entities() const { return simulation->edit_entities(); }
    [[nodiscard]] EntityId named(std::string_view name) const { return entities().named(name); }

    template <class T>
    T& edit(std::string_view name) {
        return entities().edit<T>(named(name));
    }

    template <class T>
    T& edit_only() {
        return entities().edit<T>(entities().all<T>().back().id);
    }

    template <class... Components>
    EntityId spawn(const dvec3& position) {
        const EntityId id = entities().create();
        entities().edit<Transform>(id).position = position;
        (entities().edit<Components>(id), ...);
        return id;
    }

    void step(int ticks = 1) {
        for (int i = 0; i < ticks; ++i) stage->session().step();
    }

    [[nodiscard]] Moment moment() const {
        Moment now = stage->moment(size);
        now.camera = camera;
        now.settle = true;
        return now;
    }

    Picture frame(const Moment& now) {
        const Result<FrameStats> drawn = stage->draw(now);
        EXPECT_TRUE(drawn) << drawn.problem();
        stats = drawn ? *drawn : FrameStats{};
        return stage->renderer().read();
    }
    Picture frame() { return frame(moment()); }

    Result<std::unique_ptr<Window>> context = Window::open_hidden();
    std::optional<Stage> stage;
    Simulation* simulation = nullptr;
    Camera camera{{0, 0, 4}, {1, 0, 0, 0}, 90};  // At z = 0, a metre is 20 pixels.
    ivec2 size{160, 160};
    FrameStats stats;
};

// Where the light of a picture is, on the whole, and how much there is.
struct Blot {
    dvec2 center{0};
    double weight = 0;
};

inline Blot blot_in(const Picture& picture) {
    Blot blot;
    for (int y = 0; y < picture.size.y; ++y) {
        for (int x = 0; x < picture.size.x; ++x) {
            const double weight = largest(dvec3(picture.at(x, y))) / 255;
            blot.center += dvec2(x + 0.5, y + 0.5) * weight;
            blot.weight += weight;
        }
    }
    return {blot.center / blot.weight, blot.weight};
}

}  // namespace firsthand::test
