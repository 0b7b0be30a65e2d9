#include "script/runner.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/os.h"
#include "core/text.h"
#include "gameplay/world.h"
#include "script/api.h"
#include "script/scripts.h"

namespace firsthand {
namespace {

void clear_slot(lua_State* lua, Machine::Slot slot) {
    lua_newtable(lua);
    lua_rawseti(lua, LUA_REGISTRYINDEX, slot);
}

// The file whose code has called the running C function.
Path calling_file(lua_State* lua) {
    lua_Debug frame;
    return lua_getstack(lua, 1, &frame) != 0 && lua_getinfo(lua, "S", &frame) != 0 && frame.source[0] == '@'
               ? frame.source + 1
               : "";
}

}  // namespace

std::unique_ptr<Behaviour> make_lua(World& world) {
    return std::make_unique<Runner>(world);
}

Runner::Runner(World& world) : world_(world), machine_(&world, this) {
    open_standard_library(lua_);
    open_api(lua_);
    set_states({});
}

void Runner::read(const Path& file, Source& source) {
    Result<std::unique_ptr<ScriptFile>> script = ScriptFile::load(machine_, file);
    source.problem = script ? std::nullopt : std::optional(script.problem());
    if (script) world_.report(Problems{.warnings = (*script)->warnings});
    if (script) retired_.push_back(std::exchange(source.script, std::move(*script)));
}

const ScriptInfo* Runner::declare(const Path& file) {
    const auto [entry, is_new] = sources_.try_emplace(file.lexically_normal());
    Source& source = entry->second;
    if (is_new) read(entry->first, source);
    if (source.problem) world_.report(*source.problem);
    return source.script ? &source.script->info : nullptr;
}

void Runner::reload(std::span<const Path> files) {
    const auto has_changed = [&](const Path& file) { return std::ranges::count(files, real_path(file)) > 0; };
    const bool all = std::ranges::any_of(required_, has_changed);
    if (all) clear_slot(lua_, Machine::modules);
    for (auto& [file, source] : sources_) {
        if (all || source.problem || has_changed(file)) read(file, source);
        if (source.problem && std::filesystem::exists(file)) world_.report(*source.problem);
    }
    for (const auto& [serial, bound] : std::map(bound_)) attach(bound.id);
    retired_.clear();
}

void Runner::attach(EntityId id) {
    unbind(id);
    const auto* component = world_.entities().find<Script>(id);
    if (component == nullptr || component->path.asset == no_index) return;
    const Path& file = world_.level->content->files[component->path.asset];
    auto source = sources_.find(file);
    if (source == sources_.end() && declare(file) != nullptr) source = sources_.find(file);
    if (source == sources_.end() || !source->second.script) return;
    ScriptFile* script = source->second.script.get();
    push_entity(lua_, id);
    lua_rawgeti(lua_, LUA_REGISTRYINDEX, script->members);
    lua_setiuservalue(lua_, -2, 1);
    bound_[id.serial] = {id, script, luaL_ref(lua_, LUA_REGISTRYINDEX)};
    rebound_ = rebound_ || script->updates;
}

void Runner::unbind(EntityId id) {
    const auto found = bound_.find(id.serial);
    if (found == bound_.end()) return;
    lua_rawgeti(lua_, LUA_REGISTRYINDEX, found->second.self);
    lua_pushnil(lua_);
    lua_setiuservalue(lua_, -2, 1);
    lua_pop(lua_, 1);
    luaL_unref(lua_, LUA_REGISTRYINDEX, found->second.self);
    rebound_ = rebound_ || found->second.script->updates;
    bound_.erase(found);
}

void Runner::detach(EntityId id) {
    unbind(id);
    lua_rawgeti(lua_, LUA_REGISTRYINDEX, Machine::states);
    lua_pushnil(lua_);
    lua_rawseti(lua_, -2, id.serial);
    lua_pop(lua_, 1);
}

void Runner::unbind_all() {
    while (!bound_.empty()) unbind(bound_.begin()->second.id);
}

const ScriptInfo* Runner::info(EntityId id) const {
    const auto found = bound_.find(id.serial);
    return found != bound_.end() ? &found->second.script->info : nullptr;
}

void Runner::reset() {
    unbind_all();
    sources_.clear();
    clear_slot(lua_, Machine::modules);
    set_states({});
}

// One that has run away is not called again, since each try would freeze the game.
bool Runner::finish_call(const Bound& bound, std::string_view method, int arguments) {
    ScriptFile& script = *bound.script;
    std::optional<Problem> problem = machine_.call(arguments, 0);
    if (!problem) [[likely]]
        return true;
    if (problem->file.empty()) problem->file = script.file;
    // The kit's own line tells a maker little. What they wrote is the entity's block.
    const auto* origin = world_.entities().find<Origin>(bound.id);
    if (origin != nullptr && origin->source.empty() && origin->line > 0 &&
        real_path(problem->file).string().starts_with(real_path(kit_folder() / "prefabs").string()))
        problem = {world_.level->file, origin->line,
                   fmt::format("{} ({}:{})", problem->message, Path(problem->file).filename().string(), problem->line)};
    world_.report(*problem);
    if (machine_.ran_away()) script.suspend(method);
    return false;
}

const ScriptFile::State* Runner::state_of(const Bound& bound) const {
    const std::vector<ScriptFile::State>& states = bound.script->states;
    const auto* machine = states.empty() ? nullptr : world_.entities().find<StateMachine>(bound.id);
    const auto found =
        machine != nullptr ? std::ranges::find(states, machine->state, &ScriptFile::State::name) : states.end();
    return found != states.end() ? &*found : nullptr;
}

// Returns false if there is no such function, or none that may still be called.
bool Runner::run(Bound bound, std::string_view method, std::span<const Value> arguments) {
    if (lua_checkstack(lua_, static_cast<int>(arguments.size()) + 8) == 0 || !bound.script->push_method(method))
        return false;
    lua_rawgeti(lua_, LUA_REGISTRYINDEX, bound.self);
    for (const Value& argument : arguments) push_value(lua_, argument);
    const bool ran = finish_call(bound, method, static_cast<int>(arguments.size()) + 1);
    // So that mending a `start` runs it.
    if (!ran && method == "start") world_.entities().edit_quietly<Script>(bound.id).started = false;
    return true;
}

bool Runner::call(EntityId id, std::string_view method, std::span<const Value> arguments) {
    const auto found = bound_.find(id.serial);
    if (found == bound_.end() || !found->second.script->info.has_method(method)) return false;
    const ScriptFile::State* state = state_of(found->second);
    if (state == nullptr || !run(found->second, state->member(method), arguments))
        run(found->second, method, arguments);
    return true;
}

void Runner::call_state(EntityId id, std::string_view function, std::span<const Value> arguments) {
    const auto found = bound_.find(id.serial);
    const ScriptFile::State* state = found != bound_.end() ? state_of(found->second) : nullptr;
    if (state != nullptr) run(found->second, state->member(function), arguments);
}

void Runner::call_all(std::string_view method, std::span<const Value> arguments) {
    const auto answers = [&](const auto& entry) {
        return entry.second.script && entry.second.script->info.has_method(method);
    };
    if (std::ranges::none_of(sources_, answers)) return;
    std::vector<EntityId> ids;
    for (const auto& [serial, bound] : bound_) {
        if (bound.script->info.has_method(method)) ids.push_back(bound.id);
    }
    for (const EntityId id : ids) {
        if (world_.entities().enabled(id)) call(id, method, arguments);
    }
}

void Runner::update() {
    if (std::exchange(rebound_, false)) {
        updated_.clear();
        for (const auto& [serial, bound] : bound_) {
            if (bound.script->updates) updated_.push_back(bound);
        }
    }
    const Entities& entities = world_.entities();
    for (const Bound& bound : updated_) {
        const auto update_with = [&](int function, const ScriptFile::State* state) {
            if (function == LUA_NOREF || !entities.enabled(bound.id)) return;
            if (const auto now = rebound_ ? bound_.find(bound.id.serial) : bound_.end();
                rebound_ &&
                (now == bound_.end() || now->second.self != bound.self || now->second.script != bound.script))
                return;  // An earlier script has given it another.
            lua_rawgeti(lua_, LUA_REGISTRYINDEX, function);
            lua_rawgeti(lua_, LUA_REGISTRYINDEX, bound.self);
            lua_pushnumber(lua_, 1.0 / ticks_per_second);
            state != nullptr ? finish_call(bound, state->member("update"), 2) : finish_call(bound, "update", 2);
        };
        update_with(bound.script->update, nullptr);
        if (const ScriptFile::State* state = state_of(bound)) update_with(state->update, state);
    }
}

Result<Value> Runner::states() {
    Value::Table all;
    lua_rawgeti(lua_, LUA_REGISTRYINDEX, Machine::states);
    for (lua_pushnil(lua_); lua_next(lua_, -2) != 0; lua_pop(lua_, 1)) {
        const auto serial = static_cast<std::uint32_t>(lua_tointeger(lua_, -2));
        Result<Value> state = to_value(lua_, -1, serial == 0 ? "game.state" : "self.state");
        if (state && !state->entries().empty()) all.push_back({std::int64_t{serial}, std::move(*state)});
        if (state) continue;
        lua_pop(lua_, 3);
        const auto bound = bound_.find(serial);
        const std::string_view name = name_of(world_.entities(), world_.entities().current({no_index, serial}));
        return Problem{
            bound != bound_.end() ? bound->second.script->file : "", 0,
            fmt::format(
                "cannot save{}: {}. A state may hold numbers, text, booleans, vectors, entities and tables of these",
                name.empty() ? "" : ' ' + quote(name), state.problem().message)};
    }
    lua_pop(lua_, 1);
    return Value::table(std::move(all));
}

void Runner::set_states(const Value& states) {
    Value all = Value::table({{0, Value::table()}});
    for (const auto& [serial, state] : states.entries()) {
        if (serial.as<std::int64_t>() != nullptr && !state.entries().empty()) all.set(serial, state);
    }
    push_value(lua_, all);
    lua_rawseti(lua_, LUA_REGISTRYINDEX, Machine::states);
}

void Runner::hash(Hasher& hasher) {
    std::uint64_t sum = 0;
    lua_rawgeti(lua_, LUA_REGISTRYINDEX, Machine::states);
    for (lua_pushnil(lua_); lua_next(lua_, -2) != 0; lua_pop(lua_, 1)) {
        // Reading `state` makes an empty one, which must not count.
        if (const std::uint64_t state = hash_lua_value(lua_, -1); state != 0)
            sum += scramble(state + lua_tointeger(lua_, -2));
    }
    lua_pop(lua_, 1);
    hasher.add(sum);
}

std::string Runner::evaluate(std::string_view line) {
    Status loaded = machine_.load("return " + std::string(line), "=console");
    if (!loaded) loaded = machine_.load(line, "=console");
    if (!loaded) return loaded.problem().message;
    if (console_ == LUA_NOREF) console_ = (lua_getupvalue(lua_, -1, 1), luaL_ref(lua_, LUA_REGISTRYINDEX));
    lua_rawgeti(lua_, LUA_REGISTRYINDEX, console_);
    lua_setupvalue(lua_, -2, 1);

    std::string printed;
    machine_.printed = &printed;
    const int first = lua_gettop(lua_);
    std::optional<Problem> problem = machine_.call(0, LUA_MULTRET);
    if (const int count = lua_gettop(lua_) - first + 1; !problem && count > 0 && lua_checkstack(lua_, 4) != 0) {
        for (int i = first; i < first + count; ++i) {
            const Result<Value> plain = lua_istable(lua_, i) ? to_value(lua_, i, "") : Problem{};
            if (plain) lua_replace(lua_, (push_value(lua_, to_text(*plain)), i));
        }
        lua_pushglobaltable(lua_);
        lua_pushstring(lua_, "print");
        lua_rawget(lua_, -2);
        lua_remove(lua_, -2);
        lua_insert(lua_, first);
        problem = machine_.call(count, 0);
    }
    lua_settop(lua_, first - 1);
    machine_.printed = nullptr;
    return std::string(trim(problem ? printed + describe(*problem) : printed));
}

int Runner::require(std::string_view name) {
    std::string file(name.ends_with(".lua") ? name.substr(0, name.size() - 4) : name);
    if (file.find('/') == std::string::npos) std::ranges::replace(file, '.', '/');
    file += ".lua";
    const Resolver& resolver = world_.game.resolver;
    const Path root = world_.game.root_file();
    Lookup lookup = resolver.find_confined(resolver.name_for(calling_file(lua_).parent_path() / file, root), root);
    if (!lookup) lookup = resolver.find_confined(file, root);
    if (!lookup) raise(lua_, lookup.remark("script", file));
    const Path path = lookup.path.lexically_normal();
    required_.insert(path);

    lua_rawgeti(lua_, LUA_REGISTRYINDEX, Machine::modules);
    const int modules = lua_gettop(lua_);
    const int known = lua_getfield(lua_, modules, real_path(path).c_str());
    if (known == LUA_TLIGHTUSERDATA)
        raise(lua_, fmt::format("{} requires itself, by way of other files or not", quote(file)));
    if (known != LUA_TNIL) return 1;
    lua_pushlightuserdata(lua_, this);
    lua_setfield(lua_, modules, real_path(path).c_str());
    const std::optional<Problem> problem = run_file(machine_, path);
    if (problem || lua_isnil(lua_, -1)) problem ? lua_pushnil(lua_) : lua_pushboolean(lua_, 1);
    lua_pushvalue(lua_, -1);
    lua_setfield(lua_, modules, real_path(path).c_str());
    if (problem) raise(lua_, describe(*problem));
    return 1;
}

}  // namespace firsthand
