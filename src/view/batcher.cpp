#include "view/batcher.h"

#include <algorithm>
#include <bit>

namespace firsthand {
namespace {

// Positive floats order as their bits do.
std::uint64_t ordered(float value) {
    return std::bit_cast<std::uint32_t>(std::max(value, 0.0f));
}

std::uint64_t far_first(float depth, bool in_buckets, std::size_t tie) {
    const std::uint64_t bucket = in_buckets ? ordered(depth) >> 17 : ordered(depth);  // 64 to each doubling.
    return ~bucket << 32 | tie;
}

bool is_blended(const Scenery& scenery, const Flats::Run& run) {
    return scenery.catalog.shadings()[run.shading].features.has(Feature::blended);
}

Instance instance_of(const Item& item, const View& view, const Skins& skins) {
    const mat4 transform = item.seen_from(view.eye);
    const mat4 rows = glm::transpose(transform);
    const vec3 normal = item.cut;
    return {{rows[0], rows[1], rows[2]},
            item.tint,
            item.is_cut() || item.is_held ? 0.0f : 1.0f,
            view.is_hands ? no_plane : vec4(normal, item.cut.w - glm::dot(normal, vec3(transform[3]))),
            item.is_skinned() ? static_cast<float>(skins.first_joint(item.skin)) : 0};
}

}  // namespace

void Batcher::batch(std::span<const Visible> visible, const BatchOptions& options, DrawList& list, const Flats& flats) {
    entries_.clear();
    for (const Visible& piece : visible) entries_.push_back(entry_for(piece));
    std::ranges::sort(entries_, [](const Entry& a, const Entry& b) {
        return std::tie(a.group, a.rank, a.visible->piece) < std::tie(b.group, b.rank, b.visible->piece);
    });

    list.instances.clear();
    for (auto* draws : {&list.opaque, &list.masked, &list.blended}) draws->clear();
    sorted_.clear();
    last_item_ = nullptr;
    splitter_.begin(list.view, options.longest_edge, list.loose);
    for (const auto& [group, rank, piece] : entries_) {
        const Item& item = *piece->item;
        const Features& features = scenery_.shading_of(item).features;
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

    add_flats(flats, options.ordering_table, list);
    std::ranges::sort(sorted_, {}, &Sorted::key);
    if (!flats.runs.empty()) gather_rough_runs();
    for (const auto& [key, piece, corners, run] : sorted_) {
        if (run != nullptr) {
            add_run(*run, flats, list.blended, list);
        } else {
            corners ? add_triangle(*piece, *corners, list.blended, list) : add_piece(*piece, list.blended, list);
        }
    }
}

void Batcher::add_flats(const Flats& flats, bool in_buckets, DrawList& list) {
    Mesh& loose = list.loose;
    first_flat_vertex_ = static_cast<std::uint32_t>(loose.positions.size());
    loose.positions.insert(loose.positions.end(), flats.mesh.positions.begin(), flats.mesh.positions.end());
    loose.attributes.insert(loose.attributes.end(), flats.mesh.attributes.begin(), flats.mesh.attributes.end());

    std::vector<const Flats::Run*> unsorted;
    for (const Flats::Run& run : flats.runs) {
        if (list.view.entry != no_plane && !list.view.may_see(flats.bounds_of(run))) continue;
        const bool is_under = run.order == Flats::Order::under;
        if (!in_buckets && (is_under || !is_blended(scenery_, run))) {
            unsorted.push_back(&run);
        } else {
            constexpr float lead = 0.85f;  // With no depth buffer, a decal has to be sorted ahead of its wall.
            sorted_.push_back({far_first(run.depth * (is_under ? lead : 1), in_buckets, sorted_.size()), {}, {}, &run});
        }
    }
    std::ranges::stable_sort(unsorted, {}, [](const Flats::Run* run) { return std::pair(run->shading, run->gain); });
    for (const Flats::Run* run : unsorted)
        add_run(*run, flats, is_blended(scenery_, *run) ? list.blended : list.masked, list);
}

void Batcher::gather_rough_runs() {
    const auto is_rough = [](const Sorted& each) {
        return each.run != nullptr && each.run->order == Flats::Order::rough;
    };
    const auto place = [](const Sorted& each) {
        return std::tuple(~(ordered(each.run->depth) >> 22), each.run->shading,
                          each.run->gain);  // Two to each doubling.
    };
    for (auto first = sorted_.begin(); first != sorted_.end();) {
        const auto last = std::find_if_not(first, sorted_.end(), is_rough);
        std::ranges::stable_sort(first, last, {}, place);
        first = std::find_if(last, sorted_.end(), is_rough);
    }
}

void Batcher::add_run(const Flats::Run& run, const Flats& flats, std::vector<Draw>& draws, DrawList& list) {
    const auto first = static_cast<std::uint32_t>(list.loose.indices.size());
    for (const std::uint32_t index : flats.indices_of(run)) list.loose.indices.push_back(first_flat_vertex_ + index);
    const Draw* last = draws.empty() ? nullptr : &draws.back();
    if (last != nullptr && last->shading == run.shading && last->first_index + last->index_count == first &&
        list.instances[last->first_instance].tint.r == run.gain &&
        list.instances[last->first_instance].cut == run.cut) {
        draws.back().index_count += run.index_count;
        return;
    }
    const auto instance = static_cast<std::uint32_t>(list.instances.size());
    const bool is_on_wall = scenery_.catalog.shadings()[run.shading].is_decal && run.cut == no_plane;
    list.instances.push_back(
        {{vec4(1, 0, 0, 0), vec4(0, 1, 0, 0), vec4(0, 0, 1, 0)}, vec3(run.gain), is_on_wall ? 1.0f : 0.0f, run.cut});
    draws.push_back({Draw::loose, run.shading, first, run.index_count, instance, 1, Faces::both, false});
    last_item_ = nullptr;
}

Batcher::Entry Batcher::entry_for(const Visible& visible) const {
    const Item& item = *visible.item;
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
    const auto key = [&](float depth) { return far_first(depth, in_buckets, sorted_.size()); };
    if (!in_buckets && largest(visible.bounds.size()) * view.pixels_per_metre(visible.bounds) < few_pixels) {
        sorted_.push_back({key(glm::dot(visible.bounds.center(), view.forward())), &visible});
        return;
    }
    for (const auto& [corners, depth] : splitter_.split(*visible.item, visible))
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
    const Item& item = *visible.item;
    if (std::exchange(last_item_, visible.item) != visible.item)
        list.instances.push_back(instance_of(item, list.view, scenery_.skins));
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
