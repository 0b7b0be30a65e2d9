#include "course.h"

#include "assets/model.h"
#include "core/random.h"

namespace firsthand {
namespace {

constexpr int cells = 300;  // A side, each of 1 m.
constexpr double half = cells / 2.0;

double ground_height(double x, double z) {
    return 4 * std::sin(x / 17) * std::cos(z / 13) + 1.2 * std::sin(x / 4.3 + z / 7) +
           0.15 * std::sin(x * 1.1) * std::sin(z * 0.9);
}

void add_hills(Course& course) {
    for (int z = 0; z <= cells; ++z) {
        for (int x = 0; x <= cells; ++x)
            course.positions.emplace_back(x - half, ground_height(x - half, z - half), z - half);
    }
    for (std::uint32_t cell = 0; cell < cells * cells; ++cell) {
        const std::uint32_t a = cell + cell / cells;
        const std::uint32_t b = a + cells + 1;
        course.indices.insert(course.indices.end(), {a, b, a + 1, a + 1, b, b + 1});
    }
}

void add_box(Course& course, const dmat4& transform) {
    static const Mesh box = box_model().meshes[0];
    const auto first = static_cast<std::uint32_t>(course.positions.size());
    for (const vec3& position : box.positions) course.positions.emplace_back(transform_point(transform, position));
    for (const std::uint32_t index : box.indices) course.indices.push_back(first + index);
}

dvec3 on_ground(Random& random, double above) {
    const double x = random.between(10 - half, half - 10);
    const double z = random.between(10 - half, half - 10);
    return {x, ground_height(x, z) + above, z};
}

void add_obstacles(Course& course, Random& random) {
    const auto somewhere = [&] { return compose(on_ground(random, 0), {0, random.between(0, 360), 0}, dvec3(1)); };
    for (int flight = 0; flight < 200; ++flight) {
        const dmat4 foot = somewhere();
        for (int i = 0; i < 10; ++i)
            add_box(course, foot * compose({0, 0.1 * i - 0.9, 0.35 * i}, dvec3(0), {4, 2.2 + 0.2 * i, 0.35}));
    }
    for (int ramp = 0; ramp < 330; ++ramp)
        add_box(course, somewhere() * compose(dvec3(0), {random.between(10, 40), 0, 0}, {4, 0.5, 9}));
    for (int side = 0; side < 4; ++side) {
        add_box(course,
                compose(dvec3(0), {0, 90 * side, 0}, dvec3(1)) * compose({0, 0, half - 1}, dvec3(0), {cells, 24, 1}));
    }
}

}  // namespace

Course::Course(std::uint64_t seed) {
    Random random{seed};
    add_hills(*this);
    add_obstacles(*this, random);

    while (rays.size() < 200'000) {
        const vec3 direction{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
        const dvec3 origin = on_ground(random, random.between(0.5, 6));
        if (glm::length(direction) < 1) rays.push_back({origin, glm::normalize(direction), 100});
    }
    while (starts.size() < 256) starts.emplace_back(on_ground(random, 4));
    headings.resize(12);
    for (std::vector<vec3>& second : headings) {
        while (second.size() < starts.size())
            second.emplace_back(orientation({random.between(0, 360), 0}) * dvec3(0, 0, 1));
    }
}

}  // namespace firsthand
