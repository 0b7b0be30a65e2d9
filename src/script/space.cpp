#include <algorithm>

#include "gameplay/crowd.h"
#include "gameplay/portal_gun.h"
#include "gameplay/world.h"
#include "physics/routes.h"
#include "script/api.h"
#include "world/portals.h"

namespace firsthand {
namespace {

// A query's last argument: an entity to ignore, or a table of options.
class Options {
public:
    Options(lua_State* lua, int index) : world_(world_of(lua)) {
        Machine::of(lua).charge(30);
        if (lua_isnoneornil(lua, index)) return;
        if (!lua_istable(lua, index)) {
            sight.ignore = check_entity(lua, index);
            return;
        }
        const NamedArguments named(lua, index, {"ignore", "passes", "player", "portals"});
        passes_ = tags_in(named.text("passes"));
        meets_player_ = named.flag("player", false);
        sight = {.ignore = named.entity("ignore"),
                 .portals = named.flag("portals", true) ? Sight::Portals::open : Sight::Portals::shut,
                 .passes = passes_};
    }
    Options(const Options&) = delete;
    Options& operator=(const Options&) = delete;

    [[nodiscard]] std::optional<RayHit> cast(const Ray& ray) const {
        return cast_at_all(world_, ray, sight, [&](EntityId id) { return meets_player_ || id != player_entity; });
    }

    [[nodiscard]] std::span<const Opening> openings() const {
        return sight.portals == Sight::Portals::shut ? std::span<const Opening>() : world_.space().openings();
    }

    Sight sight;

private:
    const World& world_;
    std::vector<std::uint64_t> passes_;
    bool meets_player_ = false;
};

vec3 check_direction(lua_State* lua, int index) {
    const dvec3 direction = direction_or(check_vector(lua, index), dvec3(0));
    luaL_argcheck(lua, direction != dvec3(0), index, "a direction that is finite and not zero expected");
    return direction;
}

int ray(lua_State* lua) {
    const Ray cast{check_place(lua, 1), check_direction(lua, 2), static_cast<float>(check_number(lua, 3, 0, infinity))};
    const std::optional<RayHit> hit = Options(lua, 4).cast(cast);
    if (!hit) return (lua_pushnil(lua), 1);
    return push_boxed(lua, Hit{hit->entity, hit->distance, hit->point, hit->normal, hit->passage.vector(cast.direction),
                               hit->passage.hops});
}

// Between the first two arguments. Neither an entity at one end nor any person is in the way.
bool is_clear(lua_State* lua, Options& options, const dvec3& gap, int hops) {
    const dvec3 from = check_place(lua, 1);
    if (boxed<EntityId>(lua, 1) != nullptr && !options.sight.ignore) options.sight.ignore = check_entity(lua, 1);
    const auto hit = world_of(lua).space().cast(
        {from, direction_or(gap, dvec3(up)), static_cast<float>(glm::length(gap))}, options.sight);
    const auto* target = boxed<EntityId>(lua, 2);
    if (hit && (target == nullptr || !world_of(lua).entities().descends_from(hit->entity, *target))) return false;
    return follow(options.openings(), from, gap).hops == hops;
}

int clear(lua_State* lua) {
    Options options(lua, 3);
    return push_value(lua, is_clear(lua, options, check_place(lua, 2) - check_place(lua, 1), 0));
}

int sightings(lua_State* lua) {
    const dvec3 from = check_place(lua, 1);
    Options options(lua, 4);
    std::vector<dvec3> places;
    visit_routes(options.openings(), from, check_place(lua, 2), check_number(lua, 3, 0, infinity),
                 [&](const Route& route) {
                     Machine::of(lua).charge(30);
                     if (route.is_straight && is_clear(lua, options, route.image() - from, route.passage.hops))
                         places.push_back(route.image());
                 });
    std::ranges::stable_sort(places, {}, [&](const dvec3& place) { return glm::distance(place, from); });
    Value list = Value::table();
    for (const dvec3& place : places) list.append(place);
    return push_value(lua, list);
}

int path(lua_State* lua) {
    World& world = world_of(lua);
    const std::optional<Person> own =
        boxed<EntityId>(lua, 1) != nullptr ? person_of(world, check_entity(lua, 1)) : std::nullopt;
    Machine::of(lua).charge(5000);
    const Waypoints way = Crowd::of(world).find_way(world, size_of(world, own.value_or(Person{})), check_place(lua, 1),
                                                    check_place(lua, 2));
    Value points = way.is_whole ? Value::table() : Value();
    for (const dvec3& point : way.is_whole ? std::span(way.points) : std::span<const dvec3>()) points.append(point);
    return push_value(lua, points);
}

int shoot_portal(lua_State* lua) {
    constexpr float reach = 1000;  // m.
    World& world = world_of(lua);
    const EntityId portal = check_entity(lua, 1);
    luaL_argcheck(lua, world.entities().find<Portal>(portal) != nullptr, 1, "a Portal expected");
    Machine::of(lua).charge(20'000);
    const PortalShot shot = place_portal(world, portal, {check_place(lua, 2), check_direction(lua, 3), reach});
    return push_value(lua, shot.placed) + push_value(lua, shot.end ? Value(*shot.end) : Value());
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
        .summary =
            "Everything solid, and the portals, as they stood when this tick's scripts began. `options` is an entity "
            "to ignore, or a table: `ignore`; `passes`, the tags of surfaces to go through, with spaces between; "
            "`player = true` to meet the player too; `portals = false` to act as if there were none.",
        .functions =
            {
                {"ray", "from: vec|Entity, direction: vec, reach: number, options?: Entity|table", "Hit?",
                 "The first solid or character that a ray meets.", ray},
                {"clear", "from: vec|Entity, to: vec|Entity, options?: Entity|table", "boolean",
                 "Whether no solid lies on the straight line between two places.", clear},
                {"sightings", "from: vec|Entity, to: vec|Entity, reach: number, options?: Entity|table", "vec[]",
                 "Where `to` is seen from `from`, directly and through up to two portals, nearest first. A ray aimed "
                 "at one gets there.",
                 sightings},
                {"path", "from: vec|Entity, to: vec|Entity", "vec[]?",
                 "The corners of the way on foot, or nil if there is none. One that takes a portal ends just inside "
                 "it.",
                 path},
                {"place_portal", "portal: Entity, from: vec|Entity, direction: vec", "boolean, vec?",
                 "Shoots a portal onto a surface, slides it to fit and enables it. Gives whether it could, and where "
                 "the shot ended.",
                 shoot_portal},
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
                {"distance", "number", "Along the ray, through any portals.",
                 [](lua_State* lua) { return (lua_pushnumber(lua, hit(lua).distance), 1); }},
                {"direction", "vec", "The ray's, as it arrived.",
                 [](lua_State* lua) { return push_vector(lua, hit(lua).direction); }},
                {"hops", "integer", "How many portals it went through.",
                 [](lua_State* lua) { return push_value(lua, hit(lua).hops); }},
            },
        .is_class = true,
    };
    return module;
}

}  // namespace firsthand
