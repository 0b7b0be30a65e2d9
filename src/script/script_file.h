#pragma once

#include "script/machine.h"
#include "world/behaviour.h"

namespace firsthand {

// Runs a file's top level, which may not touch the game, and leaves what it returned on the stack. Its
// table of globals can be left under that.
[[nodiscard]] std::optional<Problem> run_file(Machine& machine, const Path& file, bool keep_globals = false);

// One version of one script: the table that its file returned.
class ScriptFile {
public:
    static Result<std::unique_ptr<ScriptFile>> load(Machine& machine, const Path& file);
    ScriptFile(lua_State* lua, Path path) : file(std::move(path)), lua_(lua) {}
    ScriptFile(const ScriptFile&) = delete;
    ScriptFile& operator=(const ScriptFile&) = delete;
    ~ScriptFile();

    // Its functions are among the members, as "NAME.function".
    struct State {
        std::string name;
        int update = LUA_NOREF;

        [[nodiscard]] std::string member(std::string_view function) const { return name + '.' + std::string(function); }
    };

    // Pushes nothing, and returns false, if it has been suspended.
    [[nodiscard]] bool push_method(std::string_view name) const;
    void suspend(std::string_view method);

    Path file;
    ScriptInfo info;
    std::vector<Problem> warnings;
    int members = LUA_NOREF;  // A reference to its table's entries, with each property as a pointer to its Property.
    int update = LUA_NOREF;
    std::vector<State> states;
    bool updates = false;  // Whether it or any of its states was loaded with an `update`.

private:
    void gather_members();
    Status read_declarations();
    Status read_states();
    Status read_state(int all);
    [[nodiscard]] Problem fault(std::string_view word, std::string message) const;
    void find_misnamed(int globals);

    lua_State* lua_;
};

}  // namespace firsthand
