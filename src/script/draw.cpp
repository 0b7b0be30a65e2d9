#include "gameplay/world.h"
#include "script/api.h"

namespace firsthand {
namespace {

// The colour and the time are at `index` and after it.
void add_line(lua_State* lua, const dvec3& from, const dvec3& to, int index) {
    constexpr std::size_t most_lines = 100'000;
    const vec3 color = lua_isnoneornil(lua, index) ? dvec3(1, 1, 0) : check_place(lua, index);
    const double seconds = lua_isnoneornil(lua, index + 1) ? 0 : check_number(lua, index + 1, 0, 1e6);
    std::vector<DebugLine>& lines = world_of(lua).show.lines;
    if (lines.size() < most_lines)
        lines.push_back({from, to, color, std::max(static_cast<int>(seconds * ticks_per_second), 1)});
}

int point(lua_State* lua) {
    const dvec3 place = check_place(lua, 1);
    for (const dvec3& arm : {dvec3(0.1, 0, 0), dvec3(0, 0.1, 0), dvec3(0, 0, 0.1)})
        add_line(lua, place - arm, place + arm, 2);
    return 0;
}

}  // namespace

const Module& draw_module() {
    static const Module module{
        .name = "draw",
        .summary = "Debug lines. Each shows for one tick, unless it is given a time.",
        .functions =
            {
                {"line", "from: vec|Entity, to: vec|Entity, color?: vec, seconds?: number", "", "A line.",
                 [](lua_State* lua) { return (add_line(lua, check_place(lua, 1), check_place(lua, 2), 3), 0); }},
                {"point", "place: vec|Entity, color?: vec, seconds?: number", "", "A small cross.", point},
            },
    };
    return module;
}

}  // namespace firsthand
