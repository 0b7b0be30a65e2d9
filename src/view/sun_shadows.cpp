#include "view/sun_shadows.h"

#include <glm/matrix.hpp>

#include <algorithm>

namespace firsthand {
namespace {

bool is_around(const SunShadowMaps::Cascade& cascade, const dvec2& focus) {
    const dvec2 drift = glm::abs(focus - cascade.center);
    return std::max(drift.x, drift.y) < cascade.half / 4;
}

}  // namespace

SunShadows::SunShadows(const WorldBounds& level, const Preset& preset, int set_count)
    : level_(level), preset_(preset), sets_(set_count) {
    for (const float half : preset.cascades) {
        if (half == 0 || level.empty()) break;
        ++count_;
        if (glm::length(level.size()) / 2 <= half * (half == std::ranges::max(preset.cascades) ? 2.5 : 1.5)) break;
        ++following_;
    }
}

void SunShadows::begin_frame(const vec3& to_sun, ShadowCache& cache) {
    constexpr float least_turn = 0.001f;  // Radians that the sun must move before its shadows do.
    if (glm::distance(to_sun, to_sun_) > least_turn) turn_to(to_sun, cache);
    ++frame_;
}

SunShadowMaps SunShadows::maps_around(const dvec3& point, ShadowCache& cache) {
    const dvec2 focus = dmat3(sets_[0].maps.to_light) * (point - sets_[0].maps.origin);
    Set& set = choose(focus);
    if (std::exchange(set.used_in, frame_) == frame_ && !serves(set, focus)) return set.maps;
    set.maps.focus = focus;
    for (int i = 0; i < following_; ++i) {
        SunShadowMaps::Cascade& cascade = set.maps.cascades[i];
        if (is_around(cascade, focus)) continue;
        const double half = preset_.cascades[i];
        const double stride = half / 16;  // A whole number of texels.
        const int layer = static_cast<int>(&set - sets_.data()) * following_ + i;
        cascade = {glm::round(focus / stride) * stride, half, static_cast<float>(half * 0.74), layer};
        cache.aim(ShadowView::Maps::sun, layer, view_of(cascade));
    }
    return set.maps;
}

bool SunShadows::serves(const Set& set, const dvec2& focus) const {
    return std::ranges::all_of(std::span(set.maps.cascades).first(following_),
                               [&](const SunShadowMaps::Cascade& cascade) { return is_around(cascade, focus); });
}

// One that needs no drawing; or a free one that needs little; or the one that has been free for longest.
SunShadows::Set& SunShadows::choose(const dvec2& focus) {
    return *std::ranges::min_element(sets_, {}, [&](const Set& set) {
        const SunShadowMaps::Cascade& finest = set.maps.cascades[0];
        const double distance = glm::distance(finest.center, focus);
        if (serves(set, focus)) return std::pair(0, distance);
        if (set.used_in == frame_) return std::pair(3, distance);
        return distance < finest.half ? std::pair(1, distance) : std::pair(2, static_cast<double>(set.used_in));
    });
}

void SunShadows::turn_to(const vec3& to_sun, ShadowCache& cache) {
    to_sun_ = to_sun;
    const mat3 frame = frame_around(to_sun);
    const mat3 to_light = glm::transpose(mat3(-frame[0], frame[2], -to_sun));
    const dvec3 half = transformed(level_.moved(-level_.center()), dmat4(dmat3(to_light))).high;
    const double depth = half.z * 2.1 + 1;
    SunShadowMaps maps{to_light, level_.center() + dvec3(to_sun) * (depth / 2), depth};
    // Shadows fade in the last map's rim.
    const SunShadowMaps::Cascade whole{dvec2(0), std::max(half.x, half.y) * 1.08 + 0.01, 0, layer_count() - 1};
    if (count_ > following_) maps.cascades[following_] = whole;
    for (Set& set : sets_) set.maps = maps;
    if (count_ > following_) cache.aim(ShadowView::Maps::sun, whole.layer, view_of(whole));
}

View SunShadows::view_of(const SunShadowMaps::Cascade& cascade) const {
    const SunShadowMaps& maps = sets_[0].maps;
    const vec3 scale = 1.0 / dvec3(cascade.half, cascade.half, maps.depth / 2);
    return {.eye = maps.origin + dvec3(cascade.center, maps.depth / 2) * dmat3(maps.to_light),
            .to_clip = mat4(mat3(scale.x, 0, 0, 0, scale.y, 0, 0, 0, scale.z) * maps.to_light),
            .size = ivec2(preset_.sun_shadow_size),
            .focal_pixels = scale.x * static_cast<float>(preset_.sun_shadow_size) / 2,
            .purpose = View::Purpose::sun_shadow};
}

}  // namespace firsthand
