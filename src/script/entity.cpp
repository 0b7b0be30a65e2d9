#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "gameplay/animation.h"
#include "gameplay/health.h"
#include "gameplay/lives.h"
#include "gameplay/people.h"
#include "gameplay/signals.h"
#include "gameplay/states.h"
#include "gameplay/timers.h"
#include "gameplay/world.h"
#include "script/api.h"
#include "world/scene_links.h"

namespace firsthand {
namespace {

EntityId self(lua_State* lua) {
    return check_entity(lua, 1);
}

Entities& entities(lua_State* lua) {
    return world_of(lua).entities();
}

template <class T>
const T& read(lua_State* lua) {
    static const T none;
    const T* component = entities(lua).find<T>(self(lua));
    return component != nullptr ? *component : none;
}

// One whose transform a script may change.
EntityId movable(lua_State* lua) {
    const EntityId id = self(lua);
    if (id.serial < first_entity.serial)
        raise(lua,
              "this cannot be done to the player or the eye; the player has position, yaw, pitch, teleport and health");
    if (entities(lua).find<Transform>(id) == nullptr) raise(lua, "this entity has no place in the world");
    return id;
}

template <dvec3 Transform::* Member>
Accessor transform_accessor(const char* name, const char* summary) {
    const auto set = [](lua_State* lua) {
        const auto* value = boxed<dvec3>(lua, 3);
        if (value == nullptr || !(largest(glm::abs(*value)) <= 1e9) || !is_finite(*value)) {
            Transform scratch;  // For the field's own message.
            require(lua,
                    put_field(*find_field(Transform::fields(), check_text(lua, 2)), &scratch, check_value(lua, 3)));
        }
        const EntityId id = movable(lua);
        if (entities(lua).find<Transform>(id)->*Member != *value) entities(lua).edit<Transform>(id).*Member = *value;
    };
    return {name, "vec", summary, [](lua_State* lua) { return push_vector(lua, read<Transform>(lua).*Member); }, set};
}

template <int Axis, int Sign>
int get_axis(lua_State* lua) {
    return push_vector(lua,
                       direction_or(dvec3(entities(lua).world_transform(self(lua))[Axis]), dvec3(0)) * double{Sign});
}

int get_state(lua_State* lua) {
    const EntityId id = self(lua);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, Machine::states);
    if (lua_rawgeti(lua, -1, id.serial) != LUA_TNIL) return 1;
    lua_newtable(lua);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, -4, id.serial);
    return 1;
}

void set_state(lua_State* lua) {
    luaL_checktype(lua, 3, LUA_TTABLE);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, Machine::states);
    lua_pushvalue(lua, 3);
    lua_rawseti(lua, -2, self(lua).serial);
}

void set_name(lua_State* lua) {
    const EntityId id = movable(lua);
    if (lua_isnil(lua, 3)) return entities(lua).remove<Identity>(id);
    const std::string name(check_value(lua, 3).text());
    const EntityId holder = find_entity(entities(lua), name);
    if (name.empty()) raise(lua, "name takes text or nil");
    if (holder && holder != id && exists(world_of(lua), holder))
        raise(lua, fmt::format("the name {} is already used", quote(name)));
    if (holder && holder != id) entities(lua).remove<Identity>(holder);
    entities(lua).edit<Identity>(id).name = name;
}

void set_parent(lua_State* lua) {
    const EntityId id = movable(lua);
    if (!entities(lua).set_parent(id, lua_isnil(lua, 3) ? EntityId{} : check_entity(lua, 3)))
        raise(lua, "that parent would make a loop, or a chain of more than 256");
    entities(lua).cut(id);
}

void set_enabled(lua_State* lua) {
    luaL_checktype(lua, 3, LUA_TBOOLEAN);
    const bool enabled = lua_toboolean(lua, 3) != 0 && exists(world_of(lua), self(lua));
    if (read<Transform>(lua).enabled != enabled) entities(lua).edit<Transform>(movable(lua)).enabled = enabled;
}

void set_world_position(lua_State* lua) {
    const EntityId id = movable(lua);
    const EntityId parent = entities(lua).parent(id);
    const dvec3 place = check_place(lua, 3);
    const dvec3 local = parent ? transform_point(inverse_affine(entities(lua).frame_of(id)), place) : place;
    if (is_finite(local)) entities(lua).edit<Transform>(id).position = local;
}

int look_at(lua_State* lua) {
    const EntityId id = movable(lua);
    const dvec3 position = entities(lua).world_transform(id)[3];
    const Aim aim = aim_along(check_place(lua, 2) - position);
    const dmat4 facing = compose(position, {0, aim.yaw, 0}, dvec3(1)) * compose(dvec3(0), {aim.pitch, 0, 0}, dvec3(1));
    const dvec3 local = read<Transform>(lua).position;
    place_in_world(world_of(lua), id, facing);
    entities(lua).edit<Transform>(id).position = local;
    return 0;
}

// A method of the entity's script, or a stock action.
std::string_view check_action(lua_State* lua, EntityId id, int index) {
    if (lua_isfunction(lua, index))
        raise(lua, "give the method's name, such as \"open\"; a function could not be saved");
    const std::string_view action = check_text(lua, index);
    const ScriptInfo* info = world_of(lua).behaviour->info(id);
    if ((info != nullptr && info->has_method(action)) || std::ranges::count(stock_actions, action) > 0) return action;
    std::vector<std::string> known = info != nullptr ? info->methods : std::vector<std::string>();
    known.insert(known.end(), stock_actions.begin(), stock_actions.end());
    raise(lua, fmt::format("the entity has no method {}; {}", quote(action), suggest(action, known)));
}

template <bool Repeats>
int start_timer(lua_State* lua) {
    set_timer(world_of(lua), self(lua), check_action(lua, self(lua), 3), check_number(lua, 2, 0), Repeats,
              check_value(lua, 4));
    return 0;
}

int emit_event(lua_State* lua) {
    const std::string event(check_text(lua, 2).substr(0, 100));
    const ScriptInfo* info = world_of(lua).behaviour->info(self(lua));
    if (info != nullptr && info->events && std::ranges::count(*info->events, event) == 0)
        raise(lua, fmt::format("{} is not among the script's events; {}", quote(event), suggest(event, *info->events)));
    std::vector<Value> arguments;
    for (int i = 3; i <= lua_gettop(lua); ++i) arguments.push_back(check_value(lua, i));
    record(world_of(lua), event, {{"name", name_of(entities(lua), self(lua))}});
    emit(world_of(lua), self(lua), event, std::move(arguments));
    return 0;
}

int send(lua_State* lua) {
    std::vector<Value> arguments;
    for (int i = 3; i <= lua_gettop(lua); ++i) arguments.push_back(check_value(lua, i));
    return push_value(lua, act(world_of(lua), self(lua), check_text(lua, 2), arguments));
}

int hurt_entity(lua_State* lua) {
    const EntityId source = lua_isnoneornil(lua, 3) ? EntityId{} : check_entity(lua, 3);
    const dvec3 direction = lua_isnoneornil(lua, 4) ? dvec3(0) : direction_or(check_vector(lua, 4), dvec3(0));
    return push_value(lua, hurt(world_of(lua), self(lua), check_number(lua, 2, 0, infinity), source, direction));
}

int move_to(lua_State* lua) {
    const std::tuple target(check_place(lua, 2), check_number(lua, 3, 1e-6),
                            lua_isnoneornil(lua, 4) ? 0 : check_number(lua, 4, 0));
    auto& glide = entities(lua).edit_quietly<Glide>(movable(lua));
    if (glide.position != std::get<0>(target)) glide.pace = 0;
    std::tie(glide.position, glide.speed, glide.acceleration) = target;
    return 0;
}

int turn_to(lua_State* lua) {
    const std::tuple target(check_place(lua, 2), check_number(lua, 3, 1e-6),
                            lua_isnoneornil(lua, 4) ? dvec3(0) : check_place(lua, 4));
    auto& glide = entities(lua).edit_quietly<Glide>(movable(lua));
    std::tie(glide.rotation, glide.turn_speed, glide.pivot) = target;
    return 0;
}

int stop(lua_State* lua) {
    entities(lua).remove<Glide>(self(lua));
    if (entities(lua).find<Character>(self(lua)) != nullptr)
        entities(lua).edit_quietly<Character>(self(lua)).goal = Value();
    return 0;
}

int push(lua_State* lua) {
    World& world = world_of(lua);
    knock(world, self(lua), check_place(lua, 2) / double{read<Character>(lua).mass});
    world.bodies.push(world, self(lua), check_place(lua, 2),
                      lua_isnoneornil(lua, 3) ? std::nullopt : std::optional(check_place(lua, 3)));
    return 0;
}

int get_inside(lua_State* lua) {
    std::vector<EntityId> inside;
    for (const auto& [visitor, yes] : read<Trigger>(lua).inside.entries()) inside.push_back(visitor.entity());
    return push_entities(lua, inside);
}

int text_or_nil(lua_State* lua, std::string_view text) {
    return push_value(lua, text.empty() ? Value() : text);
}

const Rig& rig(lua_State* lua, EntityId id) {
    return rig_of(entities(lua), id, *world_of(lua).level->content);
}

int play(lua_State* lua) {
    const NamedArguments given(lua, 3, {"fade", "loop", "speed", "from"});
    const ClipOptions usual;
    const ClipOptions options{
        static_cast<float>(given.number("fade", usual.fade, 0, 1000)), given.flag("loop", usual.loop),
        static_cast<float>(given.number("speed", usual.speed, 0, 1000)), given.number("from", usual.from, 0, 1e9)};
    require(lua, play_clip(world_of(lua), self(lua), check_text(lua, 2), options));
    return 0;
}

void set_clip(lua_State* lua) {
    if (!lua_isnil(lua, 3)) return require(lua, play_clip(world_of(lua), self(lua), check_text(lua, 3), {}));
    if (!is_animated(entities(lua), self(lua))) return;
    auto& animation = entities(lua).edit<Animation>(self(lua));
    Animation fresh;
    fresh.events = animation.events;
    animation = fresh;
}

void set_clip_time(lua_State* lua) {
    const double time = check_number(lua, 3, 0);
    if (!is_animated(entities(lua), self(lua))) raise(lua, "this entity is playing no clip");
    auto& animation = entities(lua).edit<Animation>(self(lua));
    std::tie(animation.time, animation.step, animation.ended) = std::tuple(time, 0, false);
}

int get_clips(lua_State* lua) {
    Value names = Value::table();
    for (const BoneClip& clip : rig(lua, self(lua)).clips) names.append(clip.name);
    return push_value(lua, names);
}

int clip_length(lua_State* lua) {
    const Rig& own = rig(lua, self(lua));
    const std::uint32_t clip = find_clip(own, check_text(lua, 2));
    return push_value(lua, clip != no_index ? Value(own.clips[clip].length) : Value());
}

void set_bone(lua_State* lua) {
    const EntityId id = movable(lua);
    const EntityId parent = entities(lua).parent(id);
    const std::string_view bone = lua_isnil(lua, 3) ? "" : check_text(lua, 3);
    if (parent && !bone.empty()) require(lua, require_bone(rig(lua, parent), bone));
    entities(lua).edit<Attachment>(id).bone = bone;
    follow_bones(entities(lua), *world_of(lua).level->content);
}

}  // namespace

const Module& entity_module() {
    static const Module module{
        .name = "Entity",
        .summary =
            "A script's `self`, and anything else in a level. Each property of its scene block is a field too, in "
            "snake_case, as are its script's properties and methods: `lamp.intensity = 2`, `door:open()`.",
        .accessors =
            {
                {"state", "table", "Its script's own values. They are saved, hashed, and kept over a reload.",
                 get_state, set_state},
                {"current_state", "string?", "Which of its script's `states` it is in.",
                 [](lua_State* lua) { return text_or_nil(lua, read<StateMachine>(lua).state); }},
                {"time_in_state", "number", "Seconds since it entered that.",
                 [](lua_State* lua) { return push_value(lua, time_in_state(world_of(lua), read<StateMachine>(lua))); }},
                {"exists", "boolean", "False once it is destroyed, or while it is in another level.",
                 [](lua_State* lua) {
                     return push_value(lua, exists(world_of(lua), entities(lua).current(*boxed<EntityId>(lua, 1))));
                 }},
                {"name", "string?", "Unique in the level.",
                 [](lua_State* lua) { return text_or_nil(lua, name_of(entities(lua), self(lua))); }, set_name},
                {"prefab", "string?", "What it was made from.",
                 [](lua_State* lua) { return text_or_nil(lua, read<Origin>(lua).prefab); }},
                {"enabled", "boolean", "If not, it and its descendants are not seen, heard, touched or updated.",
                 [](lua_State* lua) { return push_value(lua, read<Transform>(lua).enabled); }, set_enabled},
                transform_accessor<&Transform::position>("position", "In its parent's frame."),
                transform_accessor<&Transform::rotation>("rotation", "Degrees, likewise."),
                transform_accessor<&Transform::scale>("scale", "Likewise."),
                {"parent", "Entity?", "Setting it keeps those three as they are.",
                 [](lua_State* lua) { return push_entity(lua, entities(lua).parent(self(lua))); }, set_parent},
                {"children", "Entity[]", "Oldest first.",
                 [](lua_State* lua) { return push_entities(lua, entities(lua).children(self(lua))); }},
                {"world_position", "vec", "In the world.",
                 [](lua_State* lua) { return push_vector(lua, check_place(lua, 1)); }, set_world_position},
                {"forward", "vec", "Its -Z in the world.", get_axis<2, -1>},
                {"right", "vec", "Its +X.", get_axis<0, 1>},
                {"up", "vec", "Its +Y.", get_axis<1, 1>},
                {"home", "vec", "The position that its scene or its spawn gave it. It follows edits to the scene.",
                 [](lua_State* lua) { return push_vector(lua, read<Origin>(lua).home); }},
                {"home_rotation", "vec", "Likewise.",
                 [](lua_State* lua) { return push_vector(lua, read<Origin>(lua).home_rotation); }},
                {"moving", "boolean", "Whether a `move_to` or a `turn_to` is under way.",
                 [](lua_State* lua) { return push_value(lua, entities(lua).find<Glide>(self(lua)) != nullptr); }},
                {"inside", "Entity[]", "What is in it, if it is a trigger.", get_inside},
                {"clip", "string?", "What its model plays. Setting it is `play`, and nil puts the model at rest.",
                 [](lua_State* lua) { return text_or_nil(lua, read<Animation>(lua).clip); }, set_clip},
                {"clip_time", "number", "Seconds into that.",
                 [](lua_State* lua) { return push_value(lua, read<Animation>(lua).time); }, set_clip_time},
                {"clips", "string[]", "All that its model has.", get_clips},
                {"bone", "string?", "The bone of its parent that it is attached to.",
                 [](lua_State* lua) { return text_or_nil(lua, read<Attachment>(lua).bone); }, set_bone},
            },
        .functions =
            {
                {"part", "name: string", "Entity?", "The block of this name in its prefab's scene.",
                 [](lua_State* lua) {
                     return push_entity(lua, part_of(entities(lua), self(lua), check_text(lua, 2)));
                 }},
                {"to_world", "point: vec", "vec", "A point of its own frame, in the world.",
                 [](lua_State* lua) {
                     return push_vector(
                         lua, transform_point(entities(lua).world_transform(self(lua)), check_vector(lua, 2)));
                 }},
                {"look_at", "target: vec|Entity", "", "Turns its `forward` toward a place.", look_at},
                {"move_to", "position: vec, speed: number, acceleration?: number", "",
                 "Moves it there, and then emits `arrive`. With an acceleration, it starts and stops gently.", move_to},
                {"turn_to", "rotation: vec, speed: number, pivot?: vec", "",
                 "Turns it likewise, in degrees a second, about a point of its own frame.", turn_to},
                {"stop", "", "", "Ends both, and a `walk_to`.", stop},
                {"play", "clip: string, options?: {fade?: number, loop?: boolean, speed?: number, from?: number}", "",
                 "Fades to a clip of its model, in 0.15 s. For a loop that is already playing, only the speed changes.",
                 play},
                {"clip_length", "clip: string", "number?", "In seconds. Nil if its model has no such clip.",
                 clip_length},
                {"push", "impulse: vec, at?: vec", "",
                 "Gives a rigid body, a character or the player an impulse in kg·m/s, at a point in the world.", push},
                {"hurt", "amount: number, source?: Entity, direction?: vec", "boolean",
                 "Takes health from it, or from its nearest ancestor that has any. False if none has. With the way "
                 "that the blow was going, the HUD points at where it came from.",
                 hurt_entity},
                {"change_state", "state: string", "",
                 "Leaves its state for another, at once. Nothing happens if it is in that one already.",
                 [](lua_State* lua) {
                     return (require(lua, change_state(world_of(lua), self(lua), check_text(lua, 2))), 0);
                 }},
                {"after", "seconds: number, method: string, argument?: any", "",
                 "Calls a method later. It replaces any timer of that method.", start_timer<false>},
                {"every", "seconds: number, method: string, argument?: any", "", "The same, again and again.",
                 start_timer<true>},
                {"cancel", "method: string", "", "Stops that timer.",
                 [](lua_State* lua) { return (cancel_timer(world_of(lua), self(lua), check_text(lua, 2)), 0); }},
                {"emit", "event: string, ...: any", "",
                 "Calls its `on_EVENT` and fires its signals, once this script has returned.", emit_event},
                {"send", "action: string, ...: any", "boolean",
                 "Calls a method or a stock action now, as a signal would. False if it has neither.", send},
                {"destroy", "", "", "Removes it and its descendants.",
                 [](lua_State* lua) { return (doom(world_of(lua), movable(lua)), 0); }},
            },
        .is_class = true,
    };
    static const Module whole = with_fighting(module);
    return whole;
}

}  // namespace firsthand
