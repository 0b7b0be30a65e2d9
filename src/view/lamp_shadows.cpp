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

bool casts_alike(const Lamp& a, const Lamp& b) {
    return a.position == b.position && a.range == b.range && a.cone == b.cone && a.direction == b.direction;
}

bool may_light(const Lamp& lamp, const EyeView& eye) {
    return eye.list.view.may_see(lamp.position - eye.list.view.eye, lamp.range);
}

// In its own ranges, from the view that it matters most to.
float remoteness_of(const Lamp& lamp, const Pool<EyeView>& eyes) {
    float least = infinity;
    for (const EyeView& eye : eyes) {
        const auto distance = static_cast<float>(glm::distance(lamp.position, eye.list.view.eye));
        least = std::min(least, (distance + 1) / lamp.range * (may_light(lamp, eye) ? 1.0f : 4.0f));
    }
    return least;
}

}  // namespace

void LampShadows::rank(std::span<const Lamp> lamps, const Pool<EyeView>& eyes) {
    chosen_.clear();
    for (std::uint32_t index = 0; index < lamps.size(); ++index) {
        const Lamp& lamp = lamps[index];
        if (!lamp.shadows || !lamp.shines()) continue;
        // One that has a slot counts as nearer, so that slots do not flicker.
        const bool has_slot = std::ranges::count(slots_, index, &Slot::holder) > 0;
        const float remoteness = remoteness_of(lamp, eyes) * (has_slot ? 0.8f : 1);
        chosen_.emplace_back(lamp.is_held ? 0 : remoteness, index);
    }
    const std::size_t count = std::min(chosen_.size(), slots_.size());
    std::ranges::partial_sort(chosen_, chosen_.begin() + static_cast<std::ptrdiff_t>(count));
    chosen_.resize(count);
}

std::span<const LampShadow> LampShadows::update(std::span<const Lamp> lamps, const Pool<EyeView>& eyes,
                                                bool all_at_once, ShadowCache& cache) {
    rank(lamps, eyes);
    const auto is_free = [&](const Slot& slot) {
        return std::ranges::count(chosen_, slot.holder, &std::pair<float, std::uint32_t>::second) == 0;
    };
    for (const auto& [remoteness, lamp] : chosen_) {
        if (std::ranges::count(slots_, lamp, &Slot::holder) > 0) continue;
        const auto unused = std::ranges::find(slots_, no_index, &Slot::holder);
        *(unused != slots_.end() ? unused : std::ranges::find_if(slots_, is_free)) = {lamp};
        if (!all_at_once) break;
    }
    shadows_.assign(lamps.size(), {});
    for (std::size_t i = 0; i < slots_.size(); ++i) {
        const auto& [holder, aimed, shadow] = slots_[i];
        if (holder == no_index || !lamps[holder].shadows || !lamps[holder].shines()) continue;
        // One that is moving about out of sight can wait.
        const Lamp& lamp = lamps[holder];
        const bool can_wait =
            aimed.range > 0 && std::ranges::none_of(eyes, [&](const EyeView& eye) { return may_light(lamp, eye); });
        if (!casts_alike(aimed, lamp) && !can_wait) aim(i, lamp, cache);
        shadows_[holder] = shadow;
    }
    return shadows_;
}

void LampShadows::aim(std::size_t slot, const Lamp& lamp, ShadowCache& cache) {
    constexpr auto maps = ShadowView::Maps::lamps;
    slots_[slot].aimed = lamp;
    LampShadow& shadow = slots_[slot].shadow = {static_cast<int>(slot) * layers_each};
    if (lamp.cone > 0 && lamp.cone <= widest_spot) {
        shadow.right = frame_around(lamp.direction)[0] * (cube_zoom / std::tan(glm::radians(lamp.cone / 2)));
        cache.aim(maps, shadow.first_layer, view_from(lamp, lamp.direction, shadow.right, map_size_));
        for (int face = 1; face < layers_each; ++face) cache.drop(maps, shadow.first_layer + face);
        return;
    }
    for (int face = 0; face < layers_each; ++face) {
        const mat3 axes(1);
        const vec3 forward = axes[face / 2] * (face % 2 == 0 ? 1.0f : -1.0f);
        cache.aim(maps, shadow.first_layer + face,
                  view_from(lamp, forward, axes[(face / 2 + 1) % 3] * cube_zoom, map_size_));
    }
}

}  // namespace firsthand
