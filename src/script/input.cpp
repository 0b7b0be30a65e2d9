#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "gameplay/world.h"
#include "script/input.h"

namespace firsthand {

Action check_action(lua_State* lua, int index) {
    const ActionNames& names = world_of(lua).game.action_names;
    const std::string_view name = check_text(lua, index);
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) raise(lua, fmt::format("unknown action {}; {}", quote(name), suggest(name, names)));
    return static_cast<Action>(found - names.begin());
}

const Module& input_module() {
    static const Module module{
        .name = "input",
        .summary = "This tick's command. A script that only waits for a press is cheaper with `on_press`.",
        .accessors =
            {
                {"move", "vec", "Right in x and forward in y, from -1 to 1.",
                 [](lua_State* lua) {
                     return push_vector(lua, dvec3(clamp_length(world_of(lua).command.move, 1), 0));
                 }},
            },
        .functions =
            {
                {"held", "action: string", "boolean", "Whether the action is held.",
                 [](lua_State* lua) { return push_value(lua, world_of(lua).command.held.has(check_action(lua, 1))); }},
                {"pressed", "action: string", "boolean", "Whether it began on this tick.",
                 [](lua_State* lua) { return push_value(lua, world_of(lua).pressed.has(check_action(lua, 1))); }},
            },
    };
    return module;
}

}  // namespace firsthand
