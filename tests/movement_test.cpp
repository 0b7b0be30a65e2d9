#include <fmt/core.h>

#include "support/sandbox.h"
#include "support/shapes.h"

#include <algorithm>

namespace firsthand::test {
namespace {

using Movement = Sandbox;

const std::string on_floor = "Player 0 0 0\n" + floor_block;

double speed_between(const Player& a, const Player& b) {
    return glm::length((b.mover.position - a.mover.position) * dvec3(1, 0, 1)) * ticks_per_second;
}

// Eight steps toward -Z, the first against the player's toes, and then a landing.
std::string stairs(double riser, double tread) {
    std::string scene = on_floor;
    for (int i = 0; i < 8; ++i) scene += box_block({0, riser * (i + 0.5), -20.35 - tread * i}, {4, riser, 40});
    return scene;
}

TEST_F(Movement, WalksAt5WithinAFifthOfASecondAndSprintsAt8) {
    const auto states =
        play(on_floor, "0 move 0 1\n60 press sprint\n120 release sprint\n120 move 1 1\n180 move 0 0", 195);
    EXPECT_THAT(states[11].mover.velocity, Near(0, 0, -5, 1e-5));
    EXPECT_NEAR(speed_between(states[58], states[59]), 5, 1e-4);
    EXPECT_NEAR(speed_between(states[118], states[119]), 8, 1e-4);
    EXPECT_THAT(states[179].mover.velocity, Near(5 / std::sqrt(2), 0, -5 / std::sqrt(2), 1e-4));
    EXPECT_EQ(states.back().mover.velocity, vec3(0));
}

TEST_F(Movement, JumpsItsHeightOnceForEachPress) {
    const auto states = play(on_floor, "0 press jump", 120);
    const auto top = std::ranges::max(states, {}, [](const Player& p) { return p.mover.position.y; });
    EXPECT_NEAR(top.mover.position.y, 1.2, 0.002);
    EXPECT_EQ(std::ranges::count_if(states, [](const Player& p) { return !p.mover.grounded; }), 41);  // 0.693 s.
    EXPECT_NEAR(states.back().mover.position.y, 0, 1e-4);
}

TEST_F(Movement, JumpsOntoALedgeWithinItsHeightAndNoHigher) {
    for (const auto& [height, reached] : {std::pair(1.15, 1.15), {1.4, 0.0}}) {
        const auto states = play(on_floor + box_block({0, height / 2, -21}, {9, height, 40}),
                                 "0 move 0 1\n0 press sprint\n20 tap jump", 100);
        EXPECT_NEAR(states.back().mover.position.y, reached, 1e-3);
    }
}

TEST_F(Movement, AirDoesNotSlowABodyWithNoInputUpToItsTopSpeed) {
    const auto states = play("Player 0 300 0\n" + floor_block + box_block({0, 299.5, 0}, {4, 1, 4}),
                             "0 move 0 1\n20 tap jump\n21 move 0 0", 300);
    EXPECT_NEAR(states[150].mover.velocity.z, -5, 1e-4);
    EXPECT_NEAR(glm::length(states.back().mover.velocity), 60, 1e-3);
}

TEST_F(Movement, SlidesAlongSeparateFlushBoxesAsAlongOneWall) {
    std::string pieces = on_floor;
    for (int i = 0; i < 20; ++i) {
        for (int row = 0; row < 2; ++row) pieces += box_block({1, row + 0.5, 0.5 - i}, dvec3(1));
    }
    const auto seamed = play(pieces, "0 look -30 0\n0 move 0 1", 240);
    const auto whole = play(on_floor + box_block({1, 1, -9}, {1, 2, 20}), "0 look -30 0\n0 move 0 1", 240);
    for (int tick = 1; tick < 240; ++tick) {
        const double wanted = speed_between(whole[tick - 1], whole[tick]);
        ASSERT_NEAR(speed_between(seamed[tick - 1], seamed[tick]), wanted, wanted / 100) << tick;
        ASSERT_NEAR(seamed[tick].mover.position.y, 0, 0.001) << tick;
    }
    EXPECT_NEAR(speed_between(seamed[200], seamed[201]), 5 * std::sqrt(0.75), 0.01);
    EXPECT_NEAR(seamed.back().mover.position.x, 0.15, 0.001);
}

TEST_F(Movement, CrossesSeparateTilesAsOneFloor) {
    std::string tiles = "Player 0 0 0\n";
    for (int x = -1; x < 20; ++x) {
        for (int z = -1; z < 20; ++z) tiles += box_block({x, -0.5, -z}, dvec3(1));
    }
    for (const char* input : {"0 look -45 0\n0 move 0 1", "0 look -17 0\n0 move 0 1"}) {
        const auto states = play(tiles, input, 200);
        for (int tick = 12; tick < 200; ++tick) {
            ASSERT_NEAR(speed_between(states[tick - 1], states[tick]), 5, 0.05) << tick;
            ASSERT_NEAR(states[tick].mover.position.y, 0, 0.001) << tick;
            ASSERT_TRUE(states[tick].mover.grounded) << tick;
        }
    }
}

class Stairs : public Sandbox, public testing::WithParamInterface<std::tuple<double, double, std::string>> {};
INSTANTIATE_TEST_SUITE_P(Movement, Stairs,
                         testing::Combine(testing::Values(0.05, 0.125, 0.25, 0.4), testing::Values(0.3, 1.0),
                                          testing::Values("release", "press")));

TEST_P(Stairs, AreClimbedFromRestAndDescendedWithoutLeavingTheGround) {
    const auto [riser, tread, sprint] = GetParam();
    const auto states = play(stairs(riser, tread), fmt::format("0 move 0 1\n0 {} sprint\n150 move 0 -1", sprint), 340);
    EXPECT_NEAR(states[149].mover.position.y, 8 * riser, 0.001);
    EXPECT_NEAR(states.back().mover.position.y, 0, 0.001);
    for (std::size_t tick = 2; tick < states.size(); ++tick) {
        ASSERT_TRUE(states[tick].mover.grounded) << tick;
        const auto rise = [&](std::size_t at) { return states[at].eye().y - states[at - 1].eye().y; };
        ASSERT_LT(std::abs(rise(tick) - rise(tick - 1)), riser / 3) << "the view jolts at " << tick;
        const double speed = glm::length(states[tick].mover.velocity);
        ASSERT_TRUE(tick < 15 || tick >= 150 || speed > 4.9) << "it slows at " << tick;
    }
}

TEST_F(Movement, AHalfMetreRiserBlocks) {
    for (const char* input : {"0 move 0 1", "0 move 0 -1\n30 move 0 1\n30 press sprint", "0 move 0.2 1"}) {
        const auto states = play(stairs(0.5, 1), input, 100);
        for (const Player& state : states) ASSERT_NEAR(state.mover.position.y, 0, 0.001) << input;
        EXPECT_NEAR(states.back().mover.position.z, 0, 0.001);
    }
}

TEST_F(Movement, StepsOverASillUnderALowLintelAndOverAThinRail) {
    const std::string doorway = box_block({0, 0.075, -2}, {4, 0.15, 0.3}) + box_block({0, 2.5, -2}, {4, 1, 0.3});
    for (const std::string& obstacle : {doorway, box_block({0, 0.15, -2}, {4, 0.3, 0})}) {
        EXPECT_LT(play(on_floor + obstacle, "0 move 0 1", 60).back().mover.position.z, -4.4);
    }
}

TEST_F(Movement, StandsStillOnASlopeAndWalksItGrounded) {
    for (const double degrees : {30, 45}) {
        const auto states = play("Player 0 0 0\n" + slope_block(degrees), "600 move 0 -1\n780 move 0 1", 1000);
        EXPECT_LT(glm::distance(states[599].mover.position, states[0].mover.position), 0.001);
        for (const Player& state : states) ASSERT_TRUE(state.mover.grounded);
        EXPECT_NEAR(speed_between(states[700], states[701]), 5, 0.01);
        EXPECT_NEAR(speed_between(states[900], states[901]), 5, 0.01);
    }
}

TEST_F(Movement, GainsNoLastingHeightOnASteepSlope) {
    std::string jumping = "0 move 0.1 1\n0 press sprint\n";
    for (int tick = 30; tick < 400; tick += 7) jumping += fmt::format("{} tap jump\n", tick);
    for (const double degrees : {47, 60, 80}) {
        const std::string scene = "Player 0 0 2\n" + floor_block + slope_block(degrees);
        for (const Player& state : play(scene, "0 move 0 1", 300)) ASSERT_LT(state.mover.position.y, 0.001) << degrees;
        const auto states = play(scene, jumping, 500);
        for (const Player& state : states) ASSERT_LT(state.mover.position.y, 1.21) << degrees;
        EXPECT_LT(states.back().mover.position.y, 0.001);
    }
}

TEST_F(Movement, AJumpUpARampLandsOnIt) {
    for (const double degrees : {25, 35, 46}) {
        const auto states =
            play("Player 0 0 0\n" + slope_block(degrees), "0 move 0 1\n0 press sprint\n30 tap jump", 90);
        for (int tick = 60; tick < 90; ++tick) ASSERT_TRUE(states[tick].mover.grounded) << degrees;
    }
}

TEST_F(Movement, AJumpUpStairsKeepsItsSpeed) {
    for (int tick = 8; tick < 18; ++tick) {
        const auto states = play(stairs(0.18, 0.28) + "Player 0 0 2\n",
                                 fmt::format("0 move 0 1\n0 press sprint\n{} tap jump", tick), 70);
        for (int after = 20; after < 70; ++after)
            ASSERT_LT(states[after].mover.velocity.z, -7) << tick << ", " << after;
    }
}

TEST_F(Movement, ClimbsABevelledKerbOfAnySlopeButNoHigherThanAStep) {
    for (const double degrees : {47, 50, 60, 75}) {
        for (const double height : {0.35, 0.55}) {
            const double run = height * sin_cos(degrees).cos / sin_cos(degrees).sin;
            write("kerb.obj",
                  fmt::format(
                      "v -9 0 -1\nv 9 0 -1\nv 9 {0} {1}\nv -9 {0} {1}\nv 9 {0} -30\nv -9 {0} -30\nf 1 2 3 4\nf 4 3 5 6",
                      height, -1 - run));
            EXPECT_NEAR(play(on_floor + "Model kerb.obj", "0 move 0 1", 60).back().mover.position.y,
                        height < 0.4 ? height : 0, 0.001)
                << degrees;
        }
    }
}

TEST_F(Movement, SlidesDownASteepSlope) {
    const auto states = play("Player 0 9 -4\n" + floor_block + slope_block(60), "", 120);
    EXPECT_NEAR(states.back().mover.position.y, 0, 0.001);
}

TEST_F(Movement, StandsAndJumpsWhenWedgedBetweenSteepFaces) {
    const auto states = play("Player 0 2 0.2\n" + slope_block(70) + slope_block(-70), "100 tap jump", 115);
    for (int tick = 60; tick < 100; ++tick) ASSERT_TRUE(states[tick].mover.grounded) << tick;
    EXPECT_GT(states.back().mover.position.y, states[99].mover.position.y + 1);
}

TEST_F(Movement, StopsAtTopSpeedOnEitherSideOfASurfaceOfNoThickness) {
    write("sheet.obj", square_obj);
    for (const vec3 side : {vec3(0, 1, 0), vec3(0, -1, 0), vec3(0, 0, 1), vec3(0, 0, -1)}) {
        const Level level = load(write(
            "sheet.scene", fmt::format("Model sheet.obj\nScale 50 50 50\nRotation {} 0 0", side.y * side.y * 90)));
        for (int start = 0; start < 20; ++start) {
            Mover mover{side * (4 + static_cast<float>(start) / 20), side * -60.0f};
            for (int tick = 0; tick < 20; ++tick) {
                mover = step(mover, {}, {}, level.space).mover;
                ASSERT_GT(glm::dot(vec3(mover.position) + up * 0.9f, side), side.y == 0 ? 0.349 : 0.899) << side;
            }
        }
    }
}

TEST_F(Movement, CrouchesUnderALowCeilingAndStandsOnlyWhenThereIsRoom) {
    const std::string scene = on_floor + box_block({0, 1.7, -3}, {9, 1, 4});
    EXPECT_GT(play(scene, "0 move 0 1", 60).back().mover.position.z, -1);
    const auto states = play(scene, "0 move 0 1\n0 press crouch\n60 release crouch", 200);
    EXPECT_TRUE(states[90].mover.crouched);
    EXPECT_NEAR(speed_between(states[90], states[91]), 2.5, 0.01);
    for (const Player& state : states) {
        ASSERT_TRUE(std::abs(state.mover.position.z + 3) > 2 || state.eye().y < 1.1) << "the eye is in the ceiling";
    }
    EXPECT_FALSE(states.back().mover.crouched);
    EXPECT_NEAR(states.back().eye_height, 1.65, 0.001);
}

TEST_F(Movement, IsTheSameAMillionMetresFromTheOrigin) {
    const dvec3 far(1e6, -1e6, 1e6);
    const auto course = [](const dvec3& at) {
        return fmt::format("Player {} {} {}\n", at.x, at.y, at.z) + box_block(at - dvec3(0, 0.5, 0), {60, 1, 60}) +
               box_block(at + dvec3(0, 0, -3), {9, 0.6, 2}) + box_block(at + dvec3(0, 0, -9), {9, 1, 9}, {20, 0, 0}) +
               box_block(at + dvec3(2, 0, -9), {1, 9, 30}, {0, 15, 0});
    };
    const auto here = play(course(dvec3(0)), "0 move 0.1 1\n120 tap jump", 240);
    const auto there = play(course(far), "0 move 0.1 1\n120 tap jump", 240);
    EXPECT_LT(here.back().mover.position.z, -15);
    for (std::size_t tick = 0; tick < here.size(); ++tick) {
        ASSERT_LT(glm::distance(there[tick].mover.position - far, here[tick].mover.position), 0.001) << tick;
    }
}

}  // namespace
}  // namespace firsthand::test
