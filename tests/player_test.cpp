#include <fmt/core.h>

#include "support/sandbox.h"
#include "support/shapes.h"

namespace firsthand::test {
namespace {

class Players : public Sandbox {
protected:
    // Each event as "tick type".
    std::vector<std::string> events_of(const std::string& scene, const std::string& input, int ticks) {
        game = start(scene, input);
        std::vector<std::string> events;
        for (int tick = 0; tick < ticks; ++tick) {
            game->simulation.tick(game->scripted_command());
            for (const Event& event : game->simulation.events())
                events.push_back(fmt::format("{} {}", tick, event.type));
        }
        return events;
    }

    Player started_in(const std::string& scene) { return start(scene)->simulation.player(); }

    std::unique_ptr<firsthand::Run> game;
};

TEST_F(Players, ALandingCostsTenHealthForEachMetreBeyondFour) {
    for (const auto& [height, health] : {std::pair(3.0, 100.0), {4.0, 100.0}, {4.5, 95.0}, {7.0, 70.0}, {13.9, 1.0}}) {
        EXPECT_NEAR(play(fmt::format("Player 0 {} 0\n", height) + floor_block, "", 100).back().health, health, 0.01)
            << height;
    }
}

TEST_F(Players, DieOfALongFallAndRespawn120TicksLater) {
    // 20 m takes √2 s, which is 84.9 ticks.
    EXPECT_THAT(events_of("Player 0 20 0\nYaw 30\n" + floor_block, "0 look 5 5\n90 move 0 1\n100 tap jump", 205),
                ElementsAre("84 land", "84 damage", "84 death", "204 respawn"));
    const Player& player = game->simulation.player();
    EXPECT_THAT(player.mover.position, Near(0, 20, 0, 0));
    EXPECT_EQ(player.health, 100);
    EXPECT_EQ(player.aim, (Aim{30, 0}));
}

TEST_F(Players, RespawnAfterFallingOutOfTheWorld) {
    EXPECT_THAT(events_of("Player 0 0.5 0\nBox\n", "0 move 1 0\n30 move 0 0", 400),
                ElementsAre(testing::EndsWith("damage"), testing::EndsWith("death"), testing::EndsWith("respawn")));
    EXPECT_THAT(game->simulation.player().mover.position, Near(0, 0.5, 0, 1e-4));
}

TEST_F(Players, StartGroundedSoThatAJumpOnTheFirstTickCounts) {
    EXPECT_THAT(events_of("Player 0 0 0\n" + floor_block, "0 tap jump", 60), ElementsAre("0 jump", "41 land"));
}

TEST_F(Players, StartOnTopOfAFloorThatTheyWerePutInside) {
    for (const double depth : {0.01, 0.3, 0.5, 0.9}) {
        const Player player = started_in(fmt::format("Player 0 -{} 0\n", depth) + floor_block);
        EXPECT_THAT(player.mover.position, Near(0, 0, 0, 1e-3)) << depth;
        EXPECT_TRUE(player.mover.grounded);
    }
}

TEST_F(Players, StartCrouchedUnderALowCeiling) {
    const Player player = started_in("Player 0 0 0\n" + floor_block + box_block({0, 1.3, 0}, {9, 0.2, 9}));
    EXPECT_TRUE(player.mover.crouched);
    EXPECT_THAT(player.mover.position, Near(0, 0, 0, 1e-3));
}

TEST_F(Players, WithNoStartGivenStandInsideARoomAndNotOnItsRoofOrInItsPillar) {
    const Player player = started_in(box_block({50, -2, 0}, {20, 4, 20}) + box_block({50, 4.5, 0}, {20, 1, 20}) +
                                     box_block({50, 2, 0}, {5, 4, 5}));
    EXPECT_TRUE(player.mover.grounded);
    EXPECT_NEAR(player.mover.position.y, 0, 1e-3);
    EXPECT_GT(largest(glm::abs(player.mover.position - dvec3(50, 0, 0))), 2.8);
}

TEST_F(Players, WithNoFloorFlyInFrontOfTheLevel) {
    write("wall.obj", square_obj);
    const auto states = play("Model wall.obj", "60 move 0 1\n60 look 0 45", 90);
    EXPECT_EQ(states[59].mover.position, states[0].mover.position);
    EXPECT_THAT(states[0].eye(), Near(0, 0, 2.2, 1e-6));
    const dvec3 flown = states.back().mover.position - states[0].mover.position;
    EXPECT_THAT(glm::normalize(flown), Near(0, std::sqrt(0.5), -std::sqrt(0.5), 1e-6));
}

TEST_F(Players, PassThroughWhatIsNotSolid) {
    const auto states =
        play("Player 0 0 0\n" + floor_block + box_block({0, 1, -2}, {9, 9, 1}) + "Solid off", "0 move 0 1", 60);
    EXPECT_LT(states.back().mover.position.z, -4.5);
}

}  // namespace
}  // namespace firsthand::test
