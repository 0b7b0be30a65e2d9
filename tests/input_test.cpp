#include <rapidcheck.h>

#include "app/session.h"
#include "support/sandbox.h"
#include "support/shapes.h"
#include "support/slow_geometry.h"

namespace firsthand::test {
namespace {

std::vector<Command> commands_of(std::string_view text, int ticks) {
    Problems problems;
    InputScript script(text, "in.txt", problems);
    EXPECT_THAT(problems.errors, IsEmpty());
    std::vector<Command> commands;
    for (int tick = 0; tick < ticks; ++tick)
        commands.push_back(script.command_for(tick, tick > 0 ? commands.back().aim : Aim{}));
    return commands;
}

TEST(InputFile, LinesApplyInOrderBeforeTheirTickAndMovesHold) {
    const auto commands = commands_of(
        "0 turn 5 5\n0 look 90 0\n0 move 0 1 # go\n1 turn 100 200\n1 turn 0 -9\n2 tap jump\n2 PRESS Sprint\n4 release "
        "sprint",
        5);
    EXPECT_EQ(commands[0].aim, (Aim{90, 0}));
    EXPECT_EQ(commands[4].aim, (Aim{-170, 80}));
    EXPECT_EQ(commands[4].move, dvec2(0, 1));
    EXPECT_TRUE(commands[2].held.has(Action::jump));
    EXPECT_FALSE(commands[3].held.has(Action::jump));
    EXPECT_TRUE(commands[3].held.has(Action::sprint));
    EXPECT_FALSE(commands[4].held.has(Action::sprint));
}

TEST(InputFile, EachFaultNamesItsLineAndCause) {
    Problems problems;
    const InputScript script(
        "5 move 0 1\n4 tap jump\n6 tap jmup\n7 mvoe 0 1\n8 look 1,5 0\n9 move 1\nsoon tap jump\n10 select 2\n11 tap",
        "in.txt", problems);
    EXPECT_THAT(problems.errors,
                ElementsAre(Says("in.txt:2: tick 4 comes after tick 5"),
                            Says("in.txt:3: unknown action 'jmup'; did you mean 'jump'?"),
                            Says("in.txt:4: unknown verb 'mvoe'; did you mean 'move'?"),
                            Says("in.txt:5: look: '1,5' is not a number; write decimals with a point"),
                            Says("in.txt:6: move takes 2 numbers, but has 1"),
                            Says("in.txt:7: a line starts with its tick"), Says("in.txt:9: the action is missing")));
}

TEST(InputFile, ARecordingReadsBackBitForBit) {
    EXPECT_TRUE(rc::check([](std::uint64_t seed) {
        Random random{seed};
        InputRecorder recorder;
        std::string text = InputRecorder::header(0);
        std::vector<Command> commands;
        Command command;
        for (int tick = 0; tick < 50; ++tick) {
            const Aim before = command.aim;
            if (random.chance(0.5)) command.aim = turned(before, {random.between(-400, 400), random.between(-50, 50)});
            if (random.chance(0.3)) command.move = {random.between(-1, 1), random.between(-1e-9, 1e-9)};
            if (random.chance(0.3)) command.held.bits = random.next() % (1 << action_names.size());
            text += recorder.lines_for(tick, command, before);
            commands.push_back(command);
        }
        RC_ASSERT(commands_of(text, 50) == commands);
    }));
}

using Sessions = Sandbox;

TEST_F(Sessions, EveryFrameRateGivesTheSameStateOnEveryTick) {
    const auto hashes_at = [&](double rate, double one_long_frame) {
        const auto game =
            start(rubble_scene(1), "0 move 0 1\n50 turn 70 0\n80 tap jump\n120 move 1 0\n150 press sprint");
        Session session(*game, {.ticks = 240, .input = "scripted"});
        std::vector<std::uint64_t> hashes;
        session.listen([&](const Command&) { hashes.push_back(game->simulation.hash()); });
        int frames = 0;
        for (; !session.finished(); ++frames)
            session.advance(frames == 30 && one_long_frame > 0 ? one_long_frame : 1 / rate, {});
        EXPECT_NEAR(frames, (4 - one_long_frame) * rate, 1.01) << "the game keeps real time";
        return hashes;
    };
    const auto at_60 = hashes_at(60, 0);
    ASSERT_EQ(at_60.size(), 240);
    for (const double rate : {30, 72, 114, 144, 240}) EXPECT_EQ(hashes_at(rate, 0), at_60) << rate;
    EXPECT_EQ(hashes_at(144, 0.25), at_60);
}

TEST_F(Sessions, TheEyeAdvancesEvenlyAt144HzAndLookShowsAtOnce) {
    const auto game = start("Player 0 0 0\n" + floor_block);
    Session session(*game, {});
    for (int frame = 0; frame < 200; ++frame) {
        const double before = session.camera().position.x;
        session.advance(1.0 / 144, {.move = {1, 0}});
        ASSERT_NEAR(session.camera().position.x - before, 5.0 / 144, frame < 40 ? 1 : 1e-6) << frame;
    }
    for (int frame = 1; frame <= 10; ++frame) {
        session.advance(1.0 / 144, {.turn = {9, 0}});
        EXPECT_EQ(session.camera().orientation, orientation({9.0 * frame, 0}));
    }
}

TEST_F(Sessions, APressBetweenTwoTicksIsNotLost) {
    const auto game = start("Player 0 0 0\n" + floor_block);
    Session session(*game, {});
    Actions jump;
    jump.set(Action::jump, true);
    session.advance(0.002, {.pressed = jump});
    for (int frame = 0; frame < 10; ++frame) session.advance(0.002, {});
    EXPECT_GT(game->simulation.player().mover.velocity.y, 6);
}

TEST_F(Sessions, TheFreeCameraFliesThroughWallsAndLeavesThePlayerStanding) {
    const auto game = start("Player 0 0 0\n" + floor_block + box_block({0, 0, -2}, {9, 9, 1}));
    Session session(*game, {});
    session.toggle_free_camera();
    for (int frame = 0; frame < 60; ++frame) session.advance(1.0 / 60, {.move = {0, 1}});
    EXPECT_THAT(session.camera().position, Near(0, 1.65, -8, 1e-3));
    session.toggle_free_camera();
    EXPECT_THAT(session.camera().position, Near(0, 1.65, 0, 1e-3));
}

}  // namespace
}  // namespace firsthand::test
