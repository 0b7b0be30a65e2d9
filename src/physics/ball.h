#pragma once

#include "physics/capsule.h"
#include "physics/space.h"

// Sweeps of a ball, for projectiles and blades.
namespace firsthand {

struct BallHit {
    double share;  // Of the move.
    dvec3 normal;  // Toward the ball.
    EntityId entity;
};

// The first solid that stops it. It feels through a portal that it is near, but the move itself is straight.
[[nodiscard]] std::optional<BallHit> sweep_ball(const Space& space, const dvec3& from, const dvec3& move, float radius,
                                                const Sight& sight);

// The same against a capsule whose `feet` are relative to `from`. With no radius, the ball is a ray. If the two overlap
// already, the share is 0.
[[nodiscard]] std::optional<BallHit> sweep_ball(const Capsule& capsule, const dvec3& move, float radius);

}  // namespace firsthand
