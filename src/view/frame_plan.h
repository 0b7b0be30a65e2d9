#pragma once

#include "indirect/volume.h"
#include "view/draw_list.h"
#include "view/lamp_clusters.h"

namespace firsthand {

// A frame's part of a shader variant. It covers all that the level's entities and prefabs could ask of a look, so
// nothing is compiled during play.
struct Pipeline {
    enum class Kind : std::uint8_t { modern, ps1, depth };

    Kind kind = Kind::modern;
    bool fog = false;
    std::uint8_t lamp_texels = 0;  // 0 with no lamps, 2 for plain ones, 3 with spots and 4 with shadows.
    std::uint8_t sun_cascades = 0;
    std::uint8_t probe_grids = 0;
    bool headlamp = false;
    bool torch = false;
    bool is_scripted = false;  // Any material may come into sight, or be given an emission.

    auto operator<=>(const Pipeline&) const = default;
};

// Where the sun's shadow maps lie.
struct SunShadowMaps {
    mat3 to_light{1};  // Onto axes whose z runs with the light.
    dvec3 origin{0};   // In the world, at depth 0.
    double depth = 1;  // m to depth 1.

    struct Cascade {
        dvec2 center{0};  // From the origin, on the light's axes.
        double half = 0;  // m from there to its edge.
        float reach = 0;  // m from the eye within which it is used.
    };
    std::array<Cascade, 4> cascades;
};

// Texels from `low` up to, and without, `high`.
struct Region {
    ivec2 low{0};
    ivec2 high{0};

    [[nodiscard]] ivec2 size() const { return high - low; }
};

struct ShadowView {
    enum class Maps : std::uint8_t { sun, lamps };

    // What is done before the list is drawn. A map can keep a copy of itself that has only the still scenery.
    enum class Start : std::uint8_t {
        clear,
        keep,      // The region goes into the copy.
        keep_all,  // The whole map does.
        restore,   // The region comes back from the copy.
    };

    struct Place {
        Maps maps = Maps::sun;
        int layer = 0;
        Region region;
        Start start = Start::clear;
    };

    Place place;
    DrawList list;
};

// A list whose items keep their memory from frame to frame.
class ShadowViews {
public:
    void clear() { count_ = 0; }

    DrawList& add(const ShadowView::Place& place, const View& view) {
        ShadowView& added = count_++ < pool_.size() ? pool_[count_ - 1] : pool_.emplace_back();
        std::tie(added.place, added.list.view) = std::tie(place, view);
        return added.list;
    }

    [[nodiscard]] std::span<ShadowView> all() { return std::span(pool_).first(count_); }
    [[nodiscard]] std::span<const ShadowView> all() const { return std::span(pool_).first(count_); }

private:
    std::vector<ShadowView> pool_;
    std::size_t count_ = 0;
};

struct EyeView {
    DrawList list;
    LampClusters lamps;
};

// Everything that the renderer needs for one frame. Shadow maps last from frame to frame, so every plan must be drawn.
struct FramePlan {
    ivec2 output_size{0};
    Pipeline pipeline;
    ShadowViews shadows;         // Only the maps that have changed. They are drawn first.
    std::vector<EyeView> views;  // In order. The player's is first.

    Lighting lighting;
    SunShadowMaps sun_shadows;
    std::shared_ptr<const LightVolume> indirect;     // Null where the ambient light is flat.
    std::shared_ptr<const Reflections> reflections;  // Null where nothing is shiny.
    std::optional<Lamp> torch;  // A spot in the player's hand, which the PlayStation look works out at pixels.
    float exposure = 1;         // Scales all light that falls on surfaces.
    float headlamp = 0;
    bool is_hdr = false;
    std::string post_shader;  // The path of the game's own, if it has one.
    vec4 post_inputs{0};
    double seconds = 0;  // Of play.
    float hurt = 0;      // From 0 to 1: how much of the picture's rim is red.
};

}  // namespace firsthand
