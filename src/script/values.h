#pragma once

#include "script/machine.h"
#include "world/value.h"

// Between Lua's stack and C++. Each `check` raises an error that names the argument and what it should have been.
namespace firsthand {

struct Hit {
    EntityId entity;
    float distance;
    dvec3 position;
    vec3 normal;
    vec3 direction;
    int hops;
};

// Every userdata is one of these, so the first member tells which, without a look at the metatable.
template <class T>
struct Box {
    static constexpr Machine::Slot type = std::is_same_v<T, dvec3>      ? Machine::vector_type
                                          : std::is_same_v<T, EntityId> ? Machine::entity_type
                                                                        : Machine::hit_type;
    Machine::Slot tag = type;
    T value;
};

template <class T>
[[nodiscard]] T* boxed(lua_State* lua, int index) {
    void* data = lua_touserdata(lua, index);
    return data != nullptr && *static_cast<Machine::Slot*>(data) == Box<T>::type ? &static_cast<Box<T>*>(data)->value
                                                                                 : nullptr;
}

template <class T>
int push_boxed(lua_State* lua, const T& value, int user_values = 0) {
    new (lua_newuserdatauv(lua, sizeof(Box<T>), user_values)) Box<T>{.value = value};
    lua_rawgeti(lua, LUA_REGISTRYINDEX, Box<T>::type);
    lua_setmetatable(lua, -2);
    return 1;
}

[[nodiscard]] inline World& world_of(lua_State* lua) {
    return Machine::of(lua).world();
}

// These return 1, for a binding to return in its turn. An entity is always the same userdata, or nil for none.
inline int push_vector(lua_State* lua, const dvec3& vector) {
    return push_boxed(lua, vector);
}
int push_entity(lua_State* lua, EntityId id);
int push_entities(lua_State* lua, std::span<const EntityId> ids);
int push_value(lua_State* lua, const Value& value);

[[nodiscard]] std::string_view check_text(lua_State* lua, int index);
[[nodiscard]] double check_number(lua_State* lua, int index, double least = -1e9, double most = 1e9);
[[nodiscard]] const dvec3& check_vector(lua_State* lua, int index);
[[nodiscard]] dvec3 check_place(lua_State* lua, int index);  // A finite vector, or an entity's position in the world.
[[nodiscard]] EntityId check_entity(lua_State* lua, int index);  // One that is in the level.
[[nodiscard]] Value check_value(lua_State* lua, int index);

// Raises the problem, if there is one.
void require(lua_State* lua, const Status& status);

// The problem says which key is not plain data, as a path that starts with `name`.
[[nodiscard]] Result<Value> to_value(lua_State* lua, int index, const std::string& name);

// The same for equal values, whatever order their tables were filled in.
[[nodiscard]] std::uint64_t hash_lua_value(lua_State* lua, int index);

// An optional last argument of named settings. A name that is not listed is an error.
class NamedArguments {
public:
    NamedArguments(lua_State* lua, int index, std::initializer_list<std::string_view> names);

    [[nodiscard]] const Value& all() const { return values_; }
    [[nodiscard]] double number(const char* name, double fallback, double least, double most) const;
    [[nodiscard]] std::string text(const char* name) const;
    [[nodiscard]] bool flag(const char* name, bool fallback) const;
    [[nodiscard]] std::optional<dvec3> vector(const char* name) const;
    [[nodiscard]] EntityId entity(const char* name) const;

private:
    template <class T>
    const T* get(const char* name, const char* kind) const;

    lua_State* lua_;
    Value values_;
};

}  // namespace firsthand
