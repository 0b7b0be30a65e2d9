#include "view/sun_shadows.h"

#include <glm/matrix.hpp>

#include <algorithm>

namespace firsthand {

SunShadows::SunShadows(const WorldBounds& level, const Preset& preset) : level_(level), preset_(preset) {
    for (const float half : preset.cascades) {
        if (half == 0 || level.empty() || last_spans_level_) break;
        ++count_;
        last_spans_level_ =
            glm::length(level.size()) / 2 <= half * (half == std::ranges::max(preset.cascades) ? 2.5 : 1.5);
    }
}

const SunShadowMaps& SunShadows::update(const dvec3& eye, const vec3& to_sun, ShadowCache& cache) {
    constexpr float least_turn = 0.001f;  // Radians that the sun must move before its shadows do.
    if (glm::distance(to_sun, to_sun_) > least_turn) turn_to(to_sun);
    const dvec2 eye_across = dmat3(maps_.to_light) * (eye - maps_.origin);
    for (int i = 0; i < count_; ++i) {
        SunShadowMaps::Cascade& cascade = maps_.cascades[i];
        if (last_spans_level_ && i == count_ - 1) {
            if (cascade.half > 0) continue;
            cascade = {dvec2(0),
                       std::max(level_half_.x, level_half_.y) * 1.08 + 0.01};  // Shadows fade in the last map's rim.
        } else {
            const double half = preset_.cascades[i];
            const dvec2 drift = glm::abs(eye_across - cascade.center);
            if (cascade.half > 0 && std::max(drift.x, drift.y) < half / 4) continue;
            const double stride = half / 16;  // A whole number of texels.
            cascade = {glm::round(eye_across / stride) * stride, half, static_cast<float>(half * 0.74)};
        }
        cache.aim(ShadowView::Maps::sun, i, view_of(cascade));
    }
    return maps_;
}

void SunShadows::turn_to(const vec3& to_sun) {
    to_sun_ = to_sun;
    const mat3 frame = frame_around(to_sun);
    const mat3 to_light = glm::transpose(mat3(-frame[0], frame[2], -to_sun));
    const dvec3 half = transformed(level_.moved(-level_.center()), dmat4(dmat3(to_light))).high;
    level_half_ = half;
    const double depth = half.z * 2.1 + 1;
    maps_ = {to_light, level_.center() + dvec3(to_sun) * (depth / 2), depth};
}

View SunShadows::view_of(const SunShadowMaps::Cascade& cascade) const {
    const vec3 scale = 1.0 / dvec3(cascade.half, cascade.half, maps_.depth / 2);
    return {.eye = maps_.origin + dvec3(cascade.center, maps_.depth / 2) * dmat3(maps_.to_light),
            .to_clip = mat4(mat3(scale.x, 0, 0, 0, scale.y, 0, 0, 0, scale.z) * maps_.to_light),
            .size = ivec2(preset_.sun_shadow_size),
            .focal_pixels = scale.x * static_cast<float>(preset_.sun_shadow_size) / 2,
            .purpose = View::Purpose::sun_shadow};
}

}  // namespace firsthand
