#pragma once

#include <memory>
#include <vector>

#include "physics/space.h"

namespace firsthand {

// Hills, stairs and ramps inside a wall: 208,000 triangles, with the rays and the walks that are timed on them.
struct Course {
    explicit Course(std::uint64_t seed);

    std::vector<vec3> positions;
    std::vector<std::uint32_t> indices;
    std::vector<Ray> rays;
    std::vector<vec3> starts;                 // Each walker's feet.
    std::vector<std::vector<vec3>> headings;  // For each second, where each walker wants to go.
};

// One physics engine, doing each workload in the way that its users would.
class Contender {
public:
    virtual ~Contender() = default;

    virtual void build(const Course& course) = 0;

    // Returns how many hit.
    virtual std::size_t cast(std::span<const Ray> rays) = 0;

    virtual void place_walkers(std::span<const vec3> feet) = 0;

    // Moves every walker for one tick, and returns the level distance that they covered.
    virtual double tick(std::span<const vec3> headings) = 0;
};

[[nodiscard]] std::unique_ptr<Contender> make_firsthand();
[[nodiscard]] std::unique_ptr<Contender> make_bullet();

}  // namespace firsthand
