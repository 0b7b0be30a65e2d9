// The functions of `math` whose last digits would depend on the C library and the CPU, and its random numbers.
#include <cmath>
#include <numbers>

#include "gameplay/world.h"
#include "script/values.h"

namespace firsthand {
namespace {

double exponential(double x) {
    if (!(std::abs(x) < 750)) return x < 0 ? 0 : x * infinity;
    const double halvings = std::round(x / std::numbers::ln2);
    const double rest = x - halvings * std::numbers::ln2;
    double sum = 1;
    for (int n = 16; n > 0; --n) sum = 1 + sum * rest / n;
    return std::ldexp(sum, static_cast<int>(halvings));
}

double logarithm(double x) {
    if (x <= 0 || !std::isfinite(x)) return std::log(x);  // Which is exact for these.
    int exponent = 0;
    std::frexp(x * std::numbers::sqrt2 / 2, &exponent);
    const double near_one = std::ldexp(x, -exponent);
    const double t = (near_one - 1) / (near_one + 1);
    double sum = 0;
    for (int n = 25; n > 0; n -= 2) sum = 1.0 / n + t * t * sum;
    return 2 * t * sum + exponent * std::numbers::ln2;
}

SinCos angle(lua_State* lua) {
    return sin_cos(glm::degrees(luaL_checknumber(lua, 1)));
}

int push_angle(lua_State* lua, double y, double x) {
    return push_value(lua, std::isnan(x + y) ? NAN : glm::radians(arc_tangent(y, x)));
}

double other_side(lua_State* lua) {
    const double side = luaL_checknumber(lua, 1);
    return std::sqrt((1 - side) * (1 + side));
}

int log_of(lua_State* lua) {
    const double natural = logarithm(luaL_checknumber(lua, 1));
    if (lua_isnoneornil(lua, 2)) return push_value(lua, natural);
    const double power = natural / logarithm(luaL_checknumber(lua, 2));
    return push_value(lua,
                      std::abs(power - std::round(power)) < 1e-14 ? std::round(power) : power);  // log(1000, 10) is 3.
}

int random(lua_State* lua) {
    Random& random = world_of(lua).random;
    if (lua_gettop(lua) == 0) return push_value(lua, random.between(0, 1));
    const lua_Integer low = lua_gettop(lua) == 1 ? 1 : luaL_checkinteger(lua, 1);
    const lua_Integer high = luaL_checkinteger(lua, lua_gettop(lua) == 1 ? 1 : 2);
    luaL_argcheck(lua, low <= high, lua_gettop(lua), "interval is empty");
    const lua_Unsigned span = static_cast<lua_Unsigned>(high) - static_cast<lua_Unsigned>(low) + 1;
    lua_pushinteger(lua, static_cast<lua_Integer>(low + (span == 0 ? random.next() : random.next() % span)));
    return 1;
}

// Many scripts begin with it out of habit, where it can only be ignored.
int seed(lua_State* lua) {
    if (Machine::of(lua).loading == 0 && lua_isnoneornil(lua, 1) == 0)
        world_of(lua).random = {hash_bytes(bytes_of(luaL_checknumber(lua, 1)))};
    return 0;
}

}  // namespace

void open_portable_math(lua_State* state) {
    static constexpr std::array<luaL_Reg, 11> functions{{
        {"sin", [](lua_State* lua) { return push_value(lua, angle(lua).sin); }},
        {"cos", [](lua_State* lua) { return push_value(lua, angle(lua).cos); }},
        {"tan", [](lua_State* lua) { return push_value(lua, angle(lua).sin / angle(lua).cos); }},
        {"asin", [](lua_State* lua) { return push_angle(lua, luaL_checknumber(lua, 1), other_side(lua)); }},
        {"acos", [](lua_State* lua) { return push_angle(lua, other_side(lua), luaL_checknumber(lua, 1)); }},
        {"atan", [](lua_State* lua) { return push_angle(lua, luaL_checknumber(lua, 1), luaL_optnumber(lua, 2, 1)); }},
        {"exp", [](lua_State* lua) { return push_value(lua, exponential(luaL_checknumber(lua, 1))); }},
        {"log", log_of},
        {"random", random},
        {"randomseed", seed},
        {nullptr, nullptr},
    }};
    luaL_setfuncs(state, functions.data(), 0);
    // Debian builds Lua with 5.3's leftovers.
    for (const char* name : {"cosh", "sinh", "tanh", "pow", "frexp", "ldexp", "log10"}) {
        lua_pushnil(state);
        lua_setfield(state, -2, name);
    }
}

}  // namespace firsthand
