#include <fmt/core.h>

#include "gameplay/health.h"
#include "gameplay/inventory.h"
#include "gameplay/signals.h"
#include "gameplay/tick.h"
#include "gameplay/world.h"
#include "script/api.h"

namespace firsthand {
namespace {

Player& player(lua_State* lua) {
    return world_of(lua).player;
}

// An entity gives its facing too.
std::pair<dvec3, double> check_stance(lua_State* lua) {
    double yaw = player(lua).aim.yaw;
    if (boxed<EntityId>(lua, 2) != nullptr)
        yaw = aim_along(-dvec3(world_of(lua).entities().world_transform(check_entity(lua, 2))[2])).yaw;
    return {check_place(lua, 2), lua_isnoneornil(lua, 3) ? yaw : check_number(lua, 3)};
}

int teleport(lua_State* lua) {
    World& world = world_of(lua);
    const auto [feet, yaw] = check_stance(lua);
    teleport_player(world, feet, {yaw, world.player.aim.pitch});
    const auto* target = boxed<EntityId>(lua, 2);
    record(world, "teleport",
           {{"name", "player"}, {"target", target != nullptr ? Value(name_of(world.entities(), *target)) : Value()}});
    return 0;
}

int set_checkpoint(lua_State* lua) {
    Story& story = world_of(lua).story;
    std::tie(story.checkpoint, story.checkpoint_yaw) = check_stance(lua);
    return 0;
}

void set_position(lua_State* lua) {
    lua_settop(lua, 3);
    lua_remove(lua, 2);
    teleport(lua);
}

void set_velocity(lua_State* lua) {
    Mover& mover = player(lua).mover;
    mover.velocity = clamp_length(check_place(lua, 3), world_of(lua).rules.tuning.move.top_speed);
    mover.grounded = mover.grounded && mover.velocity.y <= 0;
    if (mover.grounded) mover.velocity.y = 0;
}

void set_health(lua_State* lua) {
    World& world = world_of(lua);
    const double health = std::min<double>(check_number(lua, 3), world.rules.tuning.health);
    if (health <= 0) hurt(world, player_entity, infinity, {});
    if (!world.player.dead()) world.player.health = static_cast<float>(health);
}

int give(lua_State* lua) {
    const NamedArguments settings(lua, 3, {"count", "label", "icon"});
    const auto count = static_cast<std::int64_t>(settings.number("count", 1, 1, 1e9));
    require(lua, give_item(world_of(lua), {std::string(check_text(lua, 2).substr(0, 200)), count,
                                           settings.text("label"), settings.text("icon")}));
    return 0;
}

int take(lua_State* lua) {
    const double count = lua_isnoneornil(lua, 3) ? 1 : check_number(lua, 3, 1);
    return push_value(lua, take_item(world_of(lua), check_text(lua, 2), static_cast<std::int64_t>(count)));
}

int tuning(lua_State* lua) {
    World& world = world_of(lua);
    const std::string_view name = check_text(lua, 2);
    const Result<Value> before = tune(world.rules.tuning, name, check_value(lua, 3));
    if (!before) raise(lua, before.problem().message);
    if (lua_isnoneornil(lua, 3) == 0) world.story.tuning.set(name, check_value(lua, 3));
    return push_value(lua, *before);
}

}  // namespace

const Module& player_module() {
    static const Module module{
        .name = "Player",
        .summary =
            "The global `player` is an entity at the player's feet, with these besides. The game's script is its "
            "script.",
        .accessors =
            {
                {"position", "vec", "Of the feet. Setting it teleports.",
                 [](lua_State* lua) { return push_vector(lua, player(lua).mover.position); }, set_position},
                {"velocity", "vec", "m/s.", [](lua_State* lua) { return push_vector(lua, player(lua).mover.velocity); },
                 set_velocity},
                {"yaw", "number", "Degrees to the left of -Z.",
                 [](lua_State* lua) { return push_value(lua, player(lua).aim.yaw); },
                 [](lua_State* lua) { player(lua).aim.yaw = wrap_degrees(check_number(lua, 3)); }},
                {"pitch", "number", "Degrees up.",
                 [](lua_State* lua) { return push_value(lua, player(lua).aim.pitch); },
                 [](lua_State* lua) { player(lua).aim = turned({player(lua).aim.yaw, check_number(lua, 3)}, {}); }},
                {"eye", "Entity",
                 "At the eye. Its `forward` is where the player looks, and its children move with the view.",
                 [](lua_State* lua) { return push_entity(lua, eye_entity); }},
                {"health", "number",
                 "Setting it heals, up to the full health. At 0 the player is dead until they respawn.",
                 [](lua_State* lua) {
                     const float health = player(lua).health;
                     return push_value(
                         lua, health == std::floor(health) ? Value(static_cast<std::int64_t>(health)) : health);
                 },
                 set_health},
                {"grounded", "boolean", "Standing on something.",
                 [](lua_State* lua) { return push_value(lua, player(lua).mover.grounded); }},
                {"crouched", "boolean", "By choice, or for lack of room.",
                 [](lua_State* lua) { return push_value(lua, player(lua).mover.crouched); }},
                {"wall_running", "boolean", "Running along a wall.",
                 [](lua_State* lua) { return push_value(lua, player(lua).mover.agility.wall != dvec3(0)); }},
                {"carrying", "Entity?", "The rigid body that they have picked up.",
                 [](lua_State* lua) { return push_entity(lua, world_of(lua).story.carried.id); }},
                {"item", "string?", "The item in hand.",
                 [](lua_State* lua) {
                     return push_value(lua, world_of(lua).story.items[world_of(lua).story.slot]["name"]);
                 },
                 [](lua_State* lua) { select_slot(world_of(lua), slot_of(world_of(lua), check_text(lua, 3))); }},
            },
        .functions =
            {
                {"give", "item: string, settings?: {count?: integer, label?: string, icon?: string}", "",
                 "Adds to the inventory.", give},
                {"take", "item: string, count?: integer", "boolean",
                 "Removes from it. False, with none taken, if there are too few.", take},
                {"count", "item: string", "integer", "How many they have.",
                 [](lua_State* lua) { return push_value(lua, count_item(world_of(lua), check_text(lua, 2))); }},
                {"has", "item: string", "boolean", "Whether they have any.",
                 [](lua_State* lua) { return push_value(lua, count_item(world_of(lua), check_text(lua, 2)) > 0); }},
                {"teleport", "place: vec|Entity, yaw?: number", "",
                 "Moves them at once. An entity gives its facing too.", teleport},
                {"set_checkpoint", "place: vec|Entity, yaw?: number", "",
                 "Where they respawn, until they leave the level.", set_checkpoint},
                {"tuning", "name: string, value?: number|boolean", "number|boolean",
                 "Returns a value of `[player]`, such as `walk_speed`, and sets it if one is given.", tuning},
            },
        .is_class = true,
    };
    return module;
}

}  // namespace firsthand
