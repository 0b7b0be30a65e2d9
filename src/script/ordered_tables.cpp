// pairs and next, in an order that depends only on the keys: numbers, text, entities, true and false, then tables and
// functions from the oldest.
#include <algorithm>

#include "script/values.h"

namespace firsthand {
namespace {

struct Key {
    int kind = 0;
    double number = 0;
    std::int64_t integer = 0;
    std::string_view text;
    int place = 0;  // In the list that keeps it alive.

    bool operator<(const Key& other) const {
        return std::tie(kind, number, integer, text) < std::tie(other.kind, other.number, other.integer, other.text);
    }
};

Key key_at(lua_State* lua, int index) {
    switch (lua_type(lua, index)) {
        case LUA_TNUMBER: return {0, lua_tonumber(lua, index), lua_tointeger(lua, index)};
        case LUA_TSTRING: return {.kind = 1, .text = check_text(lua, index)};
        case LUA_TBOOLEAN: return {.kind = 3, .integer = lua_toboolean(lua, index)};
        case LUA_TUSERDATA:
            if (const auto* entity = boxed<EntityId>(lua, index)) return {.kind = 2, .integer = entity->serial};
            break;
        default:
            if (lua_iscfunction(lua, index) != 0) break;
            return {.kind = 4, .integer = static_cast<std::int64_t>(Heap::number_of(lua_topointer(lua, index)))};
    }
    raise(lua, "a table whose keys are vectors or built-in functions has no order, so pairs cannot go through it");
}

// Its upvalues are the keys in order, and how many have been given.
int step(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    for (lua_Integer given = lua_tointeger(lua, lua_upvalueindex(2)) + 1;
         lua_rawgeti(lua, lua_upvalueindex(1), given) != LUA_TNIL; ++given) {
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, 1) != LUA_TNIL) {
            lua_pushinteger(lua, given);
            lua_replace(lua, lua_upvalueindex(2));
            return 2;
        }
        lua_pop(lua, 2);  // It has been removed since the loop began.
    }
    return 1;
}

int pairs(lua_State* lua) {
    if (lua_isnone(lua, 1) == 0 && luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) return call_wrapped(lua);
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 1);
    lua_newtable(lua);
    std::vector<Key> keys;
    for (lua_pushnil(lua); lua_next(lua, 1) != 0;) {
        lua_copy(lua, -2, -1);
        keys.push_back(key_at(lua, -1));
        lua_rawseti(lua, 2, keys.back().place = static_cast<int>(keys.size()));
    }
    Machine::of(lua).charge(keys.size() * 4);
    if (!std::is_sorted(keys.begin(), keys.end())) {
        std::sort(keys.begin(), keys.end());
        lua_createtable(lua, static_cast<int>(keys.size()), 0);
        for (lua_Integer place = 0; const Key& key : keys) {
            lua_rawgeti(lua, 2, key.place);
            lua_rawseti(lua, 3, ++place);
        }
    }
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, step, 2);
    lua_pushvalue(lua, 1);
    return 2;
}

int next(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    const Key after = lua_isnil(lua, 2) ? Key{.kind = -1} : key_at(lua, 2);
    Key least{.kind = INT32_MAX};
    std::uint64_t count = 0;
    lua_pushnil(lua);
    for (lua_pushnil(lua); lua_next(lua, 1) != 0; ++count) {
        lua_pop(lua, 1);
        const Key key = key_at(lua, -1);
        if (!(after < key && key < least)) continue;
        least = key;
        lua_copy(lua, -1, 3);
    }
    Machine::of(lua).charge(count);
    if (lua_isnil(lua, 3)) return 1;
    lua_pushvalue(lua, 3);
    lua_rawget(lua, 1);
    return 2;
}

}  // namespace

void open_ordered_tables(lua_State* lua) {
    wrap(lua, "pairs", pairs);
    lua_register(lua, "next", next);
}

}  // namespace firsthand
