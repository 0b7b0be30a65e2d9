#include "view/culler.h"

#include <algorithm>

namespace firsthand {
namespace {

constexpr float most_error = 1;                // Pixels that a level of detail may stray.
constexpr float least_occluder = 1.0f / 1500;  // Its area over its distance squared.
constexpr std::size_t most_occluders = 400;    // Pieces a view, nearest first.

// Rounding differs between here and the GPU, so boxes are tested a little larger than they are.
Bounds padded(const Bounds& bounds) {
    return bounds.grown(largest(glm::max(-bounds.low, bounds.high)) * 1e-5f);
}

}  // namespace

// An item from the current view.
struct Culler::Seen {
    const Item& item;
    mat4 transform;

    [[nodiscard]] Bounds bounds(std::uint32_t piece) const {
        return padded(transformed(item.piece_bounds(piece), transform).grown(item.slack));
    }
};

std::span<const Visible> Culler::cull(const View& view, const CullOptions& options, Among among, const Blinds& blinds) {
    view_ = view;
    options_ = options;
    visible_.clear();
    grid_.reset(view);
    if (options.cull && !blinds.outline.empty()) grid_.keep_inside(blinds.outline);
    if (options.cull && view.purpose <= View::Purpose::ps1_eye && among != Among::hands) {
        for (const Blind& blind : blinds.polygons) grid_.add_occluder(blind);
        draw_occluders();
    }
    const auto wanted = [&](const Bounds& bounds) { return may_show(bounds); };
    const auto find = [&](Item::State state) {
        return [&, state](std::uint32_t index) {
            const Item& item = scenery_.items[index];
            const bool is_wanted = item.is_held ? among == Among::all || among == Among::hands : among != Among::hands;
            if (item.state == state && is_wanted) find_item(item);
        };
    };
    if (among == Among::hands) {
        std::ranges::for_each(scenery_.stirring, find(Item::State::stirring));
        return visible_;
    }
    if (among != Among::props) visit_items(scenery_.still, 0, wanted, find(Item::State::still));
    if (among == Among::still) return visible_;
    visit_items(scenery_.resting, 0, wanted, find(Item::State::resting));
    std::ranges::for_each(scenery_.stirring, find(Item::State::stirring));
    for (const auto& [item, wearer] : scenery_.guests) {
        if (item.is_held && among != Among::all && among != Among::all_but_hands) continue;
        if (!wearer || (!view.is_shadow() && glm::distance(*wearer, view.eye) > 1e-3)) find_item(item);
    }
    return visible_;
}

void Culler::find_item(const Item& item) {
    if (view_.is_shadow() && !scenery_.shading_of(item).casts_shadows) return;
    const Seen seen = see(item);
    const Bounds bounds = seen.bounds(item.primitive->root);
    if (may_show(bounds)) find_pieces(seen, item.primitive->root, bounds);
}

template <class Wanted, class Visit>
void Culler::visit_items(const BoxTree& tree, std::uint32_t node, const Wanted& wanted, const Visit& visit) const {
    if (tree.nodes.empty()) return;
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
        const Bounds bounds = tree.nodes[node].bounds(lane);
        if (bounds.empty()) break;
        const WorldBounds from_eye = widened(bounds).moved(scenery_.center - view_.eye);
        if (!wanted(padded({from_eye.low, from_eye.high}))) continue;
        const std::uint32_t child = tree.nodes[node].children[lane];
        if ((child & BoxTree::leaf_bit) == 0) {
            visit_items(tree, child, wanted, visit);
        } else {
            std::ranges::for_each(tree.boxes_in(child & ~BoxTree::leaf_bit), visit);
        }
    }
}

Culler::Seen Culler::see(const Item& item) const {
    return {item, item.seen_from(view_.eye)};
}

bool Culler::is_behind_exit(const Bounds& bounds) const {
    return view_.exit.w <= 0 && highest_over(view_.exit, bounds) < 0;
}

bool Culler::may_show(const Bounds& bounds) const {
    if (!options_.cull) return true;
    if (is_behind_exit(bounds)) return false;
    if (view_.deepest < infinity && view_.nearest_depth(bounds) > view_.deepest) return false;
    return bounds.distance_squared(vec3(0)) <= view_.reach * view_.reach && grid_.may_show(bounds);
}

Faces Culler::faces_of(const Seen& seen) const {
    const Shading& shading = scenery_.shading_of(seen.item);
    if (shading.material.sides != Sides::automatic && !view_.is_shadow())
        return shading.material.sides == Sides::both ? Faces::both : Faces::front;
    const Primitive& primitive = *seen.item.primitive;
    if (!primitive.closed || (seen.item.is_cut() && !view_.is_hands) || shading.features.has(Feature::masked))
        return Faces::both;
    if (view_.purpose == View::Purpose::sun_shadow) return Faces::front;
    const bool may_be_inside =
        !primitive.hollow.empty() && transformed(primitive.hollow, seen.transform).distance_squared(vec3(0)) == 0;
    return may_be_inside ? Faces::both : Faces::front;
}

void Culler::draw_occluders() {
    candidates_.clear();
    const auto is_large = [&](const Bounds& bounds) {
        return length_squared(bounds.size()) > least_occluder * bounds.distance_squared(vec3(0)) &&
               !is_behind_exit(bounds) && grid_.may_show(bounds);
    };
    visit_items(scenery_.occluding, 0, is_large, [&](std::uint32_t index) {
        const Item& item = scenery_.items[index];
        if (item.state == Item::State::still) find_occluders(see(item), item.primitive->root);
    });
    std::ranges::sort(candidates_, {},
                      [](const Visible& candidate) { return candidate.bounds.distance_squared(vec3(0)); });
    std::size_t drawn = 0;
    for (const Visible& candidate : candidates_) {
        if (!grid_.may_show(candidate.bounds)) continue;
        draw_occluders_of(candidate);
        if (++drawn == most_occluders) break;
    }
}

void Culler::find_occluders(const Seen& seen, std::uint32_t index) {
    const Piece& piece = seen.item.mesh->pieces[index];
    const Bounds bounds = seen.bounds(index);
    const float area = piece.occluder_area * seen.item.scale * seen.item.scale;
    if (area <= least_occluder * bounds.distance_squared(vec3(0)) || !grid_.may_show(bounds)) return;
    if (piece.is_leaf()) candidates_.push_back({&seen.item, index, bounds, faces_of(seen)});
    for (const std::uint32_t finer : piece.finer) {
        if (finer != no_index) find_occluders(seen, finer);
    }
}

void Culler::draw_occluders_of(const Visible& candidate) {
    const Item& item = *candidate.item;
    const Piece& piece = item.mesh->pieces[candidate.piece];
    const vec3 origin = item.position - view_.eye;
    for (const Occluder& occluder :
         std::span(item.mesh->occluders).subspan(piece.first_occluder, piece.occluder_count)) {
        std::array<vec3, Occluder::most_corners> corners{};
        Bounds bounds;
        vec3 across(0);  // Twice the area, along the normal.
        for (std::size_t i = 0; i < occluder.corner_count; ++i) {
            corners[i] = item.basis * occluder.corners[i] + origin;
            bounds.include(corners[i]);
            if (i >= 2) across += glm::cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
        }
        const bool faces_eye = (glm::dot(across, corners[0]) < 0) != item.mirrored;
        const bool is_large = glm::length(across) / 2 > least_occluder * bounds.distance_squared(vec3(0));
        if (is_large && (faces_eye || candidate.faces == Faces::both) && grid_.may_show(bounds)) {
            grid_.add_occluder(std::span(corners).first(occluder.corner_count));
        }
    }
}

void Culler::find_pieces(const Seen& seen, std::uint32_t index, const Bounds& bounds) {
    const std::vector<Piece>& pieces = seen.item.mesh->pieces;
    // A change of detail shifts light that is worked out at vertices, and such a picture's pixels are large.
    const bool is_ps1 = view_.purpose != View::Purpose::eye && !view_.is_shadow();
    const float allowed =
        options_.simplify ? (is_ps1 ? most_error / 2 : most_error) / (view_.pixels_per_metre(bounds) * seen.item.scale)
                          : 0;
    const auto is_fine_enough = [&] { return pieces[index].is_leaf() || pieces[index].error < allowed; };
    while (!is_fine_enough() && pieces[index].finer[1] == no_index) index = pieces[index].finer[0];  // The same bounds.
    if (is_fine_enough()) {
        visible_.push_back({&seen.item, index, bounds, faces_of(seen)});
        return;
    }
    for (const std::uint32_t finer : pieces[index].finer) {
        if (const Bounds part = seen.bounds(finer); may_show(part)) find_pieces(seen, finer, part);
    }
}

}  // namespace firsthand
