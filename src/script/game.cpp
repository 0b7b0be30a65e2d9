#include "gameplay/signals.h"
#include "gameplay/world.h"
#include "script/api.h"

namespace firsthand {
namespace {

int get_state(lua_State* lua) {
    static_cast<void>(world_of(lua));
    lua_rawgeti(lua, LUA_REGISTRYINDEX, Machine::states);
    lua_rawgeti(lua, -1, 0);
    return 1;
}

void set_state(lua_State* lua) {
    static_cast<void>(world_of(lua));
    luaL_checktype(lua, 3, LUA_TTABLE);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, Machine::states);
    lua_pushvalue(lua, 3);
    lua_rawseti(lua, -2, 0);
}

int win(lua_State* lua) {
    World& world = world_of(lua);
    if (lua_isnoneornil(lua, 1) == 0) world.show.set("ending", to_text(check_value(lua, 1)));
    if (std::exchange(world.story.won, true)) return 0;
    record(world, "win");
    emit(world, player_entity, "win");
    return 0;
}

int shake(lua_State* lua) {
    float& shake = world_of(lua).show.shake;
    shake = std::max(shake, static_cast<float>(check_number(lua, 1, 0, 1)));
    return 0;
}

}  // namespace

const Module& game_module() {
    static const Module module{
        .name = "game",
        .summary = "What lasts from level to level.",
        .accessors =
            {
                {"state", "table", "The game's own values. They are saved, hashed, and kept over a reload.", get_state,
                 set_state},
                {"seconds", "number", "Of play so far.",
                 [](lua_State* lua) { return push_value(lua, world_of(lua).story.clock / ticks_per_second); }},
                {"won", "boolean", "Whether `win` has been called.",
                 [](lua_State* lua) { return push_value(lua, world_of(lua).story.won); }},
            },
        .functions =
            {
                {"win", "ending?: string", "", "Shows the ending page, with this text.", win},
                {"save", "", "", "Asks for the automatic save to be written when this tick ends.",
                 [](lua_State* lua) { return (record(world_of(lua), "autosave"), 0); }},
                {"quit", "", "", "Asks to leave the game.",
                 [](lua_State* lua) { return (record(world_of(lua), "quit"), 0); }},
                {"shake", "amount: number", "", "Shakes the view, from 0 to 1, as far as the player's settings allow.",
                 shake},
            },
    };
    return module;
}

}  // namespace firsthand
