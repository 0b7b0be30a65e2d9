#include <fmt/core.h>

#include "app/session.h"
#include "gameplay/weapon_file.h"
#include "platform/controls.h"
#include "support/hands.h"
#include "support/sandbox.h"
#include "support/shapes.h"

namespace firsthand::test {
namespace {

class Weapons : public Sandbox {
protected:
    std::unique_ptr<firsthand::Run> open_game(const std::string& player, const std::string& blocks = "",
                                              const std::string& input = "") {
        write("game/game.toml", "start = 'a.scene'\n[player]\n" + player);
        write("game/a.scene", "Player 0 0 0\n" + floor_block + blocks);
        auto game = open("game", input);
        EXPECT_THAT(problems.errors, IsEmpty());
        return game;
    }
};

TEST_F(Weapons, MistakesInTheirFilesNameTheLine) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"[moves.a]\ndamge = 3", "w.toml:2: error: unknown setting 'damge'; did you mean 'damage'?"},
        {"[moves.a]\nstartup = -1", "w.toml:2: error: startup takes a number from 0 to 60"},
        {"[moves.a]\nfrom = [1, 2, 3]", "w.toml:2: error: from takes a list of 2 numbers"},
        {"\n[moves.a]\nnext = 'b'", "w.toml:2: error: there is no move 'b'"},
        {"[moves.a]\naction = 'primry'", "w.toml:1: error: unknown action 'primry'; did you mean 'primary'?"},
        {"[moves.a]\nprojectile = 'door'", "w.toml:1: error: the first block of 'door' must be a Projectile"},
        {"[moves.a]\nsound = 'no.ogg'", "w.toml:1: warning: "},
        {"[poses]\nidel = {}", "w.toml:2: warning: nothing uses the pose 'idel'; did you mean 'idle'?"},
        {"[moves.a]\naction = 'use'\n[moves.b]\naction = 'use'", "w.toml:3: warning: use starts 'a' already"},
        {"[moves.a]\nprojectile = 'bolt'\ndamage = 1", "w.toml:1: warning: damage does nothing here"},
        {"magazine = ", "w.toml:1: error: "},
    };
    for (const auto& [text, message] : cases) {
        write("w.toml", text);
        EXPECT_THAT(run({"check", write("a.scene", "Character\nWeapon w.toml\n" + floor_block)}).out,
                    HasSubstr(message));
    }
}

TEST_F(Weapons, AnEnemysMisspeltAttackIsAnErrorOnItsOwnLine) {
    EXPECT_THAT(run({"check", write("a.scene", floor_block + "Entity enemy\nAttacks chop + slsh")}).out,
                HasSubstr("a.scene:4: error: Attacks names 'slsh'"));
}

TEST_F(Weapons, WritingPosesChangesOnlyTheirValues) {
    const Path file =
        write("w.toml",
              "\xEF\xBB\xBF# Épée\r\n[poses]\r\n\"idle\" = { offset = [1,2,3], scale = 2 }  # é\r\ndash = {}\r\n"
              "[poses.aim]\r\noffset = [0.50, 0, 0]\r\nscale = 3 # Big.");
    ASSERT_TRUE(write_poses(
        file,
        {{"idle", {{0.25, 2, 3}, {0, 90, 0}, 1.5}}, {"aim", {{0.5, 0, 0}, {1, 0, 0}, 4}}, {"dash", {.scale = 2}}}));
    EXPECT_EQ(
        *read_file(file),
        "\xEF\xBB\xBF# Épée\r\n[poses]\r\n\"idle\" = { rotation = [0, 90, 0], offset = [0.25, 2, 3], scale = 1.5 }  # "
        "é\r\n"
        "dash = { scale = 2 }\r\n[poses.aim]\r\nrotation = [1, 0, 0]\r\noffset = [0.50, 0, 0]\r\nscale = 4 # Big.");
    write("w.toml", "[poses]\nidle.scale = 2");
    const Status refused = write_poses(file, {{"aim", {.scale = 3}}});
    EXPECT_THAT(refused.problem(), Says("it no longer has the pose 'aim'"));
    EXPECT_EQ(*read_file(file), "[poses]\nidle.scale = 2");
}

TEST_F(Weapons, ANewOneIsOnlyFilesAndItsEditsShowAtOnce) {
    write("game/prefabs/stick.scene", "Box\nWeapon stick.toml\nScript kit/scripts/weapon.lua");
    const auto moves = [](int damage) { return fmt::format("[moves.poke]\naction = 'primary'\ndamage = {}", damage); };
    write("game/stick.toml", moves(1));
    const auto game = open_game("items = ['stick']", "Character\nName foe\nHealth 50\nPosition 0 0 -1.5",
                                "0 tap primary\n60 tap primary");
    for (int tick = 0; tick < 120; ++tick) {
        if (tick == 50) game->simulation.reload(std::array{real_path(write("game/stick.toml", moves(10)))});
        game->simulation.tick(game->scripted_command());
    }
    const Entities& entities = game->simulation.level().entities;
    EXPECT_EQ(entities.find<Health>(entities.named("foe"))->health, 39);
}

TEST_F(Weapons, AVirtualGamepadPlaysEveryMove) {
    const auto game = open_game("items = ['sword']", "Character\nName foe\nHealth 500\nMass 1e6\nPosition 2.2 0 -4");
    Controls controls(default_bindings(game->simulation.game(), problems));
    controls.set_mode(Controls::Mode::play);
    VirtualPad pad;
    Session session(*game, {});
    std::string done;
    session.after_tick([&] {
        for (const Event& event : game->simulation.events())
            done += event.type == "move" ? std::string(event.details["move"].text()) + ' ' : event.type + ' ';
        controls.rumble(game->simulation.show().rumble);
    });
    const auto wait = [&](int frames) {
        for (int frame = 0; frame < frames; ++frame) session.advance(1.0 / 60, controls.poll(1.0 / 60));
    };
    const auto tap = [&](SDL_GameControllerButton button, int frames) {
        pad.button(button, true);
        wait(1);
        pad.button(button, false);
        wait(frames);
    };
    wait(1);
    pad.tilt(SDL_CONTROLLER_AXIS_RIGHTX, {1, 0});
    wait(8);
    pad.tilt(SDL_CONTROLLER_AXIS_RIGHTX, {0, 0});
    tap(SDL_CONTROLLER_BUTTON_B, 20);
    tap(SDL_CONTROLLER_BUTTON_X, 70);
    tap(SDL_CONTROLLER_BUTTON_Y, 90);
    tap(SDL_CONTROLLER_BUTTON_LEFTSHOULDER, 40);
    pad.tilt(SDL_CONTROLLER_AXIS_LEFTX, {0, -1});
    tap(SDL_CONTROLLER_BUTTON_LEFTSTICK, 20);
    EXPECT_NEAR(glm::length(game->simulation.player().mover.velocity), 8, 1e-3);
    tap(SDL_CONTROLLER_BUTTON_A, 5);
    EXPECT_THAT(done, testing::EndsWith("dash slash hit damage heavy hit damage stagger parry jump "));
    EXPECT_EQ(pad.hardest_rumble, UINT16_MAX);
}

TEST_F(Weapons, TheViewTiltsOnAWallWidensAtSpeedAndDipsOnLanding) {
    const auto game = open_game("wall_run = true", box_block({-1, 5, 0}, {1, 10, 80}));
    Session session(*game, {});
    session.set_comfort({.head_bob = 0.5});
    Actions jump;
    jump.set(Action::jump, true);
    session.advance(0.3, {.move = {0, 1}, .turn = {15, 0}});
    EXPECT_EQ(session.camera().fov, 70);
    session.advance(0.5, {.move = {0, 1}, .pressed = jump});
    EXPECT_NEAR((session.camera().orientation * dvec3(0, 1, 0)).x, 0.19, 0.02) << "away from the wall";
    EXPECT_NEAR(session.camera().fov, 76, 1);
    double lowest = infinity;
    for (int frame = 0; frame < 150; ++frame) {
        session.advance(1.0 / 60, {});
        lowest = std::min(lowest, session.camera().position.y);
    }
    EXPECT_THAT(lowest, testing::AllOf(testing::Lt(1.61), testing::Gt(1.4)));
    EXPECT_NEAR(session.camera().position.y, 1.65, 1e-3);
    EXPECT_EQ(session.camera().fov, 70);
}

TEST_F(Weapons, ANavmeshIsCachedAndADamagedTileIsBuiltAgain) {
    const auto walk = [&] {
        write("go.lua", "return {start = function(self) self:walk_to(player) end}");
        const std::string scene = "Player 0 0 0\nCharacter\nName c\nScript go.lua\nPosition 0 0 -9\n" +
                                  box_block({0, -0.5, 0}, {30, 1, 30}) + box_block({0, 1, -5}, {8, 2, 1});
        const std::string trace = run({"simulate", write("a.scene", scene), "--ticks", "200"}).out;
        return trace.substr(trace.rfind("\"hash\""));
    };
    const std::string cold = walk();
    std::vector<Path> tiles = files_under(path("cache/firsthand/navigation"), "");
    ASSERT_THAT(tiles, testing::Not(IsEmpty()));
    const std::uint64_t stamp = file_stamp(tiles.back());
    EXPECT_EQ(walk(), cold);
    EXPECT_EQ(file_stamp(tiles.back()), stamp);
    for (const Path& tile : tiles) write(tile, "damaged");
    EXPECT_EQ(walk(), cold);
}

}  // namespace
}  // namespace firsthand::test
