#pragma once

#include "assets/material.h"
#include "world/fields.h"

// What an entity can be made of. To add a property, add a member here and a line to its table in components.cpp.
namespace firsthand {

struct Identity {
    static constexpr std::string_view type_name = "identity";

    std::string name;  // Unique in the level.

    static Fields fields();
};

struct Transform {
    static constexpr std::string_view type_name = "transform";

    dvec3 position{0};
    dvec3 rotation{0};  // Degrees. The matrix is T·Rx·Ry·Rz·S.
    dvec3 scale{1};
    EntityName parent;    // The others are relative to it. Only Entities::set_parent may change it.
    bool enabled = true;  // If not, neither it nor its descendants are seen, heard, touched or updated.

    static Fields fields();
};

// With a path, it takes the place of a BoxShape.
struct ModelShape {
    static constexpr std::string_view type_name = "model_shape";

    FileName path;

    static Fields fields();
};

struct BoxShape {
    static constexpr std::string_view type_name = "box_shape";

    dvec3 size{1};

    static Fields fields();
};

// How a shape looks and collides. What is set here overrides the materials in a model's file.
struct Surface {
    static constexpr std::string_view type_name = "surface";

    FileName texture0;
    FileName texture1;
    FileName texture2;
    FileName color_map;
    FileName normal_map;
    FileName height_map;
    FileName roughness_map;
    FileName metalness_map;
    FileName occlusion_map;
    FileName emission_map;
    FileName opacity_map;
    Color color;
    std::optional<Color> emission;
    std::optional<float> roughness;
    std::optional<float> metalness;
    std::optional<float> parallax;
    float opacity = 1;
    Blend blend = Blend::alpha;
    float tile = 0;  // m. If above 0, textures repeat at this size, projected along the shape's axes.
    Filter filter = Filter::automatic;
    bool unlit = false;
    bool shadows = true;  // Whether it casts them.
    bool solid = true;
    bool visible = true;
    bool portals = true;    // Whether one can be shot onto it.
    std::string tag;        // A word by which rays and projectiles can be let through it.
    FileName shader;        // The game's own.
    dvec3 inputs{0};        // For that shader.
    std::string footsteps;  // What it is made of, to the ear.

    static Fields fields();

    // What each texture property does, with those that yield to others first. Texture1 depends on Texture2.
    [[nodiscard]] std::array<std::pair<FileName Surface::*, Slot>, 11> slots() const;
};

struct PlayerStart {
    static constexpr std::string_view type_name = "player_start";

    dvec3 position{0};  // Of the feet.
    double yaw = 0;

    static Fields fields();
};

struct Skybox {
    static constexpr std::string_view type_name = "skybox";

    FileName path;  // A panorama. If there is none, the six faces are set.
    FileName positive_x;
    FileName negative_x;
    FileName positive_y;
    FileName negative_y;
    FileName positive_z;
    FileName negative_z;

    static Fields fields();

    // In the order of a scene's lines, which is also OpenGL's.
    static constexpr std::array faces{&Skybox::positive_x, &Skybox::negative_x, &Skybox::positive_y,
                                      &Skybox::negative_y, &Skybox::positive_z, &Skybox::negative_z};
};

struct Sun {
    static constexpr std::string_view type_name = "sun";

    dvec3 direction{-0.5, -0.85, -0.17};  // The way its light travels.
    Color color;
    float intensity = 1;  // 1 lights a white matte surface that faces it to 1.
    bool shadows = true;

    static Fields fields();
};

// A lamp, at its entity's position.
struct Light {
    static constexpr std::string_view type_name = "light";

    Color color;
    float intensity = 1;        // 1 lights a white matte surface that faces it from 1 m to 1.
    float range = 10;           // m. It fades to nothing there.
    dvec3 direction{0, -1, 0};  // Of a spot, before its entity's rotation.
    float cone = 0;             // Degrees, the full angle. Above 0 it is a spot.
    bool shadows = false;

    static Fields fields();
};

enum class Look : std::uint8_t { modern, ps1 };
inline constexpr std::array<std::string_view, 2> look_names{"modern", "ps1"};

struct Environment {
    static constexpr std::string_view type_name = "environment";

    std::optional<Color> background;  // In place of the sky.
    std::optional<Color> ambient;     // Flat, in place of computed indirect light.
    std::optional<Fog> fog;
    std::optional<float> exposure;  // Without one, the eye adapts to shade.
    bool bloom = true;
    bool tonemap = true;
    bool antialias = true;
    Look look = Look::modern;
    std::optional<ClockTime> time;  // With one, the sun and the sky follow it.
    float day_length = 0;           // Seconds. At 0, time stands still.
    ClockTime sunrise{6};
    ClockTime sunset{19};
    FileName post_shader;
    dvec3 inputs{0};  // For that shader.

    static Fields fields();
};

// The parts of the PlayStation look.
struct Ps1 {
    static constexpr std::string_view type_name = "ps1";

    int lines = 240;  // The picture's height. 0 is the window's own.
    bool snap = true;
    bool warp = true;
    float split = 1;  // m. Nearby edges longer than about this are halved. 0 never splits.
    int texture_size = 256;
    bool smooth = false;  // Whether textures are filtered.
    int palette = 0;      // Colours a texture. 0 is no limit.
    int color_bits = 5;   // For each channel.
    bool dither = true;
    bool vertex_light = true;
    bool vertex_fog = true;
    bool blend_modes = true;  // Whether alpha is rounded to none, half or whole.
    bool ordering_table = false;

    static Fields fields();
};

}  // namespace firsthand
