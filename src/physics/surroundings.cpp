#include "physics/surroundings.h"

namespace firsthand {

Surroundings::Surroundings(const Space& space, const dvec3& origin, float height, const Bounds& expected,
                           const Sight& sight)
    : space_(space), origin_(origin), sight_(sight) {
    sight_.middle = up * (height / 2);
    packets_.reserve(usual_packets);
    cover(expected);
}

std::optional<SweepHit> Surroundings::sweep(const Capsule& capsule, const vec3& move) {
    Bounds swept = capsule.bounds();
    swept.include(swept.moved(move));
    cover(swept);
    return sweep_capsule(packets_, capsule, move);
}

std::optional<Overlap> Surroundings::overlap(const Capsule& capsule) {
    cover(capsule.bounds());
    return deepest_overlap(packets_, capsule);
}

std::optional<Surroundings::Surface> Surroundings::surface_below(const vec3& point, float depth) const {
    Ray ray{origin_ + dvec3(point), -up, depth};
    const Passage before = follow(space_.openings(), origin_ + dvec3(sight_.middle), point - sight_.middle);
    if (before.hops > 0) ray = {before.point(ray.origin), before.vector(ray.direction), depth};
    const std::optional<RayHit> hit = space_.cast(ray, sight_);
    if (!hit) return std::nullopt;
    return Surface{point.y - hit->distance, before.vector_back(hit->passage.vector_back(hit->normal))};
}

void Surroundings::cover(const Bounds& bounds) {
    if (covered_.contains(bounds)) return;
    covered_.include(bounds.grown(0.01f));
    packets_.clear();
    std::size_t count = 0;
    const auto add = [&](const Triangle& triangle, const Collider&) {
        if (count % lane_count == 0) packets_.emplace_back();
        packets_.back().set(count++ % lane_count, triangle);
    };
    space_.gather(origin_, covered_, add, sight_);
    for (; count % lane_count != 0; ++count) packets_.back().set(count % lane_count, packets_.back().get(0));
}

}  // namespace firsthand
