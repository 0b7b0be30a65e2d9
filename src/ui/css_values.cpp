#include "ui/css_values.h"

#include <litehtml/html.h>

#include <algorithm>
#include <charconv>

#include "core/text.h"

namespace firsthand {
namespace {

std::optional<Rgba8> read_hex(std::string_view digits) {
    std::uint32_t bits = 0;
    const std::size_t width = digits.size() <= 4 ? 1 : 2;
    const std::size_t channels = digits.size() / width;
    if (channels < 3 || channels > 4 || channels * width != digits.size() ||
        std::from_chars(digits.begin(), digits.end(), bits, 16).ptr != digits.end())
        return std::nullopt;
    Rgba8 color(255);
    for (int channel = static_cast<int>(channels) - 1; channel >= 0; --channel, bits >>= 4 * width)
        color[channel] = width == 1 ? (bits & 15) * 17 : bits & 255;
    return color;
}

vec3 from_hsl(float degrees, float saturation, float lightness) {
    const vec3 sector = glm::mod(vec3(0, 8, 4) + degrees / 30, 12.0f);
    return lightness - saturation * std::min(lightness, 1 - lightness) *
                           glm::clamp(glm::min(sector - 3.0f, 9.0f - sector), -1.0f, 1.0f);
}

std::optional<Rgba8> read_color_call(const CssCall& call) {
    if (!is_among(call.name, "rgb rgba hsl hsla")) return std::nullopt;
    std::string inside(call.inside);
    std::ranges::replace_if(inside, [](char c) { return c == ',' || c == '/'; }, ' ');
    const std::vector<std::string_view> parts = split_css(inside, ' ');
    if (parts.size() != 3 && parts.size() != 4) return std::nullopt;
    const bool is_rgb = call.name.starts_with("rgb");
    vec4 values(1);
    for (int i = 0; const std::string_view part : parts) {
        const std::optional<CssNumber> number = read_css_number(part);
        if (!number) return std::nullopt;
        values[i] = number->value / (number->unit == "%" ? 100.0f : (is_rgb && i < 3 ? 255.0f : 1.0f));
        ++i;
    }
    return to_bytes(is_rgb ? values : vec4(from_hsl(values.x, values.y, values.z), values.w));
}

}  // namespace

std::vector<std::string_view> split_css(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    std::size_t start = 0;
    int depth = 0;
    char open_quote = 0;
    const auto end_part = [&](std::size_t end) {
        if (const std::string_view part = trim(text.substr(start, end - start)); !part.empty()) parts.push_back(part);
        start = end + 1;
    };
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char c = text[i] == '\n' || text[i] == '\t' || text[i] == '\r' ? ' ' : text[i];
        if (open_quote != 0) {
            if (c == open_quote) open_quote = 0;
        } else if (c == '"' || c == '\'') {
            open_quote = c;
        } else if (c == separator && depth == 0) {
            end_part(i);
        } else {
            depth += (c == '(' || c == '{' || c == '[' ? 1 : 0) - (c == ')' || c == '}' || c == ']' ? 1 : 0);
        }
    }
    end_part(text.size());
    return parts;
}

std::string_view unquoted(std::string_view text) {
    text = trim(text);
    const bool is_quoted = text.size() >= 2 && (text[0] == '"' || text[0] == '\'') && text.back() == text[0];
    return is_quoted ? text.substr(1, text.size() - 2) : text;
}

bool is_among(std::string_view word, std::string_view list) {
    while (!list.empty()) {
        const std::size_t end = std::min(list.find(' '), list.size());
        if (list.substr(0, end) == word) return true;
        list.remove_prefix(std::min(end + 1, list.size()));
    }
    return false;
}

std::optional<CssCall> read_call(std::string_view text) {
    const std::size_t open = text.find('(');
    if (open == std::string_view::npos || !text.ends_with(')')) return std::nullopt;
    return CssCall{lowercase(text.substr(0, open)), text.substr(open + 1, text.size() - open - 2)};
}

std::optional<CssNumber> read_css_number(std::string_view text) {
    if (text.starts_with('+')) text.remove_prefix(1);
    const std::size_t end = std::min(text.find_first_not_of("-.0123456789"), text.size());
    const std::optional<double> value = end == 0 ? std::nullopt : to_number(text.substr(0, end));
    if (!value) return std::nullopt;
    return CssNumber{static_cast<float>(std::clamp(*value, -1e5, 1e5)), text.substr(end)};  // Layout is in ints.
}

std::optional<float> absolute_length(const CssNumber& number, const Viewport& viewport) {
    const vec2 percent = vec2(viewport.size) / 100.0f;
    const std::array<std::pair<std::string_view, float>, 7> units{{{"px", viewport.scale()},
                                                                   {"pt", viewport.scale() * 4 / 3},
                                                                   {"rem", viewport.scale() * 16},
                                                                   {"vw", percent.x},
                                                                   {"vh", percent.y},
                                                                   {"vmin", std::min(percent.x, percent.y)},
                                                                   {"vmax", std::max(percent.x, percent.y)}}};
    for (const auto& [name, pixels] : units) {
        if (name == number.unit) return number.value * pixels;
    }
    return std::nullopt;
}

bool is_length(std::string_view text) {
    const std::optional<CssNumber> number = read_css_number(text);
    if (!number) return false;
    return number->unit.empty() ? number->value == 0 : is_among(number->unit, "% em") || absolute_length(*number, {});
}

std::optional<float> read_angle(std::string_view text) {
    const std::optional<CssNumber> number = read_css_number(text);
    if (!number) return std::nullopt;
    if (number->unit == "deg" || (number->unit.empty() && number->value == 0)) return number->value;
    if (number->unit == "turn") return number->value * 360;
    if (number->unit == "rad") return glm::degrees(number->value);
    return std::nullopt;
}

std::optional<Rgba8> read_color(std::string_view text) {
    if (text.starts_with('#')) return read_hex(text.substr(1));
    if (const std::optional<CssCall> call = read_call(text)) return read_color_call(*call);
    if (text.empty() || std::isalpha(static_cast<unsigned char>(text[0])) == 0) return std::nullopt;
    const std::string named = litehtml::web_color::resolve_name(std::string(text).c_str(), nullptr);
    return named.empty() ? std::nullopt : read_color(named);
}

}  // namespace firsthand
