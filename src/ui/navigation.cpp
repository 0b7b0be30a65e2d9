#include "ui/navigation.h"

#include <ranges>

namespace firsthand {

const Hotspot* hotspot_of(std::span<const Hotspot> hotspots, std::size_t control, bool own) {
    for (const Hotspot& hotspot : hotspots) {
        if (hotspot.control == control && !(own && hotspot.is_label)) return &hotspot;
    }
    return nullptr;
}

std::optional<std::size_t> control_at(std::span<const Hotspot> hotspots, vec2 point) {
    for (const Hotspot& hotspot : std::views::reverse(hotspots)) {
        if (hotspot.box.within(hotspot.clip).contains(point)) return hotspot.control;
    }
    return std::nullopt;
}

std::optional<std::size_t> control_toward(std::span<const Hotspot> hotspots, std::size_t from, vec2 direction,
                                          bool wraps) {
    const Hotspot* start = hotspot_of(hotspots, from);
    if (start == nullptr) return hotspots.empty() ? std::nullopt : std::optional(hotspots.front().control);
    const int across = direction.x == 0 ? 0 : 1;
    std::optional<std::size_t> best;
    float least = infinity;
    for (const Hotspot& hotspot : hotspots) {
        if (hotspot.control == from || &hotspot != hotspot_of(hotspots, hotspot.control)) continue;
        const float ahead = glm::dot(hotspot.box.center() - start->box.center(), direction);
        const float aside = std::max(-hotspot.box.within(start->box).size()[across], 0.0f);
        const bool is_level = hotspot.box.within(start->box).size()[1 - across] > 1;
        // What shares a scrolling box comes first, though it may be scrolled out past what does not.
        const bool leaves_box = hotspot.clip.size().y > start->clip.size().y;
        const bool is_hidden = hotspot.clip.size() != start->clip.size() && hotspot.box.within(hotspot.clip).empty();
        if (is_level || is_hidden || (ahead < 0 && !wraps) || (across == 1 && aside > 0)) continue;
        const float cost = (ahead < 0 ? 1e6f : (leaves_box ? 1e4f : 0)) + ahead + aside / 4;
        if (cost < least) std::tie(best, least) = std::pair(hotspot.control, cost);
    }
    if (best || across == 1) return best;
    // On a page that is one row, left and right may be taken by a slider, so up and down go along it.
    const std::size_t neighbour = direction.y > 0 ? from + 1 : from - 1;
    return hotspot_of(hotspots, neighbour) != nullptr ? std::optional(neighbour) : std::nullopt;
}

}  // namespace firsthand
