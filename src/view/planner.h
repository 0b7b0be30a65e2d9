#pragma once

#include "indirect/indirect_light.h"
#include "view/batcher.h"
#include "view/lamp_shadows.h"
#include "view/sun_shadows.h"
#include "world/level.h"

namespace firsthand {

// What differs from one frame to the next.
struct Moment {
    Camera camera;
    ivec2 size{1};
    Look look = Look::modern;
    std::optional<double> hour;
    double seconds = 0;  // Of play.
    float hurt = 0;
    bool settle = false;  // Wait for the indirect light, and finish all that would be spread over frames.
    CullOptions culling;
};

// Turns a level and a moment into a frame's plan, with no GL.
class Planner {
public:
    // The level must outlive it. Indirect light is cached in `cache_folder`, if there is one.
    explicit Planner(const Level& level, const ViewSettings& settings = {}, Path cache_folder = {});

    // The result lasts until the next call.
    [[nodiscard]] FramePlan& plan(const Moment& moment);

    [[nodiscard]] const Scenery& scenery() const { return scenery_; }
    [[nodiscard]] const ViewSettings& settings() const { return settings_; }
    [[nodiscard]] const Environment& environment() const { return environment_; }
    [[nodiscard]] const Ps1& ps1() const { return ps1_; }
    [[nodiscard]] bool has_sun(std::optional<double> hour) const { return daylight_.has_sun(hour); }
    [[nodiscard]] int sun_shadow_layers() const { return daylight_.casts_shadows() ? sun_shadows_.cascade_count() : 0; }
    [[nodiscard]] int lamp_shadow_layers() const { return lamp_shadows_.slot_count() * LampShadows::layers_each; }

private:
    [[nodiscard]] View eye_view(const Moment& moment) const;
    [[nodiscard]] Pipeline pipeline_for(const Moment& moment) const;
    void follow_the_hour(std::optional<double> hour);
    void light_indirectly(const Moment& moment);

    ViewSettings settings_;
    Environment environment_;
    Ps1 ps1_;
    bool is_bare_model_;
    Path cache_folder_;
    Scenery scenery_;
    std::vector<Lamp> lamps_;
    bool has_spots_;
    Daylight daylight_;
    SunShadows sun_shadows_{scenery_.bounds, settings_.preset()};
    LampShadows lamp_shadows_{lamps_, settings_.preset()};
    std::vector<LampShadow> no_shadows_{lamps_.size()};
    std::optional<IndirectLight> indirect_;
    Culler culler_{scenery_};
    Batcher batcher_{scenery_};
    FramePlan plan_;
    double planned_hour_ = infinity;
    double reflected_hour_ = 0;
};

}  // namespace firsthand
