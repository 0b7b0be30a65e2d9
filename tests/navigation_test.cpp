#include <fmt/core.h>

#include "gameplay/crowd.h"
#include "gameplay/world.h"
#include "physics/shove.h"
#include "support/sandbox.h"
#include "support/shapes.h"
#include "support/slow_geometry.h"

namespace firsthand::test {
namespace {

// A character is sent to one random spot after another. Wherever the navmesh promises a way, the mover must get there.
class Errands : public Sandbox {
protected:
    void run_errands(const std::string& scene) {
        const auto game = start(scene + "\nCharacter\nName runner\nSpeed 5\nEnabled off\n");
        Simulation& simulation = game->simulation;
        World& world = simulation.world();
        Entities& entities = simulation.edit_entities();
        const EntityId runner = entities.named("runner");
        for (int tick = 0; tick < 90; ++tick) simulation.tick({});
        const dvec3 home = simulation.player().mover.position;
        entities.edit<Transform>(runner).position = home;
        entities.edit<Transform>(runner).enabled = true;
        entities.edit<Character>(runner).solid = false;
        const WorldBounds bounds = world.space().bounds();
        Random random{1};
        int errands = 0;
        std::string failures;
        for (int tries = 0; tries < 3000 && errands < 40; ++tries) {
            const dvec3 from = entities.world_transform(runner)[3];
            const dvec3 above = bounds.center() + bounds.size() * dvec3(random_point(random, 0.5));
            const auto floor = world.space().cast({above, -up, 100});
            const Waypoints way = floor ? Crowd::of(world).find_way(world, {}, from, floor->point) : Waypoints{};
            // It may be on an island.
            const bool can_start =
                floor && floor->front && floor->normal.y > 0.99 && has_room({floor->point}, {}, {}, world.space());
            if (!way.is_whole && can_start && random.chance(0.1))
                entities.edit<Transform>(runner).position = floor->point;
            if (!way.is_whole) continue;
            ++errands;
            entities.edit<Character>(runner).goal = way.points.back();
            const auto is_there = [&] { return entities.find<Character>(runner)->goal.is_nil(); };
            for (int tick = 0; tick < 240 + way.length / 5 * 90 && !is_there(); ++tick) simulation.tick({});
            ASSERT_TRUE(entities.alive(runner));
            if (is_there()) continue;
            const dvec3 at = entities.world_transform(runner)[3];
            failures += fmt::format("stuck at {:.2f} {:.2f} {:.2f}\n", at.x, at.y, at.z);
            entities.edit<Transform>(runner).position = home;
        }
        EXPECT_EQ(errands, 40);
        EXPECT_EQ(failures, "");
    }
};

TEST_F(Errands, InTheBuiltInLevel) {
    std::filesystem::copy(kit_folder() / "courtyard/models", path("models"));
    std::filesystem::copy(kit_folder() / "courtyard/textures", path("textures"));
    run_errands(*read_text(kit_folder() / "courtyard/courtyard.scene"));
}

TEST_F(Errands, InRubbleAMillionMetresOut) {
    run_errands(rubble_scene(3, {1e6, -1e6, 1e6}));
}

TEST_F(Errands, InOtherPeoplesLevels) {
    REQUIRE_CORPUS();
    for (const char* name : {"recast/dungeon.obj", "recast/nav_test.obj", "sponza-dabrovic/sponza.obj"}) {
        SCOPED_TRACE(name);
        run_errands("Model " + (corpus() / "levels" / name).string());
    }
}

}  // namespace
}  // namespace firsthand::test
