#include <fmt/core.h>

#include "core/text.h"
#include "script/api.h"

namespace firsthand {
namespace {

int push_number(lua_State* lua, double number) {
    lua_pushnumber(lua, number);
    return 1;
}

// A number stands for three of itself.
dvec3 factor(lua_State* lua, int index) {
    if (const auto* vector = boxed<dvec3>(lua, index)) return *vector;
    if (lua_type(lua, index) != LUA_TNUMBER)
        raise(lua, fmt::format("a vector can be multiplied or divided by a number or a vector, not by {}",
                               luaL_typename(lua, index)));
    return dvec3(lua_tonumber(lua, index));
}

const dvec3& term(lua_State* lua, int index) {
    const auto* vector = boxed<dvec3>(lua, index);
    if (vector == nullptr)
        raise(lua,
              fmt::format("only a vector can be added to or taken from a vector, not {}", luaL_typename(lua, index)));
    return *vector;
}

int index(lua_State* lua) {
    std::size_t size = 0;
    const char* name = lua_tolstring(lua, 2, &size);
    if (size == 1 && name[0] >= 'x' && name[0] <= 'z') return push_number(lua, check_vector(lua, 1)[name[0] - 'x']);
    const std::string_view key = name != nullptr ? name : "";
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, lua_upvalueindex(1)) == LUA_TFUNCTION) return 1;
    raise(lua, fmt::format("a vector has no {}; {}", quote(key), suggest(key, member_names(vector_module()))));
}

int equal(lua_State* lua) {
    const auto* a = boxed<dvec3>(lua, 1);
    const auto* b = boxed<dvec3>(lua, 2);
    return push_value(lua, a != nullptr && b != nullptr && *a == *b);
}

int to_string(lua_State* lua) {
    const dvec3& v = check_vector(lua, 1);
    return push_value(lua, fmt::format("vec({:.7g}, {:.7g}, {:.7g})", v.x + 0.0, v.y + 0.0, v.z + 0.0));
}

}  // namespace

const Module& vector_module() {
    static const Module module{
        .name = "vec",
        .summary =
            "A vector never changes; arithmetic makes a new one. It has `+`, `-`, `==`, and `*` and `/` by a number or "
            "a vector.",
        .accessors = {{"x", "number", "Right, or red."},
                      {"y", "number", "Up, or green."},
                      {"z", "number", "Back, or blue."}},
        .functions =
            {
                {"length", "", "number", "Its length.",
                 [](lua_State* lua) { return push_number(lua, glm::length(check_vector(lua, 1))); }},
                {"distance", "other: vec", "number", "The length of their difference.",
                 [](lua_State* lua) {
                     return push_number(lua, glm::distance(check_vector(lua, 1), check_vector(lua, 2)));
                 }},
                {"unit", "", "vec", "The same direction at length 1. Zero stays zero.",
                 [](lua_State* lua) { return push_vector(lua, direction_or(check_vector(lua, 1), dvec3(0))); }},
                {"dot", "other: vec", "number", "The dot product.",
                 [](lua_State* lua) { return push_number(lua, glm::dot(check_vector(lua, 1), check_vector(lua, 2))); }},
                {"cross", "other: vec", "vec", "The cross product.",
                 [](lua_State* lua) {
                     return push_vector(lua, glm::cross(check_vector(lua, 1), check_vector(lua, 2)));
                 }},
                {"mix", "other: vec, share: number", "vec", "From itself at 0 to the other at 1.",
                 [](lua_State* lua) {
                     return push_vector(lua,
                                        glm::mix(check_vector(lua, 1), check_vector(lua, 2), luaL_checknumber(lua, 3)));
                 }},
                {"toward", "other: vec, step: number", "vec", "Nearer the other by a step, and no further than it.",
                 [](lua_State* lua) {
                     const dvec3 gap = check_vector(lua, 2) - check_vector(lua, 1);
                     const double step = check_number(lua, 3, 0);
                     return push_vector(lua, glm::length(gap) <= step ? check_vector(lua, 2)
                                                                      : check_vector(lua, 1) + clamp_length(gap, step));
                 }},
                {"rotated", "rotation: vec", "vec", "Turned as an entity's `rotation` turns it.",
                 [](lua_State* lua) {
                     return push_vector(
                         lua, transform_point(compose(dvec3(0), check_vector(lua, 2), dvec3(1)), check_vector(lua, 1)));
                 }},
                {"aim", "", "number, number", "The yaw and the pitch that look along it.",
                 [](lua_State* lua) {
                     const Aim aim = aim_along(check_place(lua, 1));
                     return push_number(lua, aim.yaw) + push_number(lua, aim.pitch);
                 }},
            },
        .is_class = true,
    };
    return module;
}

void open_vectors(lua_State* state) {
    static constexpr std::array<luaL_Reg, 9> events{{
        {"__add", [](lua_State* lua) { return push_vector(lua, term(lua, 1) + term(lua, 2)); }},
        {"__sub", [](lua_State* lua) { return push_vector(lua, term(lua, 1) - term(lua, 2)); }},
        {"__mul", [](lua_State* lua) { return push_vector(lua, factor(lua, 1) * factor(lua, 2)); }},
        {"__div", [](lua_State* lua) { return push_vector(lua, factor(lua, 1) / factor(lua, 2)); }},
        {"__unm", [](lua_State* lua) { return push_vector(lua, -term(lua, 1)); }},
        {"__eq", equal},
        {"__tostring", to_string},
        {"__newindex",
         [](lua_State* lua) -> int {
             raise(lua,
                   "a vector cannot be changed; make a new one, as in: self.position = self.position + vec(0, 1, 0)");
         }},
        {nullptr, nullptr},
    }};
    lua_rawgeti(state, LUA_REGISTRYINDEX, Machine::vector_type);
    push_members(state, vector_module());
    lua_pushcclosure(state, index, 1);
    lua_setfield(state, -2, "__index");
    luaL_setfuncs(state, events.data(), 0);
    lua_pop(state, 1);
}

}  // namespace firsthand
