#include "view/batcher.h"

#include <algorithm>
#include <bit>

namespace firsthand {
namespace {

constexpr std::uint64_t blended_group = UINT64_MAX;

// Positive floats order as their bits do.
std::uint64_t ordered(float value) {
    return std::bit_cast<std::uint32_t>(value);
}

}  // namespace

void Batcher::batch(std::span<const Visible> visible, DrawList& list) {
    entries_.clear();
    for (const Visible& piece : visible) entries_.push_back(entry_for(piece));
    std::ranges::sort(entries_, [](const Entry& a, const Entry& b) {
        return std::tie(a.group, a.rank, a.visible->piece) < std::tie(b.group, b.rank, b.visible->piece);
    });

    list.instances.clear();
    list.opaque.clear();
    list.blended.clear();
    for (const auto& [group, rank, piece] : entries_) {
        if (group != blended_group) {
            add(*piece, piece->faces, list.opaque, list);
            continue;
        }
        if (piece->faces == Faces::both) add(*piece, Faces::back, list.blended, list);  // Its far side first.
        add(*piece, Faces::front, list.blended, list);
    }
}

Batcher::Entry Batcher::entry_for(const Visible& visible) const {
    const Item& item = scenery_.items[visible.item];
    const Shading& shading = scenery_.shadings[item.shading];
    if (shading.features.has(Feature::blended)) {
        return {blended_group, ~ordered(length_squared(visible.bounds.center())) << 32 | item.rank, &visible};
    }
    // By the farthest corner, so that floors and other things that the rest stands on come after it.
    const float reach = length_squared(glm::max(-visible.bounds.low, visible.bounds.high));
    const auto shell = static_cast<std::uint64_t>(std::clamp(std::ilogb(std::max(reach, 1.0f)) / 2 - 2, 0, 15));
    const std::uint64_t state = (item.mirrored ? 4 : 0) | static_cast<unsigned>(visible.faces);
    const std::uint64_t geometry = scramble(std::uint64_t{item.mesh_index} << 32 | visible.piece) & 0xFFFF'FFFF;
    const std::uint64_t group = shell << 59 | std::uint64_t{item.shading & 0xFF'FFFF} << 35 | state << 32 | geometry;
    return {group, ordered(reach) << 32 | item.rank, &visible};
}

void Batcher::add(const Visible& visible, Faces faces, std::vector<Draw>& draws, DrawList& list) const {
    const Item& item = scenery_.items[visible.item];
    const Piece& piece = item.mesh->pieces[visible.piece];
    const Draw draw{item.mesh_index,
                    item.shading,
                    piece.first_index,
                    piece.index_count,
                    static_cast<std::uint32_t>(list.instances.size()),
                    1,
                    faces,
                    item.mirrored};
    const auto state = [](const Draw& d) { return std::tie(d.mesh, d.shading, d.first_index, d.faces, d.mirrored); };
    if (!draws.empty() && state(draws.back()) == state(draw)) {
        ++draws.back().instance_count;
    } else {
        draws.push_back(draw);
    }
    const mat4 rows = glm::transpose(item.seen_from(list.view.eye));
    list.instances.push_back({{rows[0], rows[1], rows[2]}, item.tint});
}

}  // namespace firsthand
