#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "gameplay/lives.h"
#include "gameplay/world.h"
#include "script/api.h"
#include "world/blocks.h"

namespace firsthand {
namespace {

int find(lua_State* lua) {
    const EntityId id = find_entity(world_of(lua).entities(), check_text(lua, 1));
    return push_entity(lua, exists(world_of(lua), id) ? id : EntityId{});
}

int all(lua_State* lua) {
    const std::string_view prefab = check_text(lua, 1);
    std::vector<EntityId> ids;
    for (const auto& [id, origin] : world_of(lua).entities().all<Origin>()) {
        if (origin.prefab == prefab && !origin.doomed) ids.push_back(id);
    }
    Level& level = *world_of(lua).level;
    if (Problems problems; ids.empty() && !level.prefabs.contains(prefab) && find_block(prefab) == nullptr) {
        Library library(*level.content, level.prefabs, world_of(lua).behaviour.get(), problems);
        if (library.prefab(prefab, {}) == nullptr) raise(lua, describe(problems.errors.at(0)));
    }
    Machine::of(lua).charge(world_of(lua).entities().count());
    std::ranges::sort(ids, {}, &EntityId::serial);
    return push_entities(lua, ids);
}

// The entity is at index 1 and its settings at 2. The script comes first, since it says what the others may be.
int apply_settings(lua_State* lua) {
    const Value settings = check_value(lua, 2);
    for (const bool is_script : {true, false}) {
        for (const auto& [name, value] : settings.entries()) {
            if ((name.text() == "script") != is_script) continue;
            push_value(lua, name);
            push_value(lua, value);
            lua_settable(lua, 1);
        }
    }
    return 0;
}

int spawn_prefab(lua_State* lua) {
    World& world = world_of(lua);
    if (lua_isnoneornil(lua, 2) == 0) luaL_checktype(lua, 2, LUA_TTABLE);
    lua_settop(lua, 2);
    Machine::of(lua).charge(200);
    const Result<EntityId> id = spawn(world, check_text(lua, 1));
    if (!id) raise(lua, id.problem().message);
    lua_pushcfunction(lua, apply_settings);
    push_entity(lua, *id);
    lua_pushvalue(lua, 2);
    if (lua_pcall(lua, 2, 0, 0) != LUA_OK) {
        doom(world, *id);
        return lua_error(lua);
    }
    if (const auto* transform = world.entities().find<Transform>(*id)) {
        auto& origin = world.entities().edit_quietly<Origin>(*id);
        std::tie(origin.home, origin.home_rotation) = std::tie(transform->position, transform->rotation);
    }
    return push_entity(lua, *id);
}

int load(lua_State* lua) {
    World& world = world_of(lua);
    const std::string_view name = check_text(lua, 1);
    const Lookup lookup = world.level->find(name);
    if (!lookup) raise(lua, lookup.remark("level", name));
    world.journey = {world.level->resolver.name_for(lookup.path, world.game.root_file()),
                     lua_isnoneornil(lua, 2) ? "" : std::string(check_text(lua, 2))};
    return 0;
}

template <class T>
EntityId single(lua_State* lua) {
    const auto rows = world_of(lua).entities().all<T>();
    return rows.empty() ? EntityId{} : rows[0].id;
}

int get_time(lua_State* lua) {
    const std::optional<double> hour = world_of(lua).hour();
    return push_value(lua, hour ? Value(std::fmod(*hour, 24)) : Value());
}

// The level's own time is where its day started, so that moves by as much.
void set_time(lua_State* lua) {
    World& world = world_of(lua);
    const double wanted = check_number(lua, 3, 0);
    world.entities().edit<Environment>(single<Environment>(lua)).time = ClockTime{0};
    const double start = std::fmod(wanted - *world.hour(), 24);
    world.entities().edit<Environment>(single<Environment>(lua)).time = ClockTime{start < 0 ? start + 24 : start};
}

}  // namespace

const Module& level_module() {
    static const Module module{
        .name = "level",
        .summary = "The level that is being played.",
        .accessors =
            {
                {"name", "string", "Its file, from the game's folder.",
                 [](lua_State* lua) { return push_value(lua, world_of(lua).level->name); }},
                {"time", "number?", "The time of day in hours, if it has one.", get_time, set_time},
                {"bottom", "number",
                 "The height below which the player dies, and bodies and projectiles are destroyed.",
                 [](lua_State* lua) { return push_value(lua, world_of(lua).rules.spawn.fatal_depth); }},
                {"environment", "Entity", "Its `Environment` block, for `fog`, `ambient`, `look` and the rest.",
                 [](lua_State* lua) { return push_entity(lua, single<Environment>(lua)); }},
                {"sun", "Entity?", "Its `Sun` block.",
                 [](lua_State* lua) { return push_entity(lua, single<Sun>(lua)); }},
            },
        .functions =
            {
                {"find", "name: string", "Entity?", "The entity of this name.", find},
                {"all", "prefab: string", "Entity[]", "Those made from a prefab, oldest first.", all},
                {"spawn", "prefab: string, fields?: table", "Entity",
                 "Makes a prefab, or a block such as `\"Box\"` or `\"Light\"`, and sets its fields. Its `start` runs "
                 "once this script has returned.",
                 spawn_prefab},
                {"load", "scene: string, entry?: string", "",
                 "Goes to another level when this tick ends, to its start or to the entity named `entry`. A level that "
                 "was left is as it was left.",
                 load},
            },
    };
    return module;
}

}  // namespace firsthand
