#include "script/api.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "script/runner.h"
#include "world/rules.h"

namespace firsthand {
namespace {

// The upvalues of both are the members and the module.
int find_member(lua_State* lua) {
    lua_pushvalue(lua, 2);
    const int type = lua_rawget(lua, lua_upvalueindex(1));
    if (type != LUA_TNIL) return type;
    const auto& module = *static_cast<const Module*>(lua_touserdata(lua, lua_upvalueindex(2)));
    const std::string_view name = check_text(lua, 2);
    raise(lua, fmt::format("{} has no {}; {}", module.name, quote(name), suggest(name, member_names(module))));
}

void fill_metatable(lua_State* state, const Module& module) {
    static constexpr std::array<luaL_Reg, 3> events{{
        {"__index", [](lua_State* lua) { return get_member(lua, find_member(lua)); }},
        {"__newindex", [](lua_State* lua) { return (set_member(lua, find_member(lua)), 0); }},
        {nullptr, nullptr},
    }};
    push_members(state, module);
    lua_pushlightuserdata(state, const_cast<Module*>(&module));
    luaL_setfuncs(state, events.data(), 2);
}

// Names it in Lua's own messages, and hides it from getmetatable.
void seal(lua_State* lua, Machine::Slot type, const char* name) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, type);
    for (const char* key : {"__name", "__metatable"}) {
        lua_pushstring(lua, name);
        lua_setfield(lua, -2, key);
    }
    lua_pop(lua, 1);
}

}  // namespace

const Module& global_module() {
    static const Module module{
        .name = "Globals",
        .summary = "Beside these there are `math`, `string`, `table`, `utf8` and most of Lua's basic functions.",
        .functions =
            {
                {"vec", "x: number, y: number, z: number", "vec",
                 "A vector. It also serves as a rotation and as a colour.",
                 [](lua_State* lua) {
                     return push_vector(lua,
                                        {luaL_checknumber(lua, 1), luaL_checknumber(lua, 2), luaL_checknumber(lua, 3)});
                 }},
                {"require", "name: string", "any",
                 "Runs `name.lua` once, from beside the script or from the game's folder, and returns what it "
                 "returned.",
                 [](lua_State* lua) { return Machine::of(lua).runner->require(check_text(lua, 1)); }},
            },
    };
    return module;
}

std::span<const Module* const> all_modules() {
    static const std::array all{&global_module(), &entity_module(), &player_module(), &level_module(), &space_module(),
                                &hit_module(),    &input_module(),  &sound_module(),  &ui_module(),    &game_module(),
                                &draw_module(),   &vector_module(), &test_module()};
    return all;
}

std::string calling_hint(std::string_view message, std::string_view name, bool with_colon) {
    std::string hint;
    for (const Module* module : all_modules()) {
        if (std::ranges::count(module->functions, name, &Function::name) == 0) continue;
        if (module->is_class == with_colon) return "";
        if (message.find(with_colon ? "bad self" : "bad argument") == std::string_view::npos) continue;
        hint = with_colon ? fmt::format("; write it with a dot: {}.{}(...)", module->name, name)
                          : fmt::format("; write it with a colon: {}:{}(...)", lowercase(module->name), name);
    }
    return hint;
}

void open_api(lua_State* lua) {
    for (const Function& function : global_module().functions) lua_register(lua, function.name, function.call);
    for (const Module* module : all_modules().subspan(1)) {
        if (!module->is_class && module != &test_module()) open_module(lua, *module);
    }
    open_vectors(lua);
    open_entities(lua);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, Machine::hit_type);
    fill_metatable(lua, hit_module());
    lua_pushcfunction(lua, [](lua_State* state) { return push_value(state, "hit"); });
    lua_setfield(lua, -2, "__tostring");
    lua_pop(lua, 1);
    seal(lua, Machine::vector_type, "vec");
    seal(lua, Machine::entity_type, "entity");
    seal(lua, Machine::hit_type, "hit");
    push_entity(lua, player_entity);
    lua_setglobal(lua, "player");
}

void open_module(lua_State* lua, const Module& module) {
    lua_pushglobaltable(lua);  // Raw, since a script may have forbidden new globals.
    lua_pushstring(lua, module.name);
    lua_newtable(lua);
    for (const Function& function : module.functions) {
        lua_pushcfunction(lua, function.call);
        lua_setfield(lua, -2, function.name);
    }
    lua_newtable(lua);
    fill_metatable(lua, module);
    lua_pushstring(lua, module.name);
    lua_setfield(lua, -2, "__metatable");
    lua_setmetatable(lua, -2);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
}

void push_members(lua_State* lua, const Module& module) {
    lua_newtable(lua);
    for (const Function& function : module.functions) {
        lua_pushcfunction(lua, function.call);
        lua_setfield(lua, -2, function.name);
    }
    for (const Accessor& accessor : module.accessors) {
        lua_pushlightuserdata(lua, const_cast<Accessor*>(&accessor));
        lua_setfield(lua, -2, accessor.name);
    }
}

std::vector<std::string> member_names(const Module& module) {
    std::vector<std::string> names;
    for (const Accessor& accessor : module.accessors) names.emplace_back(accessor.name);
    for (const Function& function : module.functions) names.emplace_back(function.name);
    return names;
}

int get_member(lua_State* lua, int type) {
    return type == LUA_TLIGHTUSERDATA ? static_cast<const Accessor*>(lua_touserdata(lua, -1))->get(lua) : 1;
}

void set_member(lua_State* lua, int type) {
    const auto* accessor = type == LUA_TLIGHTUSERDATA ? static_cast<const Accessor*>(lua_touserdata(lua, -1)) : nullptr;
    if (accessor == nullptr || accessor->set == nullptr)
        raise(lua, fmt::format("{} cannot be changed", quote(check_text(lua, 2))));
    accessor->set(lua);
}

}  // namespace firsthand
