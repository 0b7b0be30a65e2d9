#include "script/script_file.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "script/api.h"
#include "script/handlers.h"
#include "script/scripts.h"
#include "world/blocks.h"

namespace firsthand {
namespace {

std::vector<std::string> texts_in(const Value& list) {
    std::vector<std::string> texts;
    for (const auto& [place, text] : list.entries()) texts.push_back(to_text(text));
    return texts;
}

// The line that first has this word in it, for what has no line of its own.
int line_naming(const Path& file, std::string_view word) {
    const Result<std::string> text = read_text(file);
    const std::size_t at = text ? text->find(word) : std::string::npos;
    return at == std::string::npos
               ? 0
               : static_cast<int>(std::count(text->begin(), text->begin() + static_cast<std::ptrdiff_t>(at), '\n')) + 1;
}

}  // namespace

std::optional<Problem> run_file(Machine& machine, const Path& file, bool keep_globals) {
    if (const Status loaded = machine.load(file); !loaded) return loaded.problem();
    lua_State* lua = machine.lua();
    lua_getupvalue(lua, -1, 1);
    lua_insert(lua, -2);
    ++machine.loading;
    std::optional<Problem> problem = machine.call(0, 1);
    --machine.loading;
    if (!keep_globals) lua_remove(lua, problem ? -1 : -2);
    if (problem && problem->file.empty()) problem->file = file;
    return problem;
}

std::optional<Problem> find_syntax_error(const Path& file) {
    const Status loaded = Machine(nullptr, nullptr).load(file);
    return loaded ? std::nullopt : std::optional(loaded.problem());
}

Result<std::unique_ptr<ScriptFile>> ScriptFile::load(Machine& machine, const Path& file) {
    lua_State* lua = machine.lua();
    const int top = lua_gettop(lua);
    if (lua_checkstack(lua, 16) == 0) return Problem{file, 0, "the script's calls nest too deeply"};
    if (const std::optional<Problem> problem = run_file(machine, file, true)) {
        lua_settop(lua, top);
        return *problem;
    }
    auto script = std::make_unique<ScriptFile>(lua, file);
    Status read = Problem{file, 0, "a script must end by returning its table of functions, as in: return Door"};
    if (lua_istable(lua, -1)) {
        script->gather_members();
        read = script->read_states();
        if (read) read = script->read_declarations();
        script->find_misnamed(top + 1);
    }
    lua_settop(lua, top);
    if (!read) return read.problem();
    return script;
}

ScriptFile::~ScriptFile() {
    luaL_unref(lua_, LUA_REGISTRYINDEX, members);
    luaL_unref(lua_, LUA_REGISTRYINDEX, update);
    for (const State& state : states) luaL_unref(lua_, LUA_REGISTRYINDEX, state.update);
}

Problem ScriptFile::fault(std::string_view word, std::string message) const {
    return {file, line_naming(file, word), std::move(message)};
}

// From the table on top of the stack, and those that it inherits from. It leaves the members on top.
void ScriptFile::gather_members() {
    constexpr int most_ancestors = 8;
    const int table = lua_gettop(lua_);
    lua_newtable(lua_);
    const int all = table + 1;
    for (int generation = 0; generation < most_ancestors && lua_istable(lua_, table); ++generation) {
        for (lua_pushnil(lua_); lua_next(lua_, table) != 0; lua_settop(lua_, all + 1)) {
            lua_pushvalue(lua_, all + 1);
            if (lua_type(lua_, -1) != LUA_TSTRING || lua_rawget(lua_, all) != LUA_TNIL) continue;
            if (lua_isfunction(lua_, all + 2)) info.methods.emplace_back(check_text(lua_, all + 1));
            lua_copy(lua_, all + 1, -1);
            lua_pushvalue(lua_, all + 2);
            lua_rawset(lua_, all);
        }
        if (luaL_getmetafield(lua_, table, "__index") == LUA_TNIL) lua_pushnil(lua_);
        lua_replace(lua_, table);
    }
    std::ranges::sort(info.methods);
    lua_pushvalue(lua_, all);
    members = luaL_ref(lua_, LUA_REGISTRYINDEX);
    if (push_method("update")) update = luaL_ref(lua_, LUA_REGISTRYINDEX);
    updates = update != LUA_NOREF;
}

// With the members on top of the stack.
Status ScriptFile::read_states() {
    const int all = lua_gettop(lua_);
    if (lua_getfield(lua_, all, "states") == LUA_TNIL) return (lua_settop(lua_, all), Done{});
    if (!lua_istable(lua_, -1)) return fault("states", "states must be a table");
    for (lua_pushnil(lua_); lua_next(lua_, all + 1) != 0; lua_settop(lua_, all + 2)) {
        if (Status read = read_state(all); !read) return read;
    }
    std::ranges::sort(info.states);
    info.first_state = lua_getfield(lua_, all, "first_state") == LUA_TSTRING ? check_text(lua_, -1) : "";
    lua_settop(lua_, all);
    if (info.states.empty() || std::ranges::count(info.states, info.first_state) > 0) return Done{};
    if (info.first_state.empty())
        return fault("states", fmt::format("a script with states says where to begin, as in: first_state = \"{}\"",
                                           info.states[0]));
    return fault("first_state", fmt::format("there is no state {}; {}", quote(info.first_state),
                                            suggest(info.first_state, info.states)));
}

// With its name and its table on top of the stack.
Status ScriptFile::read_state(int all) {
    const int table = lua_gettop(lua_);
    if (lua_type(lua_, table - 1) != LUA_TSTRING || !lua_istable(lua_, table) || check_text(lua_, table - 1).empty())
        return fault("states",
                     "each state is a named table, as in: states = { idle = { update = function(self) end } }");
    State& state = states.emplace_back(State{std::string(check_text(lua_, table - 1))});
    info.states.push_back(state.name);
    const std::vector<std::string> own{"enter", "update", "exit"};
    for (lua_pushnil(lua_); lua_next(lua_, table) != 0; lua_settop(lua_, table + 1)) {
        if (lua_type(lua_, -2) != LUA_TSTRING || !lua_isfunction(lua_, -1)) continue;
        const std::string function(check_text(lua_, -2));
        lua_setfield(lua_, all, state.member(function).c_str());
        if (std::ranges::count(own, function) > 0 || info.has_method(function)) continue;
        info.methods.insert(std::ranges::upper_bound(info.methods, function), function);
        if (const std::string hint = suggest(function, own); !function.starts_with("on_") && hint.ends_with('?'))
            warnings.push_back(fault(function, fmt::format("the engine never calls {}; {}", quote(function), hint)));
    }
    if (push_method(state.member("update"))) state.update = luaL_ref(lua_, LUA_REGISTRYINDEX);
    updates = updates || state.update != LUA_NOREF;
    return Done{};
}

Status ScriptFile::read_declarations() {
    Value declared;
    for (const char* name : {"properties", "events", "spawns", "parts"}) {
        lua_getfield(lua_, -1, name);
        const Result<Value> value = to_value(lua_, -1, name);
        lua_pop(lua_, 1);
        if (!value) return fault(name, value.problem().message);
        if (!value->is_nil() && value->as<Value::Table>() == nullptr)
            return fault(name, fmt::format("{} must be a table", name));
        declared.set(name, *value);
    }
    if (!declared["events"].is_nil()) info.events = texts_in(declared["events"]);
    info.parts = texts_in(declared["parts"]);
    info.spawns = texts_in(declared["spawns"]);
    for (const auto& [name, declaration] : declared["properties"].entries()) {
        const Result<Property> property = declare_property(to_text(name), declaration);
        if (!property) return fault(name.text(), property.problem().message);
        if (find_block(property->name) != nullptr || property->name == "script" || property->name == "signal" ||
            info.has_method(property->name))
            return fault(name.text(),
                         fmt::format("a property cannot be called {}, which is a scene's keyword or a method",
                                     quote(property->name)));
        info.properties.push_back(*property);
    }
    for (const std::string& name : member_names(entity_module())) {
        if (info.has_method(name) || !declared["properties"][name].is_nil())
            return fault(name, fmt::format("every entity has {} already; choose another name", quote(name)));
    }
    for (Property& property : info.properties) {
        lua_pushlightuserdata(lua_, &property);
        lua_setfield(lua_, -2, property.name.c_str());
    }
    return Done{};
}

// A function that was meant for the engine to call is otherwise simply never called.
void ScriptFile::find_misnamed(int globals) {
    std::vector<std::string> known;
    for (const Handler& handler : handlers) {
        const std::string_view signature = handler.signature;
        const std::string& name = known.emplace_back(signature.substr(0, signature.find('(')));
        lua_pushstring(lua_, name.c_str());
        if (lua_rawget(lua_, globals) == LUA_TFUNCTION && !info.has_method(name))
            warnings.push_back({file, line_naming(file, "function " + name),
                                fmt::format("{0} is not in the table that the script returns, so it is never called; "
                                            "write it as: function Name:{0}()",
                                            name)});
        lua_pop(lua_, 1);
    }
    for (const std::string& method : info.methods) {
        const auto alike =
            std::ranges::find_if(known, [&](const std::string& name) { return same_keyword(name, method); });
        const bool is_own_event =
            !method.starts_with("on_") ||
            line_naming(file, method.substr(3) + '"') + line_naming(file, method.substr(3) + '\'') > 0;
        const std::string hint = suggest(alike != known.end() ? *alike : method, known);
        if (alike != known.end() ? *alike != method : !is_own_event && hint.ends_with('?'))
            warnings.push_back(
                {file, line_naming(file, method), fmt::format("the engine never calls {}; {}", quote(method), hint)});
    }
}

bool ScriptFile::push_method(std::string_view name) const {
    lua_rawgeti(lua_, LUA_REGISTRYINDEX, members);
    lua_pushlstring(lua_, name.data(), name.size());
    const bool found = lua_rawget(lua_, -2) == LUA_TFUNCTION;
    found ? lua_remove(lua_, -2) : lua_pop(lua_, 2);
    return found;
}

void ScriptFile::suspend(std::string_view method) {
    if (method == "update") luaL_unref(lua_, LUA_REGISTRYINDEX, std::exchange(update, LUA_NOREF));
    for (State& state : states) {
        if (method == state.member("update"))
            luaL_unref(lua_, LUA_REGISTRYINDEX, std::exchange(state.update, LUA_NOREF));
    }
    lua_rawgeti(lua_, LUA_REGISTRYINDEX, members);
    lua_pushlstring(lua_, method.data(), method.size());
    lua_pushnil(lua_);
    lua_rawset(lua_, -3);
    lua_pop(lua_, 1);
}

}  // namespace firsthand
