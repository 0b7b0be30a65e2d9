#pragma once

#include "indirect/indirect_light.h"
#include "scenery/figure.h"
#include "scenery/lamp_keeper.h"
#include "view/exposure.h"
#include "view/lamp_shadows.h"
#include "view/mood.h"
#include "view/needs.h"
#include "view/sun_shadows.h"
#include "view/viewer.h"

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
    float between = 1;           // From the tick before last, at 0, to the last.
    bool is_players_eye = true;  // If so, what the player holds follows the camera.
    bool shows_held = true;      // If not, only its light does.
    std::vector<DebugLine> lines;
    std::optional<Bearing> bearing;  // With one, the player has a body to be seen through portals.
    float hand_fov = Show{}.hand_fov;
};

// Turns a level and a moment into a frame's plan, with no GL.
class Planner {
public:
    // Indirect light is cached in `cache_folder`, if there is one.
    explicit Planner(const Level& level, const ViewSettings& settings = {}, Path cache_folder = {}, double seconds = 0);

    // Turns to another level, which must last until the next is loaded. If it has the same content it is taken for an
    // edit of the last, and keeps its light until that has been measured again.
    void load(const Level& level, double seconds);

    // Takes in what has changed. Call it after each tick, with the time at its end, for particles to start on time.
    void notice(double seconds);

    // Brings in all the materials and effects that the level could come to show, for a renderer to warm up with.
    void add_samples();

    void set_settings(const ViewSettings& settings);

    // The result lasts until the next call.
    [[nodiscard]] FramePlan& plan(const Moment& moment);

    // It changes with the level, the settings and the PS1 block.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    [[nodiscard]] const Scenery& scenery() const { return scenery_; }
    [[nodiscard]] const ViewSettings& settings() const { return settings_; }
    [[nodiscard]] const Environment& environment() const { return mood_.environment(); }
    [[nodiscard]] const Ps1& ps1() const { return mood_.ps1(); }
    [[nodiscard]] bool has_sun(std::optional<double> hour) const {
        return needs_.sun || mood_.daylight().has_sun(hour);
    }
    [[nodiscard]] int sun_shadow_layers() const { return casts_sun_shadows_ ? sun_shadows_.layer_count() : 0; }
    [[nodiscard]] int lamp_shadow_layers() const { return lamp_shadows_.slot_count() * LampShadows::layers_each; }

private:
    void follow_needs();
    void reset_shadows();
    [[nodiscard]] View eye_view(const Moment& moment) const;
    [[nodiscard]] Pipeline pipeline_for(const Moment& moment) const;
    [[nodiscard]] int sun_shadow_sets() const {
        return 1 + (needs_.portals ? settings_.preset().portals.shadow_sets : 0);
    }
    void plan_views(const Moment& moment, const Poser& poser);
    void pose(const Moment& moment, const Poser& poser);
    void light_indirectly(const Moment& moment);
    void expose(const Moment& moment);
    void light_views(const Moment& moment);
    std::span<const LampShadow> plan_shadows(const Moment& moment);
    std::span<const Lamp> take_out_torch();

    ViewSettings settings_;
    Path cache_folder_;
    const Level* level_ = nullptr;
    std::uint64_t revision_ = 0;
    double forgotten_at_ = 0;
    Needs needs_;
    Mood mood_;

    Scenery scenery_;
    Keeper keeper_{scenery_};
    LampKeeper lamps_;
    std::vector<Lamp> lamps_but_torch_;
    Emitters emitters_;
    Trails trails_;
    Decals decals_{scenery_, keeper_};
    PortalKeeper portals_;
    Figure figure_;
    Halves halves_{scenery_, keeper_};

    bool casts_sun_shadows_ = false;
    WorldBounds shadowed_bounds_;
    SunShadows sun_shadows_;
    LampShadows lamp_shadows_;
    ShadowCache shadow_cache_;
    std::vector<LampShadow> no_shadows_;

    std::shared_ptr<const Fixtures> fixtures_;
    std::optional<IndirectLight> indirect_;
    Exposure exposure_;

    Culler culler_{scenery_};
    Batcher batcher_{scenery_};
    EffectPainter painter_{scenery_.catalog, emitters_, trails_, decals_};
    Viewer viewer_{scenery_, culler_, batcher_, painter_};
    FramePlan plan_;
};

}  // namespace firsthand
