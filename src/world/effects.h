#pragma once

#include "assets/material.h"
#include "world/fields.h"

// The components that are only to be seen. Each is at its entity's place.
namespace firsthand {

// What every effect has.
struct Appearance {
    FileName texture;  // Without one, it has a soft shape that suits it.
    Color color;
    float opacity = 1;
    float glow = 1;  // Multiplies the colour. Well above 1, it blooms.
    Blend blend = Blend::alpha;
    Filter filter = Filter::automatic;
    bool lit = false;
    int frames = 1;  // Side by side in the texture.
    float fade = 0;  // The seconds at the end of its entity's lifetime over which it fades away. Not for particles.
};

struct Particles : Appearance {
    static constexpr std::string_view type_name = "particles";
    static constexpr int most = 10'000;  // Alive at once from its rate, and from its bursts.

    Particles() : Appearance{.blend = Blend::add} {}

    std::optional<float> rate;  // A second. Without one it is 20, or none if there is a burst.
    int burst = 0;              // At once, when it appears or is enabled and whenever `bursts` changes.
    int bursts = 0;
    float life = 1;  // Seconds, at the most.
    dvec3 area{0};   // The box that they start in.
    dvec3 direction{0, 1, 0};
    float spread = 40;  // Degrees, the full angle.
    float speed = 1;    // m/s.
    float gravity = 0;  // m/s².
    float drag = 0;     // Their speed falls by a factor of e in one over this many seconds.
    float wander = 0;   // m that they drift from side to side.
    float size = 0.2f;  // m.
    std::optional<float> end_size;
    std::optional<Color> end_color;
    float spin = 0;        // Degrees a second, at the most.
    float stretch = 0;     // Each is a streak as long as it goes in this many seconds.
    float variety = 0.4f;  // The share by which one's life, speed and size may fall short.

    static Fields fields();
};

struct Beam : Appearance {
    static constexpr std::string_view type_name = "beam";

    Beam() : Appearance{.glow = 2, .blend = Blend::add} {}

    dvec3 to{0, 0, -1};  // Its far end, in its entity's frame.
    float width = 0.1f;  // m.
    std::optional<float> end_width;
    std::optional<Color> end_color;
    float tile = 0;    // m in which the texture repeats. At 0 it is stretched from end to end.
    float scroll = 0;  // Repeats a second.
    float jitter = 0;  // m that it leaps about, as lightning does.

    static Fields fields();
};

// The ribbon that a line of its entity's has lately swept.
struct Trail : Appearance {
    static constexpr std::string_view type_name = "trail";

    Trail() : Appearance{.blend = Blend::add} {}

    dvec3 from{0};  // The line's ends, in its entity's frame.
    dvec3 to{0, 1, 0};
    float life = 0.15f;  // Seconds.
    bool emitting = true;
    std::optional<Color> end_color;

    static Fields fields();
};

struct Sprite : Appearance {
    static constexpr std::string_view type_name = "sprite";

    float size = 1;        // m high. Its width follows from the texture's shape.
    bool upright = false;  // It turns only about the vertical.
    int frame = 0;
    float frame_rate = 0;  // A second.

    static Fields fields();
};

// Lies on what is behind it. Its own +Z is the surface's normal.
struct Decal : Appearance {
    static constexpr std::string_view type_name = "decal";

    Decal() : Appearance{.lit = true} {}

    float size = 0.25f;          // m high. Its width follows from the texture's shape.
    std::optional<float> depth;  // m that it reaches along its Z, either way. Without one, half its size.
    int frame = 0;

    static Fields fields();
};

}  // namespace firsthand
