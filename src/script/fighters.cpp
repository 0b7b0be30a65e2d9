// The members of an entity that are for characters and weapons.
#include <fmt/core.h>

#include "core/text.h"
#include "gameplay/weapons.h"
#include "gameplay/world.h"
#include "script/api.h"

namespace firsthand {
namespace {

Character& character(lua_State* lua) {
    const EntityId id = check_entity(lua, 1);
    if (world_of(lua).entities().find<Character>(id) == nullptr) raise(lua, "only a Character can do this");
    return world_of(lua).entities().edit_quietly<Character>(id);
}

Value check_target(lua_State* lua, int index) {
    return boxed<EntityId>(lua, index) != nullptr ? Value(check_entity(lua, index)) : Value(check_place(lua, index));
}

int walk_to(lua_State* lua) {
    const auto number = [&](int index, double usual) {
        return static_cast<float>(lua_isnoneornil(lua, index) ? usual : check_number(lua, index, 0, 100));
    };
    const Value goal = check_target(lua, 2);
    const std::tuple wish(goal, number(3, 0), number(4, goal.entity() ? 1.5 : 0.3));
    Character& own = character(lua);
    std::tie(own.goal, own.pace, own.within) = wish;
    return 0;
}

int face(lua_State* lua) {
    const Value target = lua_isnoneornil(lua, 2) ? Value() : check_target(lua, 2);
    character(lua).facing = target;
    return 0;
}

std::optional<Arms> arms(lua_State* lua) {
    return arms_of(world_of(lua), check_entity(lua, 1));
}

int attack(lua_State* lua) {
    const std::optional<Arms> own = arms(lua);
    if (!own) raise(lua, "this entity has no Weapon, and holds none");
    const std::string_view name = check_text(lua, 2);
    if (const Move* move = own->file->find(name)) return push_value(lua, start_move(world_of(lua), *own, *move));
    std::vector<std::string> known;
    for (const Move& move : own->file->moves) known.push_back(move.name);
    raise(lua, fmt::format("the weapon has no move {}; {}", quote(name), suggest(name, known)));
}

// Nil while there is none.
template <Value (*Read)(const Arms&)>
int of_move(lua_State* lua) {
    const std::optional<Arms> own = arms(lua);
    return push_value(lua, own && own->move != nullptr ? Read(*own) : Value());
}

Value move_name(const Arms& own) {
    return own.move->name;
}

Value phase_name(const Arms& own) {
    return phase_names[static_cast<std::size_t>(own.move->phase_at(own.ticks))];
}

Value time_to_strike(const Arms& own) {
    return std::max(own.move->end_of(MovePhase::startup) - own.ticks, 0) / double{ticks_per_second};
}

int move_names(lua_State* lua) {
    const std::optional<Arms> own = arms(lua);
    Value names = Value::table();
    for (const Move& move : own ? std::span(own->file->moves) : std::span<const Move>()) names.append(move.name);
    return push_value(lua, names);
}

int is_staggered(lua_State* lua) {
    const std::optional<Arms> own = arms(lua);
    return push_value(lua, own && world_of(lua).entities().find<Weapon>(own->id)->staggered > 0);
}

}  // namespace

Module with_fighting(Module module) {
    module.accessors.insert(
        module.accessors.end(),
        {
            {"current_move", "string?",
             "What its weapon is doing. This and the next four work on a weapon and on its wielder.",
             of_move<move_name>},
            {"move_names", "string[]", "All that it can do.", move_names},
            {"move_phase", "string?", "`startup`, `active` or `recovery`.", of_move<phase_name>},
            {"time_to_strike", "number?", "Seconds of start-up that are left.", of_move<time_to_strike>},
            {"staggered", "boolean", "Whether it can start no move, for a parry or a heavy blow.", is_staggered},
        });
    module.functions.insert(
        module.functions.end(),
        {
            {"walk_to", "goal: vec|Entity, speed?: number, within?: number", "",
             "Has a character find its way to a place, and then emit `arrive`; or keep within a distance of an entity.",
             walk_to},
            {"face", "target?: vec|Entity", "",
             "Has it keep turned toward something. With nothing, it faces the way that it walks.", face},
            {"attack", "move: string", "boolean", "Starts one of its weapon's moves. False if it cannot just now.",
             attack},
            {"stagger", "seconds: number", "", "Ends its move, and lets it start none for that long.",
             [](lua_State* lua) {
                 return (stagger(world_of(lua), check_entity(lua, 1), check_number(lua, 2, 0, 1000), {}), 0);
             }},
        });
    return module;
}

}  // namespace firsthand
