#include "ui/effects.h"

#include <algorithm>
#include <array>

namespace firsthand {
namespace {

std::optional<mat3> read_translation(const CssCall& call, const std::vector<std::string_view>& parts,
                                     const Measures& measures) {
    mat3 matrix(1);
    for (int axis = call.name.ends_with('y') ? 1 : 0; const std::string_view part : parts) {
        const std::optional<float> length = axis < 2 ? read_length(part, measures, axis) : std::nullopt;
        if (!length) return std::nullopt;
        matrix[2][axis++] = std::round(*length);  // Text stays sharp.
    }
    return matrix;
}

std::optional<mat3> read_scale(const CssCall& call, const std::vector<std::string_view>& parts) {
    const std::optional<CssNumber> x = read_css_number(parts.front());
    const std::optional<CssNumber> y = read_css_number(parts.back());
    if (!x || !y || !x->unit.empty() || !y->unit.empty()) return std::nullopt;
    return mapping({vec2(0), vec2(1)},
                   {vec2(0), {call.name == "scaley" ? 1 : x->value, call.name == "scalex" ? 1 : y->value}});
}

std::optional<mat3> read_step(std::string_view text, const Measures& measures) {
    const std::optional<CssCall> call = read_call(text);
    const std::vector<std::string_view> parts = split_css(call ? call->inside : "", ',');
    if (parts.empty() || parts.size() > 2) return std::nullopt;
    if (is_among(call->name, "translate translatex translatey")) return read_translation(*call, parts, measures);
    if (is_among(call->name, "scale scalex scaley")) return read_scale(*call, parts);
    const std::optional<float> degrees = read_angle(call->inside);
    if (call->name != "rotate" || !degrees) return std::nullopt;
    const auto [sin, cos] = sin_cos(*degrees);
    return mat3(vec3(cos, sin, 0), vec3(-sin, cos, 0), vec3(0, 0, 1));
}

std::optional<Shadow> read_shadow(std::string_view text, const Measures& measures) {
    Shadow shadow;
    const std::array lengths{&shadow.offset.x, &shadow.offset.y, &shadow.blur, &shadow.spread};
    std::size_t count = 0;
    for (const std::string_view word : split_css(text, ' ')) {
        if (const std::optional<Rgba8> color = read_color(word)) {
            shadow.color = *color;
            continue;
        }
        const std::optional<float> length = read_length(word, measures);
        if (!length || count == lengths.size()) return std::nullopt;
        *lengths[count++] = *length;
    }
    return count >= 2 && shadow.blur >= 0 ? std::optional(shadow) : std::nullopt;
}

std::optional<float> read_direction(std::string_view text) {
    const std::vector<std::string_view> words = split_css(text, ' ');
    if (words.size() < 2 || words[0] != "to") return read_angle(text);
    const auto has = [&](std::string_view side) { return static_cast<float>(std::ranges::count(words, side)); };
    const vec2 toward(has("right") - has("left"), has("top") - has("bottom"));
    return toward == vec2(0) ? std::nullopt : std::optional(glm::degrees(std::atan2(toward.x, toward.y)));
}

std::optional<Gradient::Stop> read_stop(std::string_view text) {
    const std::vector<std::string_view> words = split_css(text, ' ');
    const std::optional<Rgba8> color = read_color(words.front());
    if (!color || words.size() > 2) return std::nullopt;
    const vec4 straight = vec4(*color) / 255.0f;
    Gradient::Stop stop{vec4(vec3(straight), 1) * straight.a};
    if (words.size() == 1) return stop;
    const std::optional<CssNumber> at = read_css_number(words[1]);
    if (!at || (at->unit != "%" && at->value != 0)) return std::nullopt;
    stop.at = at->value / 100;
    return stop;
}

// Stops with no place are spread evenly between those that have one.
void place_stops(std::vector<Gradient::Stop>& stops) {
    stops.front().at = stops.front().at.value_or(0);
    stops.back().at = stops.back().at.value_or(1);
    for (auto stop = stops.begin() + 1; stop != stops.end(); ++stop) {
        const auto placed = std::find_if(stop, stops.end(), [](const auto& later) { return later.at.has_value(); });
        const float before = *stop[-1].at;
        stop->at = before + std::max(*placed->at - before, 0.0f) / static_cast<float>(placed - stop + 1);
    }
}

vec4 color_at(const Gradient& gradient, float at) {
    const auto after = std::ranges::find_if(gradient.stops, [&](const auto& stop) { return *stop.at > at; });
    if (after == gradient.stops.begin()) return after->color;
    if (after == gradient.stops.end()) return after[-1].color;
    return glm::mix(after[-1].color, after->color, (at - *after[-1].at) / (*after->at - *after[-1].at));
}

}  // namespace

std::optional<float> read_length(std::string_view text, const Measures& measures, int axis) {
    if (!is_length(text)) return std::nullopt;
    const CssNumber number = *read_css_number(text);
    if (number.unit == "%") return number.value * measures.box[axis] / 100;
    return number.value * (number.unit == "em" ? measures.em : 1);
}

std::optional<mat3> read_transform(std::string_view text, const Measures& measures) {
    mat3 matrix(1);
    for (const std::string_view word : split_css(text == "none" ? "" : text, ' ')) {
        const std::optional<mat3> step = read_step(word, measures);
        if (!step) return std::nullopt;
        matrix *= *step;
    }
    return matrix;
}

std::optional<vec2> read_origin(std::string_view text, const Measures& measures) {
    vec2 origin = measures.box * 0.5f;
    for (int axis = 0; const std::string_view word : split_css(text, ' ')) {
        if (is_among(word, "left right")) {
            origin.x = word == "left" ? 0 : measures.box.x;
        } else if (is_among(word, "top bottom")) {
            origin.y = word == "top" ? 0 : measures.box.y;
        } else if (word != "center") {
            const std::optional<float> length = axis < 2 ? read_length(word, measures, axis) : std::nullopt;
            if (!length) return std::nullopt;
            origin[axis] = *length;
        }
        ++axis;
    }
    return origin;
}

std::optional<std::vector<Shadow>> read_shadows(std::string_view text, const Measures& measures) {
    std::vector<Shadow> shadows;
    for (const std::string_view part : split_css(text == "none" ? "" : text, ',')) {
        const std::optional<Shadow> shadow = read_shadow(part, measures);
        if (!shadow) return std::nullopt;
        shadows.insert(shadows.begin(), *shadow);
    }
    return shadows;
}

std::optional<Gradient> read_gradient(std::string_view text) {
    const std::optional<CssCall> call = read_call(text);
    if (!call || !is_among(call->name, "linear-gradient radial-gradient")) return std::nullopt;
    Gradient gradient{call->name == "radial-gradient"};
    for (bool first = true; const std::string_view part : split_css(call->inside, ',')) {
        const std::optional<float> direction = first && !gradient.is_radial ? read_direction(part) : std::nullopt;
        const std::optional<Gradient::Stop> stop = read_stop(part);
        if (!direction && !stop && !(first && part == "ellipse")) return std::nullopt;
        if (stop) gradient.stops.push_back(*stop);
        gradient.degrees = direction.value_or(gradient.degrees);
        first = false;
    }
    if (gradient.stops.size() < 2) return std::nullopt;
    place_stops(gradient.stops);
    return gradient;
}

OverlayTexture gradient_texture(const Gradient& gradient) {
    OverlayTexture texture{gradient.is_radial ? ivec2(128) : ivec2(512, 1)};
    for (int y = 0; y < texture.size.y; ++y) {
        for (int x = 0; x < texture.size.x; ++x) {
            const vec2 uv = (vec2(x, y) + 0.5f) / vec2(texture.size);
            const float at = gradient.is_radial ? glm::length(uv - 0.5f) * std::sqrt(2.0f) : uv.x;
            const Rgba8 color = to_bytes(color_at(gradient, at));
            texture.bytes.insert(texture.bytes.end(), {color.r, color.g, color.b, color.a});
        }
    }
    return texture;
}

mat3 gradient_mapping(const Gradient& gradient, const Rect& box) {
    if (gradient.is_radial) return mapping(box, {vec2(0), vec2(1)});
    const auto [sin, cos] = sin_cos(gradient.degrees);
    const vec2 toward(sin, -cos);
    const vec2 step = toward / glm::dot(glm::abs(toward), box.size());
    return {vec3(step.x, 0, 0), vec3(step.y, 0, 0), vec3(0.5f - glm::dot(step, box.center()), 0.5f, 1)};
}

}  // namespace firsthand
