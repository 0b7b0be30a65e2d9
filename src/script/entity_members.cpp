// What `entity.name` means: one of the engine's members, else the script's, else a component's field.
#include <fmt/core.h>

#include "core/text.h"
#include "gameplay/lives.h"
#include "gameplay/signals.h"
#include "gameplay/world.h"
#include "script/api.h"
#include "script/runner.h"
#include "world/blocks.h"

namespace firsthand {
namespace {

// Of __index and __newindex.
constexpr int engine_members = lua_upvalueindex(1);
constexpr int player_members = lua_upvalueindex(2);
constexpr int field_lists = lua_upvalueindex(3);

// Every component's field of each name.
const std::map<std::string_view, std::vector<FieldOf>>& fields_by_name() {
    static const auto all = [] {
        std::map<std::string_view, std::vector<FieldOf>> found;
        for (const ComponentType& type : component_types()) {
            for (const Field& field : type.fields) {
                if (!field.rules.hidden) found[field.name].push_back({&type, &field});
            }
        }
        return found;
    }();
    return all;
}

int look_up(lua_State* lua, int table) {
    lua_pushvalue(lua, 2);
    return lua_rawget(lua, table);
}

int find_engine_member(lua_State* lua) {
    const int type = *boxed<EntityId>(lua, 1) == player_entity ? look_up(lua, player_members) : LUA_TNIL;
    return type != LUA_TNIL ? type : look_up(lua, engine_members);
}

// A property is light userdata.
int find_script_member(lua_State* lua) {
    return lua_getiuservalue(lua, 1, 1) == LUA_TTABLE ? look_up(lua, lua_gettop(lua)) : LUA_TNIL;
}

FieldOf find_component_field(lua_State* lua, const Entities& entities, EntityId id) {
    if (look_up(lua, field_lists) == LUA_TNIL) return {};
    for (const FieldOf& candidate : *static_cast<const std::vector<FieldOf>*>(lua_touserdata(lua, -1))) {
        if (can_have(entities, id, candidate.type->index)) return candidate;
    }
    return {};
}

[[noreturn]] void refuse(lua_State* lua, EntityId id, bool is_write) {
    const std::string_view name = check_text(lua, 2);
    std::vector<std::string> known = field_names(world_of(lua).entities(), id);
    for (const Module* module : {&entity_module(), &player_module()}) {
        if (module == &entity_module() || id == player_entity)
            std::ranges::copy(member_names(*module), std::back_inserter(known));
    }
    if (const ScriptInfo* info = world_of(lua).behaviour->info(id)) {
        std::ranges::copy(info->methods, std::back_inserter(known));
        for (const Property& property : info->properties) known.push_back(property.name);
    }
    const std::string hint = suggest(name, known);
    const std::string otherwise =
        is_write ? fmt::format("; keep a script's own values in its state, as in: self.state.{} = 1", name) : "";
    raise(lua, fmt::format(
                   "this entity has no {}{}", quote(name),
                   hint.ends_with('?') ? "; " + hint + (is_write ? " If not" + otherwise.substr(1) : "") : otherwise));
}

int get_property(lua_State* lua, EntityId id, const Property& property) {
    const World& world = world_of(lua);
    const auto* script = world.entities().find<Script>(id);
    const Value& own = script != nullptr ? script->properties[property.name] : property.fallback;
    const Value& value = own.is_nil() ? property.fallback : own;
    if (property.type != PropertyType::entity || value.text().empty()) return push_value(lua, value);
    return push_entity(lua, resolve_name(world.entities(), id, value.text()));
}

int index(lua_State* lua) {
    if (const int type = find_engine_member(lua); type != LUA_TNIL) return get_member(lua, type);
    const EntityId id = check_entity(lua, 1);
    const int type = find_script_member(lua);
    if (type == LUA_TLIGHTUSERDATA)
        return get_property(lua, id, *static_cast<const Property*>(lua_touserdata(lua, -1)));
    if (type != LUA_TNIL) return 1;
    const Entities& entities = world_of(lua).entities();
    const FieldOf found = find_component_field(lua, entities, id);
    if (!found && lua_isnil(lua, -1)) refuse(lua, id, false);  // Another kind of block's field is only nil.
    const void* component = found ? entities.find(found.type->index, id) : nullptr;
    return push_value(lua, component != nullptr ? get_field(*found.field, component) : Value());
}

// A script given during play starts afresh.
void change_script(lua_State* lua, EntityId id) {
    World& world = world_of(lua);
    world.entities().edit<Script>(id).started = false;
    bind_script(world, id);
    world.unbound.push_back(id);
}

void set_component_field(lua_State* lua, EntityId id, const FieldOf& found) {
    World& world = world_of(lua);
    const Value value = check_value(lua, 3);
    const std::size_t type = found.type->index;
    const void* before = world.entities().find(type, id);
    const Value former = before != nullptr ? get_field(*found.field, before) : Value();
    if (former == value) return;
    if (before == nullptr) {  // A refused value must not leave the component behind.
        const std::unique_ptr<AnyTable> scratch = found.type->make_table();
        require(lua, put_field(*found.field, scratch->find_or_add({0, 1}), value));
    }
    void* component = world.entities().edit(type, id);
    require(lua, put_field(*found.field, component, value));
    if (!std::holds_alternative<FileName*>(found.field->in(component))) return;
    const Status loaded = load_files(world, id);
    if (!loaded && put_field(*found.field, world.entities().edit(type, id), former))
        static_cast<void>(load_files(world, id));
    require(lua, loaded);
    if (type == component_index<Script>) change_script(lua, id);
}

int new_index(lua_State* lua) {
    if (const int type = find_engine_member(lua); type != LUA_TNIL) return (set_member(lua, type), 0);
    const EntityId id = check_entity(lua, 1);
    Entities& entities = world_of(lua).entities();
    if (find_script_member(lua) == LUA_TLIGHTUSERDATA) {
        const auto& property = *static_cast<const Property*>(lua_touserdata(lua, -1));
        const Result<Value> value = fit_property(property, check_value(lua, 3));
        if (!value) raise(lua, value.problem().message);
        entities.edit_quietly<Script>(id).properties.set(property.name, *value);
        return 0;
    }
    const FieldOf found = find_component_field(lua, entities, id);
    if (!found) refuse(lua, id, true);
    set_component_field(lua, id, found);
    return 0;
}

int to_string(lua_State* lua) {
    const Entities& entities = Machine::of(lua).any_world->entities();
    const EntityId id = *boxed<EntityId>(lua, 1);
    const std::string_view name = name_of(entities, entities.current(id));
    return push_value(lua, name.empty() ? to_text(id) : std::string(name));
}

}  // namespace

void open_entities(lua_State* lua) {
    static constexpr std::array<luaL_Reg, 4> events{
        {{"__index", index}, {"__newindex", new_index}, {"__tostring", to_string}, {nullptr, nullptr}}};
    lua_rawgeti(lua, LUA_REGISTRYINDEX, Machine::entity_type);
    push_members(lua, entity_module());
    push_members(lua, player_module());
    lua_newtable(lua);
    for (const auto& [name, fields] : fields_by_name()) {
        push_value(lua, name);
        lua_pushlightuserdata(lua, const_cast<std::vector<FieldOf>*>(&fields));
        lua_rawset(lua, -3);
    }
    luaL_setfuncs(lua, events.data(), 3);

    // A handle lasts only while something holds it.
    lua_rawgeti(lua, LUA_REGISTRYINDEX, Machine::handles);
    push_value(lua, Value::table({{"__mode", "v"}}));
    lua_setmetatable(lua, -2);
    lua_pop(lua, 2);
}

}  // namespace firsthand
