#include <hwy/targets.h>

#include <numeric>

#include "physics/surroundings.h"
#include "support/sandbox.h"
#include "support/shapes.h"
#include "support/slow_geometry.h"

namespace firsthand::test {
namespace {

// Three copies of a heap of triangles, some degenerate, each moved, turned and scaled its own way.
struct Heap {
    explicit Heap(Random& random, const dvec3& origin = dvec3(0)) {
        std::vector<vec3> positions;
        for (int i = 0; i < 200; ++i) {
            const vec3 corner = random_point(random, 6);
            const vec3 edge = random_point(random, 2);
            positions.insert(positions.end(),
                             {corner, corner + edge, corner + (i % 10 == 0 ? edge * 0.5f : random_point(random, 2))});
        }
        std::vector<std::uint32_t> indices(positions.size());
        std::iota(indices.begin(), indices.end(), 0);
        const auto mesh = std::make_shared<TriangleTree>(build_triangle_tree(positions, indices));

        std::vector<Collider> colliders;
        for (const dvec3 scale : {dvec3(1), dvec3(0.5, 2, 1), dvec3(-1, 1, 1.5)}) {
            const dvec3 position = random_point(random, 5);
            const dvec3 rotation = random_point(random, 180);
            colliders.push_back({mesh, compose(origin + position, rotation, scale)});
            const auto place = [&](std::size_t i) {
                return transform_point(compose(position, rotation, scale), positions[i]);
            };
            for (std::size_t i = 0; i < positions.size(); i += 3)
                triangles.push_back({place(i), place(i + 1), place(i + 2)});
        }
        space = Space(colliders);
    }

    [[nodiscard]] double least_clearance(const Capsule& capsule) const {
        double least = infinity;
        for (const Triangle& triangle : triangles) {
            if (distance_to(triangle, capsule.feet) < 2.5) least = std::min(least, clearance(triangle, capsule));
        }
        return least;
    }

    std::vector<Triangle> triangles;  // Relative to the origin.
    Space space;
};

class SpaceAt : public testing::TestWithParam<double> {};
INSTANTIATE_TEST_SUITE_P(Origin, SpaceAt, testing::Values(0, 1e6));

TEST_P(SpaceAt, ARayMeetsWhatTestingEveryTriangleFinds) {
    Random random{1};
    const dvec3 origin(GetParam());
    const Heap heap(random, origin);
    int hits = 0;
    for (int i = 0; i < 3000; ++i) {
        const dvec3 from = random_point(random, 12);
        const vec3 direction = i % 10 == 0 ? -up : glm::normalize(random_point(random, 1));
        double nearest = infinity;
        for (const Triangle& t : heap.triangles)
            nearest = std::min(nearest, 20 * crossing(t, from, from + dvec3(direction) * 20.0).value_or(infinity));
        const std::optional<RayHit> hit = heap.space.cast({origin + from, direction, 20});
        ASSERT_EQ(hit.has_value(), nearest < infinity) << i;
        if (!hit) continue;
        ++hits;
        EXPECT_NEAR(hit->distance, nearest, 2e-3);
        EXPECT_LE(glm::dot(hit->normal, direction), 0);
    }
    EXPECT_GT(hits, 500);
}

TEST_P(SpaceAt, ASweepStopsJustShortOfTheFirstTriangle) {
    Random random{2};
    const dvec3 origin(GetParam());
    const Heap heap(random, origin);
    int hits = 0;
    for (int i = 0; i < 600; ++i) {
        const Capsule start{random_point(random, 9), 0.35f, 1.8f};
        const vec3 move = random_point(random, 1.5);
        Surroundings surroundings(heap.space, origin, 0, {});
        const double gap = heap.least_clearance(start);
        if (gap < 0) {
            EXPECT_NEAR(surroundings.overlap(start).value_or(Overlap{}).depth, -gap, 2 * contact_slop);
            continue;
        }
        EXPECT_FALSE(surroundings.overlap(start));
        const std::optional<SweepHit> hit = surroundings.sweep(start, move);
        const auto gap_at = [&](float share) {
            return heap.least_clearance({start.feet + move * share, start.radius, start.height});
        };
        for (int step = 1; step <= 8; ++step)
            EXPECT_GT(gap_at((hit ? hit->fraction : 1) * static_cast<float>(step) / 8), -1.1 * contact_slop) << i;
        if (!hit) continue;
        ++hits;
        EXPECT_LT(gap_at(hit->fraction), 0.002) << i;
        EXPECT_LT(glm::dot(hit->contact.normal, move), 0);
    }
    EXPECT_GT(hits, 50);
}

using Spaces = Sandbox;

TEST_F(Spaces, NoRaySlipsBetweenTrianglesThatShareAnEdge) {
    const Level level = load(write("hills.obj", sheet_obj(40, [](double u, double v) {
                                       return dvec3(40 * u, 0.1 * std::sin(9 * u + 5 * v), -40 * v);
                                   })));
    Random random{3};
    for (const vec3& vertex : level.content->models[1].meshes[0].positions) {
        if (largest(glm::abs(vertex - vec3(20, 0, -20))) > 19.5f) continue;
        for (const vec3 direction : {-up, glm::normalize(random_point(random, 0.5) - up)}) {
            EXPECT_TRUE(level.space.cast({vertex - direction * 7.0f, direction, 8})) << vertex;
        }
    }
}

TEST_F(Spaces, ABoxOfNoThicknessIsStillAWall) {
    const Level level = load(write("flat.scene", box_block({0, 0, -3}, {4, 4, 0})));
    EXPECT_NEAR(level.space.cast({dvec3(0), {0, 0, -1}, 10}).value().distance, 3, 1e-3);
}

TEST_F(Spaces, EveryCpuTargetWalksToTheSameHash) {
    std::vector<std::uint64_t> hashes;
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        const auto game = start(rubble_scene(4));
        Random random{5};
        Command command{.move = {0, 1}};
        for (int tick = 0; tick < 6000; ++tick) {
            command.aim.yaw += random.between(-9, 9);
            command.held.set(Action::jump, random.chance(0.02));
            game->simulation.tick(command);
        }
        hashes.push_back(game->simulation.hash());
    }
    hwy::SetSupportedTargetsForTest(0);
    EXPECT_THAT(hashes, testing::Each(hashes.at(0)));
}

}  // namespace
}  // namespace firsthand::test
