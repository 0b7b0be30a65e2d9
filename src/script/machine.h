#pragma once

#include <lauxlib.h>
#include <lua.h>

#include <chrono>
#include <optional>

#include "core/files.h"
#include "script/heap.h"

namespace firsthand {

struct World;
struct TestDriver;
class Runner;

// One Lua state, and the limits that keep a script from taking the computer over.
class Machine {
public:
    // Tables in the registry.
    enum Slot : std::uint8_t { vector_type = 8, entity_type, hit_type, handles, states, modules };

    Machine(World* world, Runner* runner);
    Machine(const Machine&) = delete;
    Machine& operator=(const Machine&) = delete;
    ~Machine();

    [[nodiscard]] static Machine& of(lua_State* lua) { return **static_cast<Machine**>(lua_getextraspace(lua)); }
    [[nodiscard]] lua_State* lua() const { return lua_; }

    // Pushes the file's text as a function with globals of its own. Bytecode is refused.
    Status load(const Path& file);
    Status load(std::string_view text, const std::string& name);

    // Calls the function under its arguments, within the limits. With a problem, it leaves no results.
    [[nodiscard]] std::optional<Problem> call(int arguments, int results);

    // Whether the last call was stopped for its time or its memory.
    [[nodiscard]] bool ran_away() const { return ran_away_; }

    // Counts work done in C++ against the running script, in instructions. It raises Lua's error past the limit.
    void charge(std::uint64_t work);
    void restart_allowance() { allowance_ = {}; }

    // Raises an error while a file's top level runs, since that also happens when it is checked or reloaded.
    [[nodiscard]] World& world() const;

    World* const any_world;
    Runner* const runner;
    TestDriver* test = nullptr;
    int loading = 0;
    std::string* printed = nullptr;  // Where `print` goes, if not to the log.

private:
    struct Allowance {
        std::uint64_t spent = 0;
        std::optional<std::chrono::steady_clock::time_point> began;
        const char* stopped = nullptr;  // Why.
    };

    static void* allocate(void* self, void* block, std::size_t old_size, std::size_t size);
    static void watch(lua_State* lua, lua_Debug* where);
    static int locate(lua_State* lua);
    void stop(const char* why);

    Heap heap_;
    std::size_t memory_limit_;
    lua_State* lua_ = nullptr;
    int depth_ = 0;
    Allowance allowance_;
    Problem problem_;
    bool ran_away_ = false;
};

// The innermost line of a script's file, or the one that the message names. For one in the kit, it is the game's line
// that led there, if there is one.
[[nodiscard]] Problem place_of(lua_State* lua, std::string_view message);

// Raises a Lua error, which gets the script's file and line.
[[noreturn]] void raise(lua_State* lua, std::string_view message);

// What to add to a binding's error if it was called with a dot for a colon, or the reverse.
[[nodiscard]] std::string calling_hint(std::string_view message, std::string_view name, bool with_colon);

// Each adds a part of the standard library, made safe and the same on every run.
void open_standard_library(lua_State* lua);
void open_ordered_tables(lua_State* lua);
void open_portable_math(lua_State* lua);
void open_bounded_patterns(lua_State* lua);

// Replaces a function of the table on top of the stack by one that has the old as its upvalue, and calls that.
void wrap(lua_State* lua, const char* name, lua_CFunction wrapper);
inline int call_wrapped(lua_State* lua) {
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

}  // namespace firsthand
