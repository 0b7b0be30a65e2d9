// A game's own tests run in the game's Lua state, so they have the whole API, and `test` besides.
#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "gameplay/levels.h"
#include "gameplay/tick.h"
#include "gameplay/world.h"
#include "script/input.h"
#include "script/runner.h"
#include "script/scripts.h"
#include "world/input_file.h"
#include "world/value_bytes.h"

namespace firsthand {

struct TestDriver {
    Simulation& simulation;
    const Path& file;
    InputRecorder recorder{simulation.game().action_names};
    TestResult result;
    Command next;  // Its aim is the player's, unless `aim` is set.
    std::optional<Aim> aim;
    Actions tapped;
    Events events;
    std::size_t events_seen = 0;  // Of the world's.
    bool busy = false;            // The game's own scripts are running.

    void collect() {
        const Events& recent = simulation.events();
        events.insert(events.end(), recent.begin() + static_cast<std::ptrdiff_t>(events_seen), recent.end());
        events_seen = recent.size();
    }

    void tick() {
        Command command = next;
        command.aim = std::exchange(aim, std::nullopt).value_or(simulation.player().aim);
        command.held = command.held | std::exchange(tapped, {});
        next = {next.move, {}, next.held};
        result.input += recorder.lines_for(result.ticks++, command, simulation.player().aim);
        collect();
        events_seen -= simulation.world().old_events;
        simulation.tick(command);
    }
};

namespace {

TestDriver& driver(lua_State* lua) {
    TestDriver* test = Machine::of(lua).test;
    if (test == nullptr || test->busy) raise(lua, "only a test's own function can drive the game");
    return *test;
}

// Any mistake in the game's scripts fails the test.
int drive(lua_State* lua, FunctionRef<Status(TestDriver&, World&)> work) {
    TestDriver& test = driver(lua);
    test.busy = true;
    const Status done = work(test, world_of(lua));
    test.busy = false;
    Machine::of(lua).restart_allowance();
    if (!test.simulation.errors().empty()) test.result.failure = test.simulation.errors()[0];
    if (test.result.failure) raise(lua, "the game has made a mistake");
    require(lua, done);
    return 0;
}

int start(lua_State* lua, const Path& level, const std::optional<std::string>& text) {
    return drive(lua, [&](TestDriver& test, World& world) -> Status {
        Problems problems;
        test.events.clear();
        test.events_seen = 0;
        test.next = {};
        start_game(world, level, text, problems);
        if (problems.errors.empty()) return Done{};
        if (text) problems.errors[0].file = "the test's scene";
        return problems.errors[0];
    });
}

int load(lua_State* lua) {
    const Lookup lookup = world_of(lua).game.resolver.find_confined(check_text(lua, 1), driver(lua).file);
    if (!lookup) raise(lua, lookup.remark("level", check_text(lua, 1)));
    return start(lua, lookup.path.lexically_normal(), std::nullopt);
}

int step(lua_State* lua) {
    constexpr std::int64_t longest = std::int64_t{2} * 60 * 60 * ticks_per_second;
    const auto count = static_cast<std::int64_t>(lua_isnoneornil(lua, 1) ? 1 : check_number(lua, 1, 0));
    if (driver(lua).result.ticks + count > longest)
        raise(lua, "the test has run for two hours of game time; is it waiting for something that never comes?");
    return drive(lua, [&](TestDriver& test, World& world) {
        for (std::int64_t tick = 0; tick < count && world.errors.empty(); ++tick) test.tick();
        return Done{};
    });
}

int save_and_load(lua_State* lua) {
    return drive(lua, [](TestDriver& test, World& world) -> Status {
        const Result<Value> packed = pack_game(world);
        test.collect();
        if (packed) test.events_seen = 0;
        return packed ? unpack_game(world, decode_value(encode_value(*packed)).value_or(Value())) : packed.problem();
    });
}

int events(lua_State* lua) {
    driver(lua).collect();
    Value list = Value::table();
    for (const Event& event : driver(lua).events) {
        if (event.type == check_text(lua, 1)) list.append(event.details);
    }
    return push_value(lua, list);
}

template <bool Held>
int hold(lua_State* lua) {
    driver(lua).next.held.set(check_action(lua, 1), Held);
    return 0;
}

int tap(lua_State* lua) {
    driver(lua).tapped.set(check_action(lua, 1), true);
    lua_settop(lua, 0);
    lua_pushinteger(lua, 2);
    return step(lua);
}

[[noreturn]] void fail(lua_State* lua, const std::string& how) {
    const auto shown = [&](int index) {
        const Result<Value> value = to_value(lua, index, "");
        return !value                  ? luaL_typename(lua, index)
               : value->is_nil()       ? "nil"
               : value->text().empty() ? to_text(*value)
                                       : quote(value->text());
    };
    raise(lua, fmt::format("expected {}{}, but got {}", shown(2), how, shown(1)));
}

int equal(lua_State* lua) {
    lua_settop(lua, 2);
    const bool are_tables = lua_istable(lua, 1) && lua_istable(lua, 2);
    if (are_tables ? to_json(check_value(lua, 1)) != to_json(check_value(lua, 2))
                   : lua_compare(lua, 1, 2, LUA_OPEQ) == 0)
        fail(lua, "");
    return 0;
}

int near(lua_State* lua) {
    const double tolerance = lua_isnoneornil(lua, 3) ? 0.01 : check_number(lua, 3, 0);
    const double gap = lua_type(lua, 2) == LUA_TNUMBER ? std::abs(luaL_checknumber(lua, 1) - lua_tonumber(lua, 2))
                                                       : glm::distance(check_vector(lua, 1), check_vector(lua, 2));
    if (!(gap <= tolerance)) fail(lua, fmt::format(" to within {}", tolerance));
    return 0;
}

// By line, from the table on top of the stack.
std::vector<std::pair<int, std::string>> tests_in(lua_State* lua) {
    std::vector<std::pair<int, std::string>> tests;
    for (lua_pushnil(lua); lua_next(lua, -2) != 0;) {
        lua_Debug function;
        const bool is_test = lua_isfunction(lua, -1) && lua_type(lua, -2) == LUA_TSTRING;
        is_test ? static_cast<void>(lua_getinfo(lua, ">S", &function)) : lua_pop(lua, 1);
        if (is_test) tests.emplace_back(function.linedefined, check_text(lua, -1));
    }
    std::ranges::sort(tests);
    return tests;
}

}  // namespace

const Module& test_module() {
    static const Module module{
        .name = "test",
        .summary = "Only in `firsthand test`. Each test starts as a new game, and time passes only in `step`.",
        .functions =
            {
                {"load", "scene: string", "", "Starts a new game in this level.", load},
                {"scene", "text: string", "", "The same, from a scene's text.",
                 [](lua_State* lua) { return start(lua, driver(lua).file, std::string(check_text(lua, 1))); }},
                {"step", "ticks?: integer", "", "Runs the game for some ticks, or one.", step},
                {"move", "right: number, forward: number", "", "Holds until the next `move`.",
                 [](lua_State* lua) {
                     return (driver(lua).next.move = {check_number(lua, 1), check_number(lua, 2)}, 0);
                 }},
                {"look", "yaw: number, pitch: number", "", "Aims, from the next tick.",
                 [](lua_State* lua) {
                     return (driver(lua).aim = turned({check_number(lua, 1), check_number(lua, 2)}, {}), 0);
                 }},
                {"press", "action: string", "", "Holds an action.", hold<true>},
                {"release", "action: string", "", "Lets it go.", hold<false>},
                {"tap", "action: string", "", "Runs a tick with it held, and one without.", tap},
                {"select", "slot: integer", "", "Takes an inventory slot in hand, on the next tick.",
                 [](lua_State* lua) {
                     return (driver(lua).next.select = static_cast<int>(check_number(lua, 1, 1)), 0);
                 }},
                {"ui", "id: string, value?: string", "", "Chooses an element of a page, on the next tick.",
                 [](lua_State* lua) {
                     return (
                         driver(lua).next.ui.push_back({std::string(check_text(lua, 1)), to_text(check_value(lua, 2))}),
                         0);
                 }},
                {"events", "type: string", "table[]", "The trace's events of this type so far.", events},
                {"save_and_load", "", "", "Saves the game and loads it again, with no file.", save_and_load},
                {"equal", "actual: any, expected: any", "",
                 "Fails unless they are equal. Tables are compared by what they hold.", equal},
                {"near", "actual: number|vec, expected: number|vec, tolerance?: number", "",
                 "Fails unless they are within the tolerance, or 0.01.", near},
            },
    };
    return module;
}

void run_lua_tests(Simulation& simulation, const Path& file, std::string_view filter,
                   FunctionRef<void(const TestResult&)> report) {
    World& world = simulation.world();
    Machine& machine = static_cast<Runner&>(*world.behaviour).machine();
    lua_State* lua = machine.lua();
    open_module(lua, test_module());
    std::optional<Problem> problem = run_file(machine, file);
    const std::vector tests =
        !problem && lua_istable(lua, -1) ? tests_in(lua) : std::vector<std::pair<int, std::string>>();
    if (tests.empty()) report({"", problem.value_or(Problem{file, 0, "a test file must return a table of functions"})});

    for (const auto& [line, name] : tests) {
        if ((file.filename().string() + ' ' + name).find(filter) == std::string::npos) continue;
        world.errors.clear();
        const Status restarted = simulation.restart();
        TestDriver test{.simulation = simulation, .file = file, .result = {name}};
        machine.test = &test;
        lua_pushlstring(lua, name.data(), name.size());
        lua_rawget(lua, -2);
        problem = machine.call(0, 0);
        machine.test = nullptr;
        if (!world.errors.empty()) problem = world.errors[0];
        test.result.failure = restarted ? problem : restarted.problem();
        report(test.result);
    }
    lua_settop(lua, 0);
}

}  // namespace firsthand
