#pragma once

#include <array>
#include <memory_resource>
#include <vector>

#include "physics/capsule.h"
#include "physics/space.h"

namespace firsthand {

// The space near one point, for a burst of queries there. The triangles are gathered once, and again only if a
// query reaches beyond them. Every position is relative to the origin.
class Surroundings {
public:
    // `expected` is a guess at what the queries will touch. A wrong guess costs time, not correctness.
    // `height` is that of the body that stands at the origin.
    Surroundings(const Space& space, const dvec3& origin, float height, const Bounds& expected,
                 const Sight& sight = {});

    [[nodiscard]] std::optional<SweepHit> sweep(const Capsule& capsule, const vec3& move);
    [[nodiscard]] std::optional<Overlap> overlap(const Capsule& capsule);

    struct Surface {
        float height;
        vec3 normal;
    };

    // The first surface straight down from `point`, within `depth`.
    [[nodiscard]] std::optional<Surface> surface_below(const vec3& point, float depth) const;

private:
    void cover(const Bounds& bounds);

    static constexpr std::size_t usual_packets = 64;  // Up to this many, nothing is allocated.

    const Space& space_;
    dvec3 origin_;
    Sight sight_;
    Bounds covered_;
    alignas(TrianglePacket) std::array<std::byte, usual_packets * sizeof(TrianglePacket)> storage_;
    std::pmr::monotonic_buffer_resource arena_{storage_.data(), storage_.size()};
    std::pmr::vector<TrianglePacket> packets_{&arena_};
};

}  // namespace firsthand
