#pragma once

#include "indirect/volume.h"
#include "view/draw_list.h"
#include "view/lamp_clusters.h"
#include "view/pool.h"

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
    bool portals = false;      // Views and items may be cut by planes.
    bool is_scripted = false;  // Any material may come into sight, or be given an emission.

    auto operator<=>(const Pipeline&) const = default;
};

// Where the sun's shadow maps lie.
struct SunShadowMaps {
    mat3 to_light{1};  // Onto axes whose z runs with the light.
    dvec3 origin{0};   // In the world, at depth 0.
    double depth = 1;  // m to depth 1.
    dvec2 focus{0};    // What the cascades are around, from the origin on the light's axes.

    struct Cascade {
        dvec2 center{0};  // From the origin, on the light's axes.
        double half = 0;  // m from there to its edge.
        float reach = 0;  // m from the focus within which it is used.
        int layer = -1;
    };
    std::array<Cascade, 4> cascades;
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

// What the player sees, or what shows in a portal.
struct EyeView {
    DrawList list;
    LampClusters::Part lamps;
    SunShadowMaps sun_shadows;
    float exposure = 1;  // Scales all light that falls on surfaces.
    dvec3 threshold{0};  // Where it starts: at the eye, or at the nearest point of the portal that it looks out of.
    dvec3 anchor{0};     // The same, but the middle of that portal, which stays put as the eye moves.

    std::vector<std::uint32_t> beyond;  // The views in the portals that it sees, nearest first.
    int depth = 0;                      // How many portals it is through.

    // Of the portal that it shows in: its corners on the screen, at a depth that is just in front of its wall, and what
    // the outer view has in front of it that this depth does not keep.
    std::vector<vec3> outline;
    DrawList foreground;
};

// Everything that the renderer needs for one frame. Shadow maps last from frame to frame, so every plan must be drawn.
struct FramePlan {
    ivec2 output_size{0};
    Pipeline pipeline;
    Pool<ShadowView> shadows;           // Only the maps that have changed. They are drawn first.
    Pool<EyeView> views;                // The player's is first.
    DrawList hands;                     // What the player holds. It has the first view's light.
    std::span<const JointRows> joints;  // Whole rows of them, or none if nothing can be skinned.
    LampClusters lamps;

    Lighting lighting;
    std::shared_ptr<const LightVolume> indirect;     // Null where the ambient light is flat.
    std::shared_ptr<const Reflections> reflections;  // Null where nothing is shiny.
    std::optional<Lamp> torch;  // A spot in the player's hand, which the PlayStation look works out at pixels.
    float headlamp = 0;
    bool is_hdr = false;
    std::string post_shader;  // The path of the game's own, if it has one.
    vec4 post_inputs{0};
    double seconds = 0;  // Of play.
    float hurt = 0;      // From 0 to 1: how much of the picture's rim is red.
};

}  // namespace firsthand
