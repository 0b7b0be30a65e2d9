#include <sqlite3.h>

#include <csignal>
#include <thread>

#include "core/random.h"
#include "gameplay/save_folder.h"
#include "support/sandbox.h"
#include "world/value_bytes.h"

namespace firsthand::test {
namespace {

class Saves : public Sandbox {
protected:
    Saves() {
        write("game/game.toml", "start = 'a.scene'");
        write("game/a.scene", scene);
        write("game/a.lua", R"(return {update = function(self)
            self.state.ticks = (self.state.ticks or 0) + 1
            self.position = self.position + vec(math.random(), 0, 0)
            if self.state.ticks % 20 == 0 then level.spawn("Light", {lifetime = 0.9, parent = self}) end
        end})");
    }

    Outcome simulate(int ticks, const Arguments& more) {
        Arguments arguments{"simulate", "game", "--ticks", std::to_string(ticks)};
        arguments.insert(arguments.end(), more.begin(), more.end());
        return run(arguments);
    }

    static std::string last_hash(const Outcome& outcome) {
        return outcome.out.substr(outcome.out.rfind("\"hash\""), 25);
    }

    const std::string scene = floor_block +
                              "Player 0 0 0\nEntity lift\nMode loop\nStay 0.2\nEntity pickup\nItem a\nPosition 0 1 0\n"
                              "Point\nName walker\nScript a.lua\n";
};

TEST_F(Saves, ALoadedGameGoesOnExactlyAsTheSavedOneWouldHave) {
    ASSERT_EQ(simulate(70, {"--save", "a.save", "--seed", "5"}).status, 0);
    const std::string before = *read_file(path("a.save"));
    EXPECT_EQ(last_hash(simulate(130, {"--load", "a.save"})), last_hash(simulate(200, {"--seed", "5"})));
    EXPECT_EQ(*read_file(path("a.save")), before);
    EXPECT_EQ(simulate(1, {"--load", "a.save", "--save", "a.save"}).status, 2);
}

TEST_F(Saves, OpenInAGameThatHasBeenMovedAndEdited) {
    ASSERT_EQ(simulate(30, {"--save", "a.save"}).status, 0);
    std::filesystem::rename(path("game"), path("moved"));
    write("moved/a.scene", "Box\nName new\nPosition 9 9 9\n" + scene + "Scale 2 2 2\n");
    const auto game = open("moved");
    ASSERT_TRUE(game->simulation.load(path("a.save")));
    EXPECT_EQ(game->simulation.console(
                  "level.find('walker').state.ticks, level.find('walker').scale.x, level.find('new').position.x, "
                  "#level.all('pickup'), player:count('a')"),
              "30\t2.0\t9.0\t0\t1");
}

TEST_F(Saves, WhatTheAuthorHasMovedOrChangedSinceFollowsTheScene) {
    const auto level = [](const std::string& x, const std::string& height, const std::string& pickups) {
        return floor_block + "Player 0 0 0\nEntity door\nName door\nLocked on\nSeconds " + height + "\nPosition " + x +
               " 1 -4\n" + "Box\nName crate\nMass 5\nPosition " + x +
               " 0.5 4\nEntity ladder\nName ladder\nPosition 9 0 9\nHeight " + height + '\n' + pickups;
    };
    write("game/a.scene",
          level("0", "1", "Entity pickup\nItem a\nPosition 0 1 0\nEntity pickup\nItem b\nPosition 5 1 0"));
    auto game = open("game");
    game->simulation.console("level.find('door'):unlock() level.find('door'):open()");
    for (int tick = 0; tick < 90; ++tick) game->simulation.tick({});
    ASSERT_TRUE(game->simulation.save(path("a.save")));
    write("game/a.scene", level("10", "2", "Entity pickup\nItem b\nPosition 6 1 0"));
    game = open("game");
    ASSERT_TRUE(game->simulation.load(path("a.save")));
    for (int tick = 0; tick < 130; ++tick) game->simulation.tick({});
    EXPECT_EQ(
        game->simulation.console(
            "local door = level.find('door') return door:to_world(vec(-0.5, 0, 0)), door.rotation.y, door.locked, "
            "math.floor(level.find('crate').position.x + 0.5), level.find('ladder'):part('reach').size.y, "
            "#level.all('pickup')"),
        "vec(9.5, 1, -4)\t100.0\tfalse\t10\t2.0\t1");
}

TEST_F(Saves, LoadingRunsNoStartAndSavingReplacesNoOtherKindOfFile) {
    write("game/a.lua", "return {start = function() print('started') end}");
    EXPECT_EQ(simulate(1, {"--save", "a.save"}).err, "started\n");
    EXPECT_EQ(simulate(1, {"--load", "a.save"}).err, "");
    EXPECT_THAT(simulate(1, {"--save", "game/a.lua"}).err, HasSubstr("this is not a save"));
}

TEST_F(Saves, StateThatCannotBeSavedIsAnErrorThatNamesItsKey) {
    ASSERT_EQ(simulate(1, {"--save", "a.save"}).status, 0);
    const std::string before = *read_file(path("a.save"));
    for (const auto& [line, message] : std::vector<std::pair<std::string, std::string>>{
             {"self.state.a = {{}, {call = print}}",
              "a.lua: error: cannot save 'walker': self.state.a[2].call is a function"},
             {"game.state.me = game.state", "game.state.me is a table that contains itself"},
             {"self.state.o = setmetatable({}, {})", "self.state.o is a table with a metatable"}}) {
        write("game/a.lua", "return {start = function(self) " + line + " end}");
        const Outcome outcome = simulate(1, {"--save", "a.save"});
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, HasSubstr(message));
    }
    EXPECT_EQ(*read_file(path("a.save")), before);
}

TEST_F(Saves, OneFromANewerVersionIsRefusedAndLeftAsItIs) {
    ASSERT_EQ(simulate(1, {"--save", "a.save"}).status, 0);
    sqlite3* database = nullptr;
    sqlite3_open(path("a.save").c_str(), &database);
    EXPECT_EQ(sqlite3_exec(database, "PRAGMA user_version = 2", nullptr, nullptr, nullptr), SQLITE_OK);
    sqlite3_close(database);
    const std::string before = *read_file(path("a.save"));
    for (const char* option : {"--load", "--save"}) {
        const Outcome outcome = simulate(1, {option, "a.save"});
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, HasSubstr("a.save: error: this save is from a newer version"));
    }
    EXPECT_EQ(*read_file(path("a.save")), before);
}

TEST_F(Saves, ADamagedOneNeverLoadsWronglyAndIsKeptWhenItsSlotIsUsedAgain) {
    const auto game = open("game");
    Simulation& simulation = game->simulation;
    for (int tick = 0; tick < 30; ++tick) simulation.tick({});
    ASSERT_TRUE(simulation.save(path("a.save")));
    const std::string whole = *read_file(path("a.save"));
    const std::uint64_t hash = simulation.hash();
    Random random;
    int refused = 0;
    for (int trial = 0; trial < 300; ++trial) {
        std::string bytes = trial % 10 == 0 ? whole.substr(0, random.next() % whole.size()) : whole;
        bytes[random.next() % bytes.size()] ^= 0x41;
        refused += simulation.load(write("b.save", bytes)) ? 0 : 1;
        ASSERT_EQ(simulation.hash(), hash);
    }
    EXPECT_GT(refused, 30);
    ASSERT_TRUE(simulation.save(write("slots/1.save", "not a save")));
    EXPECT_EQ(*read_file(files_under(path("slots"), ".kept").at(0)), "not a save");
}

TEST_F(Saves, AKillAtAnyMomentLeavesTheOldOneOrTheNewWhole) {
    write("game/a.lua", "return {start = function(self) for i = 1, 200 do self.state[i] = ('x'):rep(20000) end end}");
    const Stopwatch stopwatch;
    ASSERT_EQ(simulate(0, {"--save", "a.save"}).status, 0);
    const double whole_run = stopwatch.seconds();
    const auto game = open("game");
    for (int trial = 0; trial < 25; ++trial) {
        Process process({program_folder() / "firsthand", "simulate", "game", "--ticks", "0", "--save", "a.save"},
                        variables(), path(""));
        std::this_thread::sleep_for(std::chrono::duration<double>(whole_run * (0.4 + trial / 25.0)));
        process.signal(SIGKILL);
        process.wait();
        ASSERT_TRUE(game->simulation.load(path("a.save")));
        ASSERT_EQ(game->simulation.console("#level.find('walker').state"), "200");
    }
}

TEST_F(Saves, NoNameLeadsOutOfTheGamesOwnFolder) {
    setenv("XDG_DATA_HOME", path("data").c_str(), 1);
    const Game game = open_game(write("game/game.toml", "name = '../..'\nstart = 'a.scene'"), problems);
    EXPECT_EQ(save_path(game, "../x"), path("data/firsthand/games/%2e%2e%2f%2e%2e/saves/%2e%2e%2fx.save"));
}

Value random_value(Random& random, int depth) {
    switch (random.next() % (depth > 0 ? 7 : 6)) {
        case 0: return random.chance(0.5);
        case 1: return static_cast<std::int64_t>(random.next());
        case 2: return random.between(-1e300, 1e300);
        case 3: return std::string(bytes_of(random.next()).substr(0, random.next() % 9));
        case 4: return dvec3(random.direction());
        case 5: return EntityId{0, static_cast<std::uint32_t>(random.next() | 1)};
        default: break;
    }
    Value table = Value::table();
    for (auto count = random.next() % 6; count > 0; --count) {
        const Value key = random_value(random, 0);
        if (key.as<dvec3>() == nullptr) table.set(key, random_value(random, depth - 1));
    }
    return table;
}

TEST(Values, ComeBackFromBytesExactly) {
    Random random;
    for (int trial = 0; trial < 2000; ++trial) {
        const Value value = random_value(random, 4);
        ASSERT_TRUE(decode_value(encode_value(value)) == value) << to_json(value);
    }
}

}  // namespace
}  // namespace firsthand::test
