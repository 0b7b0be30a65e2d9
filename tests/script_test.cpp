#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/stopwatch.h"
#include "support/sandbox.h"

namespace firsthand::test {
namespace {

using testing::AllOf;

class Scripts : public Sandbox {
protected:
    Scripts() {
        write("game/game.toml", "start = 'a.scene'");
        write("game/a.scene", floor_block +
                                  "Player 0 0 0\nBox\nName thing\nPosition 3 1 0\nScript scripts/a.lua\nPoint\nName "
                                  "other\nScript scripts/b.lua");
        write("game/scripts/b.lua",
              "return {update = function(self) self.position = self.position + vec(1, 0, 0) end}");
    }

    // The body of `update` starts on line 3.
    Outcome run_update(const std::string& body, const Arguments& more = {}) {
        write("game/scripts/a.lua", "local A = {}\nfunction A:update(dt)\n" + body + "\nend\nreturn A\n");
        Arguments arguments{"simulate", "game", "--ticks", "5"};
        arguments.insert(arguments.end(), more.begin(), more.end());
        return run(arguments);
    }

    static nlohmann::json last_line(const Outcome& outcome) {
        return nlohmann::json::parse(outcome.out.substr(outcome.out.rfind('\n', outcome.out.size() - 2) + 1));
    }

    void expect_stopped(const std::string& body, const std::string& message) {
        SCOPED_TRACE(body);
        const Outcome outcome = run_update(body);
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, AllOf(testing::StartsWith("game/scripts/a.lua:3: error: "), HasSubstr(message)));
        EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << outcome.err;
        EXPECT_EQ(last_line(outcome)["entities"]["other"]["position"][0], 5);  // The game has gone on.
    }
};

TEST_F(Scripts, AMistakeNamesItsLineOnceAndTheGameGoesOn) {
    expect_stopped("self.state.a.b = 1", "attempt to index a nil value (field 'a')");
    expect_stopped("error('tick ' .. game.seconds)", "tick 0.01");
    expect_stopped("error({})", "not text");
    expect_stopped("space.ray(1)", "bad argument #1 to 'ray' (vec expected");
    expect_stopped("table.sort({1, 'a'})", "attempt to compare");
    expect_stopped("local function f() return 1 + f() end f()", "stack overflow");
}

TEST_F(Scripts, ABrokenFileNamesItsLineHoweverLongItsPath) {
    const std::string folder = "game/" + std::string(80, 'x') + "/";
    write("game/a.scene", floor_block + "Script " + folder.substr(5) + "a.lua");
    for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
             {"\xEF\xBB\xBFlocal A = {}\r\nlocal = 1", ":2: error: <name> expected near '='"},
             {"\nlevel.find('a')", ":2: error: the game cannot be touched at the top level"},
             {"local A = {}", ": error: a script must end by returning its table"},
             {"return {\nproperties = {\nspeed = {typ = 'number'}}}",
              ":3: error: the property 'speed': unknown key 'typ'; did you mean 'type'?"},
             {"return {\ndestroy = function() end}", ":2: error: every entity has 'destroy' already"},
             {"\n\nrequire('none')", ":3: error: cannot find the script 'none.lua'"},
             {"\x1bLuaT", ": error: this is compiled Lua"}}) {
        write(folder + "a.lua", text);
        const Outcome outcome = run({"simulate", "game", "--ticks", "2"});
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, HasSubstr(folder + "a.lua" + message));
        EXPECT_THAT(run({"check", "game"}).out, HasSubstr(folder + "a.lua" + message));
    }
}

TEST_F(Scripts, ALoopWithNoEndIsStoppedHoweverItIsWritten) {
    for (const char* body :
         {"while true do end", "while true do pcall(function() while true do end end) end",
          "xpcall(error, function() while true do end end)",
          "local x <close> = setmetatable({}, {__close = function() while true do end end})",
          "(''):rep(math.maxinteger)", "table.move({}, 1, math.maxinteger - 1, 2)",
          "local t = {} for i = 60, 0, -1 do t[1 << i] = 1 end while true do table.insert(t, 1, 1) end",
          "('a'):rep(5000):find('.-.-.-.-.-b')",
          "for _ in ('a'):rep(60):gmatch(('a?'):rep(60) .. ('a'):rep(60) .. 'b') do end",
          "while true do space.ray(self, vec(0, -1, 0), 9) end"}) {
        expect_stopped(std::string(";") + body, "ran too long");
    }
}

TEST_F(Scripts, AGreedForMemoryIsStopped) {
    for (const char* body :
         {"local t = {} while true do t[#t + 1] = ('x'):rep(1 << 20) end", "local s = 'x' while true do s = s .. s end",
          "local s = ('x'):rep(1 << 30)", "local t = self.state while true do t[#t + 1] = ('x'):rep(1 << 20) end"}) {
        expect_stopped(body, "more than 256 MB");
    }
}

TEST_F(Scripts, EventsThatCauseThemselvesAreStopped) {
    write("game/scripts/a.lua",
          "return {start = function(self) self:emit('echo') end, on_echo = function(self) self:emit('echo') end}");
    const Outcome outcome = run({"simulate", "game", "--ticks", "2", "--trace", "trace.jsonl"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("the event 'echo' keeps causing itself"));
}

TEST_F(Scripts, HaveNoWayToFilesProgramsOrBytecode) {
    const Outcome outcome = run_update(
        "for _, name in ipairs{'io', 'os', 'debug', 'package', 'load', 'loadfile', 'dofile', 'collectgarbage', "
        "'coroutine'} do "
        "assert(_G[name] == nil, name) end assert(not string.dump and not pcall(setmetatable, {}, {__gc = print}))");
    EXPECT_EQ(outcome.err, "");
    EXPECT_EQ(outcome.status, 0);
}

TEST_F(Scripts, CannotNameAFileOutsideTheGameOrOutsideALooseScenesFolders) {
    for (const char* name : {"secret.lua", "secret.png", "secret.wav", "secret.html", "secret.scene"})
        write(name, "return {}");
    std::filesystem::create_directory_symlink(path(""), path("game/link"));
    for (const std::string& prefix : {std::string("../"), std::string("link/"), path("").string()}) {
        for (const char* call :
             {"self.texture0 = '{}secret.png'", "self.script = '{}secret.lua'", "sound.play('{}secret.wav')",
              "ui.open('{}secret.html')", "level.load('{}secret.scene')", "require('{}secret')"}) {
            expect_stopped(fmt::format(fmt::runtime(call), prefix), "is outside the game's folder");
        }
    }
    write("loose/levels/a.scene", "Box\nScript a.lua");
    write("loose/a.lua", "return {start = function(self) self.texture0 = '../../secret.png' end}");
    EXPECT_THAT(run({"simulate", "loose/levels/a.scene", "--ticks", "1"}).err,
                HasSubstr("a.lua:1: error: the texture '../../secret.png' is outside"));
}

TEST_F(Scripts, GiveOneHashForOneSeedOnAnyThreadCount) {
    const std::string body =
        "local all = {} for i = 1, 200 do all['k' .. math.random(1000)] = i all[{}] = i end\n"
        "for key, i in pairs(all) do self.state.sum = ((self.state.sum or 0) * 31 + i) % 1000003 end\n"
        "level.spawn('Box', {mass = 3, position = vec(math.random(), 3, 0), spin = vec(90, 0, 40)})";
    const auto hash = [&](const Arguments& more) { return last_line(run_update(body, more))["hash"]; };
    EXPECT_EQ(hash({"--threads", "1", "--ticks", "90"}), hash({"--threads", "8", "--ticks", "90"}));
    EXPECT_NE(hash({}), hash({"--seed", "1"}));
    EXPECT_NE(last_line(run_update("self.state.a = {b = 1}"))["hash"],
              last_line(run_update("self.state.a = {b = 2}"))["hash"]);
}

TEST_F(Scripts, CheckVerifiesPropertiesSignalsAndEveryLevelInOneRun) {
    write("game/scripts/a.lua", "return {}");
    write("game/unused.lua", "if");
    write(
        "game/later.scene",
        "Entity door\nName gate\nSeconds fast\nLockd on\n"  // 1 to 4
        "Entity button\nSignal presed gate open\nSignal pressed gat open\nSignal pressed gate opn\nSignal pressed\n"  // 5 to 9
        "Entity lift\nMode never\nEntity objective\nEntity exit\nLevel none.scene\nEntity dor\n");
    const Outcome outcome = run({"check", "game"});
    EXPECT_EQ(outcome.status, 1);
    for (const char* line :
         {":3: error: Seconds: 'fast' is not a number", ":4: error: unknown keyword 'Lockd'; did you mean 'Locked'?",
          ":6: error: this entity has no event 'presed'; did you mean 'pressed'?",
          ":7: error: no entity has the name 'gat'; did you mean 'gate'?",
          ":8: error: 'gate' has no action 'opn'; did you mean 'open'?", ":9: error: Signal takes an event",
          ":11: error: Mode cannot be 'never'", ":12: error: Entity objective needs a line that sets its Text",
          ":14: error: cannot find the file 'none.scene'", ":15: error: unknown prefab 'dor'; did you mean 'door'?"}) {
        EXPECT_THAT(outcome.out, HasSubstr(std::string("game/later.scene") + line));
    }
    EXPECT_THAT(outcome.out, HasSubstr("game/unused.lua:1: error:"));
}

TEST_F(Scripts, ABeginnersSlipsAreNamed) {
    expect_stopped("level:find('x')", "write it with a dot: level.find(...)");
    expect_stopped("player.hurt(10)", "write it with a colon: entity:hurt(...)");
    expect_stopped("level.all('dor')", "did you mean 'door'?");
    expect_stopped("require('kit/scripts/bot').wait('a')", "(in kit/scripts/bot.lua:");
    EXPECT_THAT(run_update("sound.play('no.ogg')").err, HasSubstr("a.lua:3: warning: cannot find the sound"));
    write("game/game.lua", "return {}");
    write("game/prefabs/lift.scene", "Box");
    write("game/ui/a.html", "<p data-iff='a'>{{ game.state.n }}</p>\n<style>// mine\np { color: red }</style>");
    write("game/scripts/a.lua",
          "local A = {}\nfunction A:Update() end\nfunction A:on_entr() end\nfunction start() end\nfunction "
          "A:on_enter() end\nreturn A");
    write("game/b.scene",
          "Box\nFootsteps snow\nVelocity 1 0 0\nSignal enter player kill\nEntity exit\nLevel a.scene\nEntry nowhere\n"
          "Entity exit\nLevel game.toml\nEntity ladder\nSize 1 1 1\nBox\ndoor");
    const std::string found = run({"check", "game/scripts/a.lua"}).out;
    for (const char* line :
         {"a.lua:2: warning: the engine never calls 'Update'; did you mean 'update'?",
          "a.lua:3: warning: the engine never calls 'on_entr'", "a.lua:4: warning: start is not in the table",
          "lift.scene:1: error: kit/prefabs/lift.lua needs its prefab to have a block with: Name deck",
          "\ngame/ui/a.html:1: warning: 'data-iff' is ignored", "a.html:1: warning: a page cannot see",
          "a.html:2: error: CSS has no //", "a.scene:5: warning: scripts/a.lua has on_enter, but",
          "game.toml: warning: game.lua is not", "b.scene:1: warning: there are no footsteps called 'snow'",
          "b.scene:1: warning: Velocity", "b.scene:4: error: only a Trigger",
          "b.scene:7: error: no entity in a.scene has the name 'nowhere'",
          "b.scene:9: error: Level takes a .scene file", "b.scene:11: error: this prefab has no 'Size'",
          "b.scene:13: error: 'door' is a prefab; write: Entity door"}) {
        EXPECT_THAT(found, HasSubstr(line));
    }
}

TEST_F(Scripts, APrefabNestsOthersAndWiresItsOwnParts) {
    write("game/prefabs/gate.scene",
          "Point\nEntity button\nName b\nPosition 0 1.65 -1\nSignal pressed lamp disable\nLight\nName lamp");
    write("game/prefabs/loop.scene", "Point\nEntity loop");
    write("game/a.scene", floor_block + "Player 0 0 0\nEntity gate\nName near\nEntity gate\nName far\nPosition 9 0 0");
    open("game");
    EXPECT_THAT(problems.errors, ElementsAre(Says("loop.scene:2: the prefab 'loop' contains itself")));
    std::filesystem::remove(path("game/prefabs/loop.scene"));
    const auto game = open("game", "1 tap use");
    for (int tick = 0; tick < 3; ++tick) game->simulation.tick(game->scripted_command());
    EXPECT_EQ(
        game->simulation.console("level.find('near'):part('lamp').enabled, level.find('far'):part('lamp').enabled"),
        "false\ttrue");
}

class Games : public Sandbox {
protected:
    static Path source(const Path& name) { return real_path(kit_folder()).parent_path() / name; }

    void expect_passes(const Path& game) {
        const Outcome checked = run({"check", game, "--strict"});
        EXPECT_EQ(checked.status, 0) << checked.out;
        const Outcome tested = run({"test", game});
        EXPECT_EQ(tested.status, 0) << tested.out;
        EXPECT_EQ(tested.err, "");
    }
};

TEST_F(Games, TheKitAndTheApiPassTheirLuaTests) {
    expect_passes(source("tests/game"));
}

TEST_F(Games, EverySamplePassesItsLuaTests) {
    int count = 0;
    for (const auto& sample : std::filesystem::directory_iterator(source("games"))) {
        expect_passes(sample.path());
        ++count;
    }
    EXPECT_GT(count, 0);
}

TEST_F(Games, NewMakesAGameThatPassesAndNeverOverwrites) {
    EXPECT_EQ(run({"new", "my \"game\""}).status, 0);
    expect_passes("my \"game\"");
    EXPECT_EQ(open_game(path("my \"game\""), problems).name, "my \"game\"");
    write("mine/notes.txt", "");
    EXPECT_THAT(run({"new", "mine"}).err, HasSubstr("exists already"));
    EXPECT_THAT(run({"new", "other", "--from", "cotage"}).err, HasSubstr("did you mean 'cottage'?"));
    EXPECT_EQ(run({"new", "other", "--from", "cottage"}).status, 0);
    EXPECT_EQ(run({"check", "other", "--strict"}).status, 0);
}

TEST_F(Games, AFailedTestNamesItsLineAndARecordedOneReplays) {
    ASSERT_EQ(run({"new", "g"}).status, 0);
    write(
        "g/tests/more.lua",
        "return {\nwrong = function()\ntest.equal(player.health, 5) end,\nendless = function() while true do end end}");
    const Outcome outcome = run({"test", "g"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("g/tests/more.lua:3: error: expected 5, but got 100"),
                                   HasSubstr("more.lua:4: error: the script ran too long")));
    EXPECT_THAT(outcome.out, HasSubstr("2 passed, 2 failed"));
    ASSERT_EQ(run({"test", "g", "--only", "gem", "--record", "win.txt"}).status, 0);
    EXPECT_THAT(run({"simulate", "g", "--input", "win.txt", "--ticks", "400"}).out, HasSubstr(R"({"type":"win"})"));
}

TEST_F(Scripts, TheTraceHasEachStateAndItsTime) {
    write("game/scripts/a.lua",
          "return {first_state = 'a', states = {b = {}, a = {update = function(self) self:change_state('b') end}}}");
    const nlohmann::json thing = last_line(run({"simulate", "game", "--ticks", "31"}))["entities"]["thing"];
    EXPECT_EQ(thing["state"], "b");
    EXPECT_EQ(thing["time_in_state"], 0.5);
}

TEST_F(Scripts, MistakesInStatesNameTheirLine) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"states = {idle = {}}", "2: error: a script with states says where to begin, as in: first_state = \"idle\""},
        {"states = {idle = {}},\nfirst_state = 'idel'", "3: error: there is no state 'idel'; did you mean 'idle'?"},
        {"states = {'idle'}", "2: error: each state is a named table"},
        {"first_state = 'a', states = {a = {\nupdte = function() end}}", "3: warning: the engine never calls 'updte'"},
        {"first_state = 'a', states = {b = {}, a = {enter = function(self) self:change_state('b') end,\nexit = "
         "function(self) self:change_state('a') end}}",
         "3: error: a state's exit cannot change the state"},
        {"first_state = 'a', states = {a = {enter = function(self) self:change_state('b') end}, b = {enter = "
         "function(self) self:change_state('a') end}}",
         "2: error: states such as"},
    };
    for (const auto& [text, message] : cases) {
        write("game/scripts/a.lua", "return {\n" + text + "}");
        EXPECT_THAT(run({"simulate", "game", "--ticks", "2"}).err, HasSubstr("game/scripts/a.lua:" + message));
    }
}

}  // namespace
}  // namespace firsthand::test
