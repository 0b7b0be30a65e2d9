#pragma once

#include "ui/canvas.h"
#include "ui/css_values.h"

// The CSS that litehtml passes over and the painter adds. Each reader gives nothing for a value that it cannot take.
namespace firsthand {

// What em and % stand for. By now every other length is in pixels.
struct Measures {
    float em = 16;
    vec2 box{1};
};

// `axis` says which side of the box a percentage is of.
[[nodiscard]] std::optional<float> read_length(std::string_view text, const Measures& measures, int axis = 0);

[[nodiscard]] std::optional<mat3> read_transform(std::string_view text, const Measures& measures);

// From the box's top left.
[[nodiscard]] std::optional<vec2> read_origin(std::string_view text, const Measures& measures);

struct Shadow {
    vec2 offset{0};
    float blur = 0;
    float spread = 0;
    Rgba8 color{0, 0, 0, 255};
};

// The lowest first.
[[nodiscard]] std::optional<std::vector<Shadow>> read_shadows(std::string_view text, const Measures& measures);

struct Gradient {
    struct Stop {
        vec4 color;  // Premultiplied.
        std::optional<float> at;
    };

    bool is_radial = false;
    float degrees = 180;  // Clockwise from upward.
    std::vector<Stop> stops;
};

[[nodiscard]] std::optional<Gradient> read_gradient(std::string_view text);
[[nodiscard]] OverlayTexture gradient_texture(const Gradient& gradient);

// From the page's pixels to that texture, for a gradient that fills `box`.
[[nodiscard]] mat3 gradient_mapping(const Gradient& gradient, const Rect& box);

}  // namespace firsthand
