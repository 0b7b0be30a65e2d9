#pragma once

#include <tuple>

#include "assets/material.h"
#include "world/fields.h"

// What an entity can be made of. To add a property, add a member here and a line to its table in components.cpp.
namespace firsthand {

struct Identity {
    std::string name;  // Unique in the level.

    static Fields fields();
};

struct Transform {
    dvec3 position{0};
    dvec3 rotation{0};  // Degrees. The matrix is T·Rx·Ry·Rz·S.
    dvec3 scale{1};
    EntityName parent;  // The others are relative to it.

    static Fields fields();
};

struct ModelShape {
    FileName path;

    static Fields fields();
};

struct BoxShape {
    dvec3 size{1};

    static Fields fields();
};

// How a shape looks and collides. What is set here overrides the materials in a model's file.
struct Surface {
    FileName texture0;
    FileName texture1;
    FileName texture2;
    Color color;
    std::optional<Color> emission;
    std::optional<float> roughness;
    std::optional<float> metalness;
    float opacity = 1;
    float tile = 0;  // m. If above 0, textures repeat at this size, projected along the shape's axes.
    Filter filter = Filter::automatic;
    bool unlit = false;
    bool solid = true;

    static Fields fields();
};

struct PlayerStart {
    dvec3 position{0};  // Of the feet.
    double yaw = 0;

    static Fields fields();
};

struct Skybox {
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
    dvec3 direction{-0.45, -0.75, -0.3};  // The way its light travels.
    Color color;
    float intensity = 1;  // 1 lights a white matte surface that faces it to 1.

    static Fields fields();
};

struct Environment {
    std::optional<Color> background;  // In place of the sky.
    std::optional<Color> ambient;     // Flat, in place of the light from the sky.

    static Fields fields();
};

using Components =
    std::tuple<Identity, Transform, ModelShape, BoxShape, Surface, PlayerStart, Skybox, Sun, Environment>;

}  // namespace firsthand
