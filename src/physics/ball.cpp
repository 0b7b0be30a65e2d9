#include "physics/ball.h"

#include <algorithm>

namespace firsthand {

std::optional<BallHit> sweep_ball(const Space& space, const dvec3& from, const dvec3& move, float radius,
                                  const Sight& sight) {
    const Capsule ball{-up * radius, radius, 2 * radius};
    Bounds swept = ball.bounds();
    swept.include(swept.moved(move));
    std::optional<BallHit> first;
    TrianglePacket packet{};
    std::size_t count = 0;
    EntityId entity;
    const auto test_packet = [&] {
        if (count == 0) return;
        for (; count < lane_count; ++count) packet.set(count, packet.get(0));
        count = 0;
        const std::optional<SweepHit> hit = sweep_capsule({&packet, 1}, ball, move);
        // The order in which solids come must not matter.
        if (hit && (!first || std::pair<double, std::uint32_t>(hit->fraction, entity.serial) <
                                  std::pair(first->share, first->entity.serial)))
            first = {hit->fraction, hit->contact.normal, entity};
    };
    const auto add = [&](const Triangle& triangle, const Collider& collider) {
        if (count == lane_count || collider.entity != entity) test_packet();
        entity = collider.entity;
        packet.set(count++, triangle);
    };
    space.gather(from, swept, add, sight);
    test_packet();
    return first;
}

// The distance to the axis is convex along the move, so Newton's method cannot step past the first touch.
std::optional<BallHit> sweep_ball(const Capsule& capsule, const dvec3& move, float radius) {
    const double lowest = capsule.feet.y + capsule.radius;
    const double highest = std::max<double>(capsule.feet.y + capsule.height - capsule.radius, lowest);
    double share = 0;
    for (int turn = 0; turn < 32 && share <= 1; ++turn) {
        const dvec3 center = move * share;
        const dvec3 away = center - dvec3(capsule.feet.x, std::clamp(center.y, lowest, highest), capsule.feet.z);
        const dvec3 normal = direction_or(away, dvec3(up));
        const double gap = glm::length(away) - capsule.radius - radius;
        if (gap < 1e-5) return BallHit{share, normal, {}};
        const double closing = -glm::dot(normal, move);
        if (closing <= 0) break;
        share += gap / closing;
    }
    return std::nullopt;
}

}  // namespace firsthand
