#pragma once

#include "gameplay/simulation.h"

// All that the rest of the engine knows of Lua.
namespace firsthand {

[[nodiscard]] std::unique_ptr<Behaviour> make_lua(World& world);

struct TestResult {
    std::string name;
    std::optional<Problem> failure;
    std::int64_t ticks = 0;
    std::string input;  // An input file of all that it pressed.
};

// Runs each function in the table that `file` returns, if its name has `filter` in it, from a new game.
void run_lua_tests(Simulation& simulation, const Path& file, std::string_view filter,
                   FunctionRef<void(const TestResult&)> report);

// Only compiles it.
[[nodiscard]] std::optional<Problem> find_syntax_error(const Path& file);

// Both are written from the bindings' own tables.
[[nodiscard]] std::string lua_reference();
[[nodiscard]] std::string lua_annotations();

}  // namespace firsthand
