#include <algorithm>

#include "gameplay/world.h"
#include "script/api.h"

namespace firsthand {
namespace {

Sight sight_at(lua_State* lua, int index) {
    return {.ignore = lua_isnoneornil(lua, index) ? EntityId{} : check_entity(lua, index)};
}

int ray(lua_State* lua) {
    const dvec3 direction = direction_or(check_vector(lua, 2), dvec3(0));
    luaL_argcheck(lua, direction != dvec3(0), 2, "a direction that is finite and not zero expected");
    const Ray cast{check_place(lua, 1), direction, static_cast<float>(check_number(lua, 3, 0, infinity))};
    const std::optional<RayHit> hit = world_of(lua).space().cast(cast, sight_at(lua, 4));
    Machine::of(lua).charge(30);
    return hit ? push_boxed(lua, Hit{hit->entity, hit->distance, hit->point, hit->normal}) : (lua_pushnil(lua), 1);
}

// An entity at either end is not in the way.
int clear(lua_State* lua) {
    const World& world = world_of(lua);
    const dvec3 from = check_place(lua, 1);
    const dvec3 gap = check_place(lua, 2) - from;
    const Sight sight = boxed<EntityId>(lua, 1) != nullptr ? sight_at(lua, 1) : Sight{};
    const auto hit =
        world.space().cast({from, direction_or(gap, dvec3(up)), static_cast<float>(glm::length(gap))}, sight);
    Machine::of(lua).charge(30);
    const auto* target = boxed<EntityId>(lua, 2);
    return push_value(lua, !hit || (target != nullptr && world.entities().descends_from(hit->entity, *target)));
}

int near(lua_State* lua) {
    const Entities& entities = world_of(lua).entities();
    const dvec3 center = check_place(lua, 1);
    const double radius = check_number(lua, 2, 0);
    std::vector<std::pair<double, EntityId>> found;
    for (const auto& [id, transform] : entities.all<Transform>()) {
        const double distance = glm::distance(dvec3(entities.world_transform(id)[3]), center);
        if (distance <= radius && id != eye_entity && entities.enabled(id) && whole_of(entities, id) == id)
            found.emplace_back(distance, id);
    }
    Machine::of(lua).charge(entities.count());
    std::ranges::sort(found, {}, [](const auto& each) { return std::pair(each.first, each.second.serial); });
    std::vector<EntityId> ids;
    for (const auto& [distance, id] : found) ids.push_back(id);
    return push_entities(lua, ids);
}

const Hit& hit(lua_State* lua) {
    return *boxed<Hit>(lua, 1);
}

}  // namespace

const Module& space_module() {
    static const Module module{
        .name = "space",
        .summary = "Everything solid, as it stood when this tick's scripts began. The player is not solid to it.",
        .functions =
            {
                {"ray", "from: vec|Entity, direction: vec, reach: number, ignore?: Entity", "Hit?",
                 "The first thing that a ray meets.", ray},
                {"clear", "from: vec|Entity, to: vec|Entity", "boolean", "Whether nothing lies between two places.",
                 clear},
                {"near", "place: vec|Entity, radius: number", "Entity[]",
                 "The entities whose positions are within a radius, nearest first, solid or not.", near},
            },
    };
    return module;
}

const Module& hit_module() {
    static const Module module{
        .name = "Hit",
        .summary = "Where a ray met something.",
        .accessors =
            {
                {"entity", "Entity", "What it met. For a part of a prefab, the whole.",
                 [](lua_State* lua) { return push_entity(lua, whole_of(world_of(lua).entities(), hit(lua).entity)); }},
                {"part", "Entity", "The part itself.",
                 [](lua_State* lua) { return push_entity(lua, hit(lua).entity); }},
                {"position", "vec", "In the world.",
                 [](lua_State* lua) { return push_vector(lua, hit(lua).position); }},
                {"normal", "vec", "Facing the ray.", [](lua_State* lua) { return push_vector(lua, hit(lua).normal); }},
                {"distance", "number", "Along the ray.",
                 [](lua_State* lua) { return (lua_pushnumber(lua, hit(lua).distance), 1); }},
            },
        .is_class = true,
    };
    return module;
}

}  // namespace firsthand
