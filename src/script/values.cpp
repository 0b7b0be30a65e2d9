#include "script/values.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "core/text.h"
#include "gameplay/world.h"

namespace firsthand {
namespace {

// Anything but a table. Nothing if it is not plain data.
std::optional<Value> scalar_at(lua_State* lua, int index) {
    switch (lua_type(lua, index)) {
        case LUA_TNONE:
        case LUA_TNIL: return Value();
        case LUA_TBOOLEAN: return lua_toboolean(lua, index) != 0;
        case LUA_TNUMBER:
            return lua_isinteger(lua, index) != 0 ? Value(std::int64_t{lua_tointeger(lua, index)})
                                                  : lua_tonumber(lua, index);
        case LUA_TSTRING: return check_text(lua, index);
        default: break;
    }
    if (const auto* vector = boxed<dvec3>(lua, index)) return *vector;
    if (const auto* entity = boxed<EntityId>(lua, index)) return *entity;
    return std::nullopt;
}

class Copier {
public:
    explicit Copier(lua_State* lua) : lua_(lua) {}

    std::size_t size = 0;  // Roughly, in bytes.
    std::string path;      // To the fault, which is built on the way out.
    std::string fault;

    std::optional<Value> copy(int index) {
        constexpr std::size_t largest = std::size_t{256} << 20;
        size += sizeof(Value) + (lua_type(lua_, index) == LUA_TSTRING ? lua_rawlen(lua_, index) : 0);
        if (size > largest) return fail("takes it past 256 MB");
        if (lua_istable(lua_, index)) return copy_table(lua_absindex(lua_, index));
        std::optional<Value> scalar = scalar_at(lua_, index);
        return scalar ? scalar : fail(lua_isfunction(lua_, index) ? "is a function" : "is a ray's hit");
    }

private:
    std::optional<Value> fail(const char* why) {
        fault = why;
        return std::nullopt;
    }

    std::optional<Value> copy_table(int index) {
        if (std::ranges::count(open_, lua_topointer(lua_, index)) > 0) return fail("is a table that contains itself");
        if (open_.size() >= deepest_value || lua_checkstack(lua_, 4) == 0) return fail("is nested too deeply");
        if (lua_getmetatable(lua_, index) != 0) return fail("is a table with a metatable");
        open_.push_back(lua_topointer(lua_, index));
        Value::Table table;
        for (lua_pushnil(lua_); lua_next(lua_, index) != 0; lua_pop(lua_, 1)) {
            std::optional<Value> key = scalar_at(lua_, -2);
            if (!key || key->as<dvec3>() != nullptr) return fail("has a table, a function or a vector as a key");
            size += key->text().size();
            std::optional<Value> value = copy(-1);
            if (!value) {
                path.insert(0, key->text().empty() ? '[' + to_text(*key) + ']' : '.' + to_text(*key));
                return std::nullopt;
            }
            table.push_back({std::move(*key), std::move(*value)});
        }
        open_.pop_back();
        return Value::table(std::move(table));
    }

    lua_State* lua_;
    std::vector<const void*> open_;
};

// Each table is hashed once, however many hold it. What could not be saved counts only by its type.
class LuaHasher {
public:
    explicit LuaHasher(lua_State* lua) : lua_(lua) {}

    bool tangled = false;  // It loops, or is too deep, and where the walk noticed depends on addresses.

    std::uint64_t hash(int index, int depth) {
        if (!lua_istable(lua_, index)) {
            Hasher hasher;
            hash_value(scalar_at(lua_, index).value_or(Value()), hasher);
            return hasher.value();
        }
        const void* table = lua_topointer(lua_, index);
        if (const auto known = done_.find(table); known != done_.end()) return known->second;
        tangled = tangled || depth > deepest_value || lua_checkstack(lua_, 4) == 0;
        if (tangled) return 0;
        std::uint64_t sum = 0;
        index = lua_absindex(lua_, index);
        for (lua_pushnil(lua_); lua_next(lua_, index) != 0; lua_pop(lua_, 1))
            sum += scramble(hash(-2, depth + 1) + scramble(hash(-1, depth + 1) + 1));
        if (depth > 0) done_[table] = sum;
        return sum;
    }

private:
    lua_State* lua_;
    std::unordered_map<const void*, std::uint64_t> done_;
};

}  // namespace

int push_entity(lua_State* lua, EntityId id) {
    if (!id) return (lua_pushnil(lua), 1);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, Machine::handles);
    if (lua_rawgeti(lua, -1, id.serial) == LUA_TNIL) {
        lua_pop(lua, 1);
        push_boxed(lua, id, 1);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, id.serial);
    }
    lua_remove(lua, -2);
    return 1;
}

int push_entities(lua_State* lua, std::span<const EntityId> ids) {
    lua_createtable(lua, static_cast<int>(ids.size()), 0);
    for (lua_Integer place = 0; const EntityId id : ids) {
        push_entity(lua, id);
        lua_rawseti(lua, -2, ++place);
    }
    return 1;
}

int push_value(lua_State* lua, const Value& value) {
    const auto push = Overloaded{
        [&](std::monostate) { lua_pushnil(lua); },
        [&](bool truth) { lua_pushboolean(lua, truth ? 1 : 0); },
        [&](std::int64_t integer) { lua_pushinteger(lua, integer); },
        [&](double number) { lua_pushnumber(lua, number); },
        [&](const std::string& text) { lua_pushlstring(lua, text.data(), text.size()); },
        [&](const dvec3& vector) { push_vector(lua, vector); },
        [&](const EntityId& entity) { push_entity(lua, entity); },
        [&](const Value::Table& table) {
            luaL_checkstack(lua, 6, nullptr);
            lua_newtable(lua);
            for (const auto& [key, inner] : table) {
                if (key.is_nil() || std::isnan(key.number().value_or(0))) continue;  // Only a forged save has these.
                push_value(lua, key);
                push_value(lua, inner);
                lua_rawset(lua, -3);
            }
        },
    };
    std::visit(push, value.data());
    return 1;
}

std::string_view check_text(lua_State* lua, int index) {
    luaL_checktype(lua, index, LUA_TSTRING);
    std::size_t size = 0;
    const char* text = lua_tolstring(lua, index, &size);
    return {text, size};
}

double check_number(lua_State* lua, int index, double least, double most) {
    luaL_checktype(lua, index, LUA_TNUMBER);
    const double number = lua_tonumber(lua, index);
    if (std::isnan(number) || number < least || number > most)
        luaL_argerror(lua, index, fmt::format("a number from {} to {} expected, got {}", least, most, number).c_str());
    return number;
}

const dvec3& check_vector(lua_State* lua, int index) {
    const auto* vector = boxed<dvec3>(lua, index);
    if (vector == nullptr) luaL_typeerror(lua, index, "vec");
    return *vector;
}

dvec3 check_place(lua_State* lua, int index) {
    if (boxed<EntityId>(lua, index) != nullptr)
        return world_of(lua).entities().world_transform(check_entity(lua, index))[3];
    const dvec3& place = check_vector(lua, index);
    luaL_argcheck(lua, is_finite(place) && largest(glm::abs(place)) <= 1e9, index,
                  "a vector of numbers within 1e9 expected");
    return place;
}

EntityId check_entity(lua_State* lua, int index) {
    auto* id = boxed<EntityId>(lua, index);
    if (id == nullptr) luaL_typeerror(lua, index, "entity");
    const Entities& entities = world_of(lua).entities();
    if (entities.alive(*id)) [[likely]]
        return *id;
    const EntityId current = entities.current(*id);
    if (!current) raise(lua, "this entity has been destroyed, or is in another level; its `exists` tells");
    return *id = current;
}

Result<Value> to_value(lua_State* lua, int index, const std::string& name) {
    const int top = lua_gettop(lua);
    Copier copier(lua);
    std::optional<Value> value = copier.copy(index);
    lua_settop(lua, top);
    if (!value) return Problem{.message = fmt::format("{}{} {}", name, copier.path, copier.fault)};
    return std::move(*value);
}

Value check_value(lua_State* lua, int index) {
    if (const auto* vector = boxed<dvec3>(lua, index)) return *vector;
    constexpr std::size_t largest = std::size_t{1} << 20;
    Copier copier(lua);
    std::optional<Value> value = copier.copy(index);
    if (!value)
        raise(lua, fmt::format("only plain data can be given here, but the value{} {}", copier.path, copier.fault));
    if (copier.size > largest) raise(lua, "the value is larger than the 1 MB that the engine takes at once");
    Machine::of(lua).charge(copier.size / 4);
    return std::move(*value);
}

std::uint64_t hash_lua_value(lua_State* lua, int index) {
    LuaHasher hasher(lua);
    const std::uint64_t hash = hasher.hash(index, 0);
    return hasher.tangled ? 1 : hash;
}

void require(lua_State* lua, const Status& status) {
    if (!status) raise(lua, describe(status.problem()));
}

NamedArguments::NamedArguments(lua_State* lua, int index, std::initializer_list<std::string_view> names) : lua_(lua) {
    if (lua_isnoneornil(lua, index)) return;
    luaL_checktype(lua, index, LUA_TTABLE);
    values_ = check_value(lua, index);
    for (const auto& [name, value] : values_.entries()) {
        if (std::ranges::count(names, name.text()) > 0) continue;
        const std::vector<std::string> known(names.begin(), names.end());
        raise(lua, fmt::format("unknown setting {}; {}", quote(to_text(name)), suggest(name.text(), known)));
    }
}

template <class T>
const T* NamedArguments::get(const char* name, const char* kind) const {
    const Value& value = values_[name];
    if (!value.is_nil() && value.as<T>() == nullptr)
        raise(lua_, fmt::format("{} takes {}, not {}", name, kind, kind_of(value)));
    return value.as<T>();
}

double NamedArguments::number(const char* name, double fallback, double least, double most) const {
    const double number = values_[name].is_nil() ? fallback : values_[name].number().value_or(NAN);
    if (std::isnan(number) || number < least || number > most)
        raise(lua_, fmt::format("{} takes a number from {} to {}", name, least, most));
    return number;
}

std::string NamedArguments::text(const char* name) const {
    return get<std::string>(name, "text") != nullptr ? std::string(values_[name].text()) : "";
}

bool NamedArguments::flag(const char* name, bool fallback) const {
    return get<bool>(name, "true or false") != nullptr ? values_[name] == true : fallback;
}

std::optional<dvec3> NamedArguments::vector(const char* name) const {
    const auto* vector = get<dvec3>(name, "a vector");
    if (vector != nullptr && !is_finite(*vector)) raise(lua_, fmt::format("{} takes finite numbers", name));
    return vector != nullptr ? std::optional(*vector) : std::nullopt;
}

EntityId NamedArguments::entity(const char* name) const {
    return get<EntityId>(name, "an entity") != nullptr ? world_of(lua_).entities().current(values_[name].entity())
                                                       : EntityId{};
}

}  // namespace firsthand
