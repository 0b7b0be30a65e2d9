#pragma once

#include "script/values.h"

// The API is these tables. Lua's globals, the reference page and the editor's annotations are all made from them, so a
// new call is one entry in its module's file.
namespace firsthand {

struct Function {
    const char* name;
    const char* parameters;  // As "name: type, name?: type", in LuaLS's types.
    const char* result;
    const char* summary;
    lua_CFunction call;
};

// The owner is at index 1 of the stack, and a new value at 3.
struct Accessor {
    const char* name;
    const char* type;
    const char* summary;
    lua_CFunction get;
    void (*set)(lua_State*) = nullptr;
};

struct Module {
    const char* name;
    const char* summary;
    std::vector<Accessor> accessors;
    std::vector<Function> functions;
    bool is_class = false;  // Its functions are methods.
};

[[nodiscard]] const Module& global_module();
[[nodiscard]] const Module& vector_module();
[[nodiscard]] const Module& entity_module();
[[nodiscard]] const Module& player_module();
[[nodiscard]] const Module& hit_module();
[[nodiscard]] const Module& space_module();
[[nodiscard]] const Module& level_module();
[[nodiscard]] const Module& game_module();
[[nodiscard]] const Module& input_module();
[[nodiscard]] const Module& sound_module();
[[nodiscard]] const Module& ui_module();
[[nodiscard]] const Module& draw_module();
[[nodiscard]] const Module& test_module();

// Adds the members that are for characters and weapons.
[[nodiscard]] Module with_fighting(Module module);

// In the reference's order.
[[nodiscard]] std::span<const Module* const> all_modules();

// All but `test`.
void open_api(lua_State* lua);
void open_module(lua_State* lua, const Module& module);

// Each fills its metatable in the registry.
void open_vectors(lua_State* lua);
void open_entities(lua_State* lua);

// Pushes a table of the module's functions, and of its accessors as light userdata.
void push_members(lua_State* lua, const Module& module);
[[nodiscard]] std::vector<std::string> member_names(const Module& module);

// With a member on top of the stack, from such a table.
int get_member(lua_State* lua, int type);
void set_member(lua_State* lua, int type);

}  // namespace firsthand
