// What is left of Lua's own library once nothing in it can reach outside, run without limit, or vary between runs.
#include <fmt/core.h>
#include <lualib.h>

#include "core/log.h"
#include "script/machine.h"

namespace firsthand {
namespace {

// Lua's xpcall runs its handler where the instruction limit cannot reach, and its sort picks pivots by the clock.
constexpr std::string_view prelude = R"(
local pcall, move = pcall, table.move

local function handle(handler, ok, ...)
    if ok then return true, ... end
    return false, (handler(...))
end

function _G.xpcall(call, handler, ...)
    return handle(handler, pcall(call, ...))
end

local function ascending(a, b) return a < b end

function table.sort(list, before)
    before = before or ascending
    local count, from, to, width = #list, list, {}, 1
    while width < count do
        for first = 1, count, 2 * width do
            local middle, last = first + width, first + 2 * width - 1
            if last > count then last = count end
            local left, right = first, middle
            for at = first, last do
                if left < middle and (right > last or not before(from[right], from[left])) then
                    to[at], left = from[left], left + 1
                else
                    to[at], right = from[right], right + 1
                end
            end
        end
        from, to, width = to, from, 2 * width
    end
    if from ~= list then move(from, 1, count, 1, list) end
end
)";

// As luaL_tolstring, but with no address in it.
std::string_view push_text(lua_State* lua, int index) {
    const int type = lua_type(lua, index);
    const bool has_own = luaL_getmetafield(lua, index, "__tostring") != LUA_TNIL;
    if (has_own) lua_pop(lua, 1);
    if (type == LUA_TFUNCTION || (type == LUA_TTABLE && !has_own)) return lua_pushstring(lua, lua_typename(lua, type));
    std::size_t size = 0;
    const char* text = luaL_tolstring(lua, index, &size);
    return {text, size};
}

int to_string(lua_State* lua) {
    luaL_checkany(lua, 1);
    push_text(lua, 1);
    return 1;
}

int print(lua_State* lua) {
    constexpr std::size_t longest = 10'000;
    std::string line;
    for (int i = 1, count = lua_gettop(lua); i <= count && line.size() < longest; ++i, lua_pop(lua, 1))
        (line += i > 1 ? "\t" : "") += push_text(lua, i).substr(0, longest);
    Machine& machine = Machine::of(lua);
    machine.charge(5000 + line.size());
    if (machine.printed != nullptr) *machine.printed += line + '\n';
    if (machine.printed == nullptr) log(line);
    return 0;
}

int format(lua_State* lua) {
    std::size_t size = 0;
    const char* pattern = luaL_checklstring(lua, 1, &size);
    const std::string_view text(pattern, size);
    for (std::size_t at = text.find('%'); at < size; at = text.find('%', at + 1)) {
        at = std::min(text.find_first_not_of("-+ #0123456789.", at + 1), size);
        if (pattern[at] == 'p') raise(lua, "%p is not offered, since an address differs from run to run");
    }
    for (int i = 2; i <= lua_gettop(lua); ++i) {
        if (!lua_istable(lua, i) && !lua_isfunction(lua, i)) continue;
        push_text(lua, i);
        lua_replace(lua, i);
    }
    return call_wrapped(lua);
}

int set_metatable(lua_State* lua) {
    for (const char* key : {"__gc", "__mode"}) {
        lua_pushstring(lua, key);
        if (lua_istable(lua, 2) && lua_rawget(lua, 2) != LUA_TNIL)
            raise(lua, fmt::format("{} is not offered, since it would depend on when memory is collected", key));
        lua_pop(lua, 1);
    }
    return call_wrapped(lua);
}

// These loop inside the library, for as long as their arguments say.
int charge_for(lua_State* lua, lua_Integer first, lua_Integer last) {
    if (last > first) Machine::of(lua).charge(static_cast<lua_Unsigned>(last) - static_cast<lua_Unsigned>(first));
    return call_wrapped(lua);
}

int repeat_string(lua_State* lua) {
    const bool is_empty = lua_rawlen(lua, 1) == 0 && lua_rawlen(lua, 3) == 0;  // Otherwise its memory is what counts.
    return charge_for(lua, 0, is_empty ? luaL_checkinteger(lua, 2) : 0);
}

int move_range(lua_State* lua) {
    return charge_for(lua, luaL_checkinteger(lua, 2), luaL_checkinteger(lua, 3));
}

lua_Integer length_of(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    if (luaL_getmetafield(lua, 1, "__len") != LUA_TNIL) raise(lua, "this does not work on a table that has __len");
    return static_cast<lua_Integer>(lua_rawlen(lua, 1));
}

int insert(lua_State* lua) {
    return lua_gettop(lua) == 3 ? charge_for(lua, luaL_checkinteger(lua, 2), length_of(lua)) : call_wrapped(lua);
}

int remove(lua_State* lua) {
    return lua_isnoneornil(lua, 2) ? call_wrapped(lua) : charge_for(lua, luaL_checkinteger(lua, 2), length_of(lua));
}

int concatenate(lua_State* lua) {
    return charge_for(lua, luaL_optinteger(lua, 3, 1), luaL_optinteger(lua, 4, length_of(lua)));
}

}  // namespace

void open_standard_library(lua_State* lua) {
    luaL_requiref(lua, LUA_GNAME, luaopen_base, 1);
    for (const char* name : {"collectgarbage", "dofile", "load", "loadfile", "warn"}) {
        lua_pushnil(lua);
        lua_setfield(lua, -2, name);
    }
    lua_register(lua, "print", print);
    lua_register(lua, "tostring", to_string);
    wrap(lua, "setmetatable", set_metatable);
    open_ordered_tables(lua);

    luaL_requiref(lua, LUA_STRLIBNAME, luaopen_string, 1);
    lua_pushnil(lua);
    lua_setfield(lua, -2, "dump");
    wrap(lua, "format", format);
    wrap(lua, "rep", repeat_string);
    open_bounded_patterns(lua);

    luaL_requiref(lua, LUA_TABLIBNAME, luaopen_table, 1);
    wrap(lua, "move", move_range);
    wrap(lua, "insert", insert);
    wrap(lua, "remove", remove);
    wrap(lua, "concat", concatenate);

    luaL_requiref(lua, LUA_MATHLIBNAME, luaopen_math, 1);
    open_portable_math(lua);
    luaL_requiref(lua, LUA_UTF8LIBNAME, luaopen_utf8, 1);
    lua_settop(lua, 0);

    Machine& machine = Machine::of(lua);
    expect(machine.load(prelude, "=library") && !machine.call(0, 0), "the prelude runs");
}

}  // namespace firsthand
