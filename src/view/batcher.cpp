#include "view/batcher.h"

#include <algorithm>
#include <bit>

namespace firsthand {
namespace {

// Positive floats order as their bits do.
std::uint64_t ordered(float value) {
    return std::bit_cast<std::uint32_t>(std::max(value, 0.0f));
}

}  // namespace

void Batcher::batch(std::span<const Visible> visible, const BatchOptions& options, DrawList& list) {
    entries_.clear();
    for (const Visible& piece : visible) entries_.push_back(entry_for(piece));
    std::ranges::sort(entries_, [](const Entry& a, const Entry& b) {
        return std::tie(a.group, a.rank, a.visible->piece) < std::tie(b.group, b.rank, b.visible->piece);
    });

    list.instances.clear();
    for (auto* draws : {&list.opaque, &list.masked, &list.blended}) draws->clear();
    sorted_.clear();
    last_item_ = no_index;
    splitter_.begin(list.view, options.longest_edge, list.loose);
    for (const auto& [group, rank, piece] : entries_) {
        const Item& item = scenery_.items[piece->item];
        const Features& features = scenery_.shadings[item.shading].features;
        std::vector<Draw>& draws = features.has(Feature::masked) ? list.masked : list.opaque;
        if (options.ordering_table || features.has(Feature::blended)) {
            add_to_sort(*piece, list.view, options.ordering_table);
        } else if (splitter_.would_split(item, *piece)) {
            for (const Splitter::Triangle& triangle : splitter_.split(item, *piece))
                add_triangle(*piece, triangle.corners, draws, list);
        } else {
            add_piece(*piece, draws, list);
        }
    }

    std::ranges::sort(sorted_, {}, &Sorted::key);
    for (const auto& [key, piece, corners] : sorted_) {
        corners ? add_triangle(*piece, *corners, list.blended, list) : add_piece(*piece, list.blended, list);
    }
}

Batcher::Entry Batcher::entry_for(const Visible& visible) const {
    const Item& item = scenery_.items[visible.item];
    // By the farthest corner, so that floors and other things that the rest stands on come after it.
    const float reach = length_squared(glm::max(-visible.bounds.low, visible.bounds.high));
    const auto shell = static_cast<std::uint64_t>(std::clamp(std::ilogb(std::max(reach, 1.0f)) / 2 - 2, 0, 15));
    const std::uint64_t state = (item.mirrored ? 4 : 0) | static_cast<unsigned>(visible.faces);
    const std::uint64_t geometry = scramble(std::uint64_t{item.mesh_index} << 32 | visible.piece) & 0xFFFF'FFFF;
    const std::uint64_t group = shell << 59 | std::uint64_t{item.shading & 0xFF'FFFF} << 35 | state << 32 | geometry;
    return {group, ordered(reach) << 32 | item.rank, &visible};
}

void Batcher::add_to_sort(const Visible& visible, const View& view, bool in_buckets) {
    constexpr float few_pixels = 24;
    const auto key = [&](float depth) {
        const std::uint64_t bucket = in_buckets ? ordered(depth) >> 17 : ordered(depth);  // 64 to each doubling.
        return ~bucket << 32 | sorted_.size();
    };
    if (!in_buckets && largest(visible.bounds.size()) * view.pixels_per_metre(visible.bounds) < few_pixels) {
        sorted_.push_back({key(glm::dot(visible.bounds.center(), view.forward())), &visible});
        return;
    }
    for (const auto& [corners, depth] : splitter_.split(scenery_.items[visible.item], visible))
        sorted_.push_back({key(depth), &visible, corners});
}

void Batcher::add_piece(const Visible& visible, std::vector<Draw>& draws, DrawList& list) {
    const Draw draw = start_draw(visible, list);
    const auto state = [](const Draw& d) { return std::tie(d.mesh, d.shading, d.first_index, d.faces, d.mirrored); };
    if (!draws.empty() && state(draws.back()) == state(draw) &&
        draws.back().first_instance + draws.back().instance_count == draw.first_instance) {
        ++draws.back().instance_count;
    } else {
        draws.push_back(draw);
    }
}

void Batcher::add_triangle(const Visible& visible, const std::array<std::uint32_t, 3>& corners,
                           std::vector<Draw>& draws, DrawList& list) {
    const auto first = static_cast<std::uint32_t>(list.loose.indices.size());
    const bool continues = last_item_ == visible.item && !draws.empty() && draws.back().mesh == Draw::loose &&
                           draws.back().first_index + draws.back().index_count == first;
    if (!continues) {
        Draw& draw = draws.emplace_back(start_draw(visible, list));
        std::tie(draw.mesh, draw.first_index, draw.index_count) = std::tuple(Draw::loose, first, 0);
    }
    list.loose.indices.insert(list.loose.indices.end(), corners.begin(), corners.end());
    draws.back().index_count += 3;
}

// A draw of the whole piece, whose instance is the list's last.
Draw Batcher::start_draw(const Visible& visible, DrawList& list) {
    const Item& item = scenery_.items[visible.item];
    if (std::exchange(last_item_, visible.item) != visible.item) {
        const mat4 rows = glm::transpose(item.seen_from(list.view.eye));
        list.instances.push_back({{rows[0], rows[1], rows[2]}, item.tint});
    }
    const Piece& piece = item.mesh->pieces[visible.piece];
    return {item.mesh_index,
            item.shading,
            piece.first_index,
            piece.index_count,
            static_cast<std::uint32_t>(list.instances.size() - 1),
            1,
            visible.faces,
            item.mirrored};
}

}  // namespace firsthand
