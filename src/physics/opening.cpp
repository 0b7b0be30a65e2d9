#include "physics/opening.h"

#include <array>

namespace firsthand {

WorldBounds Opening::bounds() const {
    return transformed(WorldBounds{dvec3(-half, -portal_skin), dvec3(half, portal_skin)}, frame);
}

dvec2 Opening::side(int index) const {
    constexpr double c = 0.8660254037844386;  // cos 30°.
    static constexpr std::array<dvec2, 12> all{{{1, 0},
                                                {0, 1},
                                                {-1, 0},
                                                {0, -1},
                                                {c, 0.5},
                                                {0.5, c},
                                                {-0.5, c},
                                                {-c, 0.5},
                                                {-c, -0.5},
                                                {-0.5, -c},
                                                {0.5, -c},
                                                {c, -0.5}}};
    return index < 4 ? all[index] / clear[index] : all[index];
}

double Opening::extent_of(const dvec3& point) const {
    const dvec2 scaled = dvec2(to_local(point)) / half;
    double extent = 0;
    for (int i = 0; i < side_count(); ++i) extent = std::max(extent, glm::dot(side(i), scaled));
    return extent;
}

std::optional<double> Opening::entered_by(const dvec3& from, const dvec3& move) const {
    const double height = height_of(from);
    const double fall = -glm::dot(move, normal());
    if (height < 0 || fall <= height) return std::nullopt;
    const double share = height / fall;
    return extent_of(from + move * share) <= 1 ? std::optional(share) : std::nullopt;
}

bool Opening::holds(const WorldBounds& box, const dvec3& middle) const {
    if (height_of(middle) < 0) return false;
    const dvec3 reach = box.size() / 2.0;
    const dvec3 local = to_local(box.center());
    const auto along = [&](int axis) { return glm::dot(reach, glm::abs(dvec3(frame[axis]))); };
    return local.z - along(2) <= portal_skin && std::abs(local.x) - along(0) <= half.x &&
           std::abs(local.y) - along(1) <= half.y;
}

dmat4 link_between(const dmat4& entry, const dmat4& exit) {
    const dmat4 half_turn(-exit[0], exit[1], -exit[2], exit[3]);
    return half_turn * inverse_affine(entry);
}

std::optional<Ingress> first_entry(std::span<const Opening> openings, const dvec3& from, const dvec3& move) {
    std::optional<Ingress> first;
    for (const Opening& opening : openings) {
        const std::optional<double> share = opening.entered_by(from, move);
        if (share && (!first || *share < first->share)) first = {&opening, *share};
    }
    return first;
}

Passage follow(std::span<const Opening> openings, const dvec3& from, const dvec3& move) {
    return follow(openings, from, move, [](const dvec3&, const dvec3&, const Passage&) {});
}

Passage follow(std::span<const Opening> openings, dvec3 from, dvec3 move,
               FunctionRef<void(const dvec3&, const dvec3&, const Passage&)> visit) {
    for (Passage passage;;) {
        const std::optional<Ingress> entry = first_entry(openings, from, move);
        visit(from, entry ? move * entry->share : move, passage);
        if (!entry || passage.hops == most_hops) return passage;
        from = entry->opening->out_from(from + move * entry->share);
        move = dmat3(entry->opening->link) * move * (1 - entry->share);
        passage.add(*entry->opening);
    }
}

}  // namespace firsthand
