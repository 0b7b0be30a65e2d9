#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/color.h"

// The small pieces that CSS values are made of.
namespace firsthand {

// Pages are written for a window 720 high, and their lengths grow with the real one.
struct Viewport {
    ivec2 size{1280, 720};

    // A window narrower than 4:3 is scaled by its width.
    [[nodiscard]] float scale() const { return glm::min(vec2(size).y / 720, vec2(size).x / 960); }
};

// The trimmed parts between separators that are outside quotes and brackets. A space stands for any white space.
[[nodiscard]] std::vector<std::string_view> split_css(std::string_view text, char separator);

[[nodiscard]] std::string_view unquoted(std::string_view text);

// Whether `word` is one of the words of `list`.
[[nodiscard]] bool is_among(std::string_view word, std::string_view list);

struct CssCall {
    std::string name;  // In lower case.
    std::string_view inside;
};

[[nodiscard]] std::optional<CssCall> read_call(std::string_view text);

struct CssNumber {
    float value = 0;
    std::string_view unit;
};

[[nodiscard]] std::optional<CssNumber> read_css_number(std::string_view text);

// In the window's pixels. Nothing for a unit that depends on the element, or is no length.
[[nodiscard]] std::optional<float> absolute_length(const CssNumber& number, const Viewport& viewport);

[[nodiscard]] bool is_length(std::string_view text);

// In degrees.
[[nodiscard]] std::optional<float> read_angle(std::string_view text);

[[nodiscard]] std::optional<Rgba8> read_color(std::string_view text);

}  // namespace firsthand
