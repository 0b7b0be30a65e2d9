#include "view/shadow_cache.h"

#include <algorithm>

namespace firsthand {
namespace {

Region joined(const Region& a, const Region& b) {
    return {glm::min(a.low, b.low), glm::max(a.high, b.high)};
}

int area_of(const Region& region) {
    return region.size().x * region.size().y;
}

// The texels that a box may touch. A lamp's map is small, and is taken whole.
std::optional<Region> region_of(const View& view, const WorldBounds& bounds) {
    const WorldBounds moved = bounds.moved(-view.eye);
    const Bounds box{moved.low, moved.high};
    if (view.purpose == View::Purpose::lamp_shadow) {
        const bool is_seen = box.distance_squared(vec3(0)) <= view.reach * view.reach &&
                             view.may_see(box.center(), glm::length(box.size()) / 2);
        return is_seen ? std::optional(Region{ivec2(0), view.size}) : std::nullopt;
    }
    constexpr float margin = 2;  // Texels, for rounding and for levels of detail.
    const Bounds clip = transformed(box, view.to_clip);
    const vec2 size(view.size);
    const Region region{glm::clamp((vec2(clip.low) + 1.0f) / 2.0f * size - margin, vec2(0), size),
                        glm::clamp((vec2(clip.high) + 1.0f) / 2.0f * size + margin + 1.0f, vec2(0), size)};
    return area_of(region) > 0 ? std::optional(region) : std::nullopt;
}

// Whether any of the frame's views may be shaded by a map.
bool is_read(const FramePlan& plan, ShadowView::Maps maps, int layer, const View& view) {
    return std::ranges::any_of(plan.views, [&](const EyeView& eye) {
        if (maps == ShadowView::Maps::lamps) return eye.list.view.may_see(view.eye - eye.list.view.eye, view.reach);
        return std::ranges::count(eye.sun_shadows.cascades, layer, &SunShadowMaps::Cascade::layer) > 0;
    });
}

DrawList& add_view(FramePlan& plan, const ShadowView::Place& place, const View& view) {
    ShadowView& added = plan.shadows.add();
    std::tie(added.place, added.list.view) = std::tie(place, view);
    return added.list;
}

}  // namespace

void ShadowCache::aim(ShadowView::Maps maps, int layer, const View& view) {
    maps_[{maps, layer}] = {view, false, {{{ivec2(0), view.size}, true}}};
}

void ShadowCache::disturb(std::span<const Disturbance> disturbances) {
    for (auto& [name, map] : maps_) {
        for (const auto& [bounds, of_still] : disturbances) {
            const bool is_all_stale = !map.stale.empty() && map.stale[0].region.size() == map.view.size;
            if (is_all_stale && (map.stale[0].of_still || !of_still)) continue;
            if (const std::optional<Region> region = region_of(map.view, bounds)) add_patch(map, {*region, of_still});
        }
    }
}

// Each patch is a cull and some draws, so those that are near each other are joined, and there are never many.
void ShadowCache::add_patch(ShadowMap& map, const Patch& patch) {
    constexpr std::size_t most_patches = 4;
    constexpr int cheap = 96 * 96;  // Texels that take about as long to copy as a patch takes to start.
    const auto waste = [&](const Patch& other) {
        return area_of(joined(other.region, patch.region)) - area_of(other.region) - area_of(patch.region);
    };
    const auto nearest = std::ranges::min_element(map.stale, {}, waste);
    if (map.stale.empty() || (waste(*nearest) > cheap && map.stale.size() < most_patches)) {
        map.stale.push_back(patch);
        return;
    }
    const Patch both{joined(nearest->region, patch.region), nearest->of_still || patch.of_still};
    const bool has_grown = area_of(both.region) > area_of(nearest->region);
    *nearest = both;
    if (!has_grown) return;
    map.stale.erase(nearest);
    add_patch(map, both);
}

void ShadowCache::refresh(FramePlan& plan, const CullOptions& options, Culler& culler, Batcher& batcher) {
    for (auto& [name, map] : maps_) {
        if (map.stale.empty()) continue;
        const bool is_new_lamp = name.first == ShadowView::Maps::lamps && map.stale[0].of_still;
        if (!is_new_lamp && !is_read(plan, name.first, name.second, map.view)) continue;
        for (const auto& [region, of_still] : std::exchange(map.stale, {})) {
            using enum ShadowView::Start;
            const View part = cropped(map.view, region);
            if (of_still) {
                DrawList& list = add_view(plan, {name.first, name.second, region, clear}, map.view);
                batcher.batch(culler.cull(part, options, Culler::Among::still), {}, list);
            }
            const std::span<const Visible> props = culler.cull(part, options, Culler::Among::props);
            if (props.empty() && !map.has_copy) continue;
            const auto start = !std::exchange(map.has_copy, true) ? keep_all : (of_still ? keep : restore);
            batcher.batch(props, {}, add_view(plan, {name.first, name.second, region, start}, map.view));
        }
    }
}

}  // namespace firsthand
