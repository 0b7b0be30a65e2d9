#include "importer/backs.h"

#include <algorithm>

#include "core/random.h"
#include "importer/surface.h"

namespace firsthand {
namespace {

// Triangles that are joined at their corners.
struct Shape {
    std::uint64_t unmatched = 0;  // In a watertight shape each edge is walked once each way, so their hashes cancel.
    double volume = 0;
    Bounds bounds;

    // What rays from the backs of its triangles find.
    int rays = 0;
    int escapes = 0;
    int fronts = 0;
    int long_ones = 0;

    [[nodiscard]] bool is_watertight() const { return unmatched == 0 && volume > 0; }

    // A pillar with no foot is not watertight, yet from within it there is little to see but its own backs.
    [[nodiscard]] bool is_shut_in() const {
        return rays >= 24 && escapes == 0 && 4 * fronts < rays && 3 * long_ones < rays;
    }
};

void look_behind(const Triangle& triangle, const TriangleTree& solid, Random& random, Shape& shape) {
    constexpr float roomy = 1.5f;
    const auto& [a, b, c] = triangle;
    const vec3 across = glm::cross(b - a, c - a);
    const vec3 back = direction_or(-across, vec3(0));
    // Small shapes need a few rays from each face, and a large face may be hidden only in part.
    const int count =
        back == vec3(0) ? 0 : (shape.rays < 48 ? 8 : 1) + static_cast<int>(std::min(glm::length(across) * 4, 200.0f));
    for (int i = 0; i < count; ++i) {
        vec2 at(random.between(0, 1), random.between(0, 1));
        if (at.x + at.y > 1) at = 1.0f - at;
        const vec3 direction = glm::normalize(back * 1.01f + random.direction());
        const std::optional<TriangleHit> hit =
            cast_ray(solid, {a + (b - a) * at.x + (c - a) * at.y + back * 1e-3f, direction, 1e30f});
        ++shape.rays;
        shape.escapes += hit ? 0 : 1;
        shape.fronts += hit && glm::dot(hit->normal, direction) < 0 ? 1 : 0;
        shape.long_ones += hit && hit->t > roomy ? 1 : 0;
    }
}

}  // namespace

Shells find_shells(const RawSurface& surface, const std::optional<TriangleTree>& solid) {
    const std::vector<std::uint32_t> welded = first_at_position(surface.positions);
    const auto corner = [&](std::size_t i) { return welded[surface.indices[i]]; };
    const auto triangle = [&](std::size_t i) {
        return Triangle{surface.positions[corner(i)], surface.positions[corner(i + 1)],
                        surface.positions[corner(i + 2)]};
    };
    Groups groups(welded.size());
    for (std::size_t i = 0; i < surface.indices.size(); ++i) groups.join(corner(i - i % 3), corner(i));

    std::vector<Shape> shapes(welded.size());
    Random random;
    for (std::size_t i = 0; i < surface.indices.size(); i += 3) {
        const std::uint32_t leader = groups.leader(corner(i));
        Shape& shape = shapes[leader];
        for (std::size_t j = 0; j < 3; ++j) {
            const std::uint64_t from = corner(i + j);
            const std::uint64_t to = corner(i + (j + 1) % 3);
            shape.unmatched += scramble(from << 32 | to) - scramble(to << 32 | from);
            shape.bounds.include(surface.positions[from]);
        }
        const auto from_leader = [&](int j) { return dvec3(triangle(i)[j] - surface.positions[leader]); };
        shape.volume += glm::dot(from_leader(0), glm::cross(from_leader(1), from_leader(2)));
        if (solid && shape.escapes == 0 && (shape.rays < 4096 || i % 48 == 0))
            look_behind(triangle(i), *solid, random, shape);
    }

    Shells shells;
    for (std::size_t i = 0; i < surface.indices.size(); i += 3) {
        const Shape& shape = shapes[groups.leader(corner(i))];
        std::copy_n(&surface.indices[i], 3,
                    std::back_inserter(shape.is_watertight() || shape.is_shut_in() ? shells.closed : shells.open));
        if (shape.is_watertight() && !shape.is_shut_in() && largest(-shape.bounds.size()) < -0.9f)
            shells.hollow.include(shape.bounds);
    }
    return shells;
}

}  // namespace firsthand
