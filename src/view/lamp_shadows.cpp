#include "view/lamp_shadows.h"

#include <algorithm>

namespace firsthand {
namespace {

// shaders/lamps.glsl has these two as well.
constexpr float near = 0.05f;
constexpr float cube_zoom = 0.98f;  // A face sees a little past its edge, for the filter.

constexpr float widest_spot = 120;  // Degrees. A wider one has a cube's six maps.

View view_from(const Lamp& lamp, const vec3& forward, const vec3& right, int size) {
    const vec3 top = glm::cross(right, forward);
    const mat4 rows(vec4(right, 0), vec4(top, 0), vec4(forward, -2 * near), vec4(forward, 0));
    const float zoom = glm::length(right);
    return {.eye = lamp.position,
            .to_clip = glm::transpose(rows),
            .size = ivec2(size),
            .near = near,
            .focal_pixels = zoom * static_cast<float>(size) / 2,
            .edge_stretch = std::sqrt(1 + 2 / (zoom * zoom)),
            .reach = lamp.range,
            .purpose = View::Purpose::lamp_shadow};
}

}  // namespace

LampShadows::LampShadows(std::span<const Lamp> lamps, const Preset& preset)
    : lamps_(lamps), map_size_(preset.lamp_shadow_size), shadows_(lamps.size()) {
    for (std::uint32_t i = 0; i < lamps.size(); ++i) {
        if (lamps[i].shadows) ranked_.emplace_back(0, i);
    }
    slots_.resize(std::min<std::size_t>(ranked_.size(), preset.shadowed_lamps), no_index);
}

std::span<const LampShadow> LampShadows::update(const View& eye, bool all_at_once, ShadowViews& views) {
    for (auto& [remoteness, index] : ranked_) {
        const Lamp& lamp = lamps_[index];
        const vec3 position = lamp.position - eye.eye;
        const bool has_slot = shadows_[index].first_layer >= 0;  // It counts as nearer, so that slots do not flicker.
        remoteness = (glm::length(position) + 1) / lamp.range * (has_slot ? 0.8f : 1) *
                     (eye.may_see(position, lamp.range) ? 1.0f : 4.0f);
    }
    const auto chosen_end = ranked_.begin() + slot_count();
    std::ranges::partial_sort(ranked_, chosen_end);
    const std::span chosen(ranked_.begin(), chosen_end);
    for (const auto& [remoteness, lamp] : chosen) {
        if (shadows_[lamp].first_layer >= 0) continue;
        const auto is_free = [&](std::uint32_t holder) {
            return std::ranges::count(chosen, holder, &std::pair<float, std::uint32_t>::second) == 0;
        };
        give(std::ranges::find_if(slots_, is_free) - slots_.begin(), lamp, views);
        if (!all_at_once) break;
    }
    return shadows_;
}

void LampShadows::give(std::size_t slot, std::uint32_t index, ShadowViews& views) {
    if (slots_[slot] != no_index) shadows_[slots_[slot]] = {};
    slots_[slot] = index;
    const Lamp& lamp = lamps_[index];
    LampShadow& shadow = shadows_[index] = {static_cast<int>(slot) * layers_each};
    if (lamp.cone > 0 && lamp.cone <= widest_spot) {
        shadow.right = frame_around(lamp.direction)[0] * (cube_zoom / std::tan(glm::radians(lamp.cone / 2)));
        views.add(ShadowView::Maps::lamps, shadow.first_layer,
                  view_from(lamp, lamp.direction, shadow.right, map_size_));
        return;
    }
    for (int face = 0; face < layers_each; ++face) {
        const mat3 axes(1);
        const vec3 forward = axes[face / 2] * (face % 2 == 0 ? 1.0f : -1.0f);
        views.add(ShadowView::Maps::lamps, shadow.first_layer + face,
                  view_from(lamp, forward, axes[(face / 2 + 1) % 3] * cube_zoom, map_size_));
    }
}

}  // namespace firsthand
