#pragma once

#include "core/files.h"
#include "world/property.h"

namespace firsthand {

// What a script says of itself.
struct ScriptInfo {
    std::vector<Property> properties;
    std::vector<std::string> methods;
    std::optional<std::vector<std::string>> events;  // Those that it emits, if it lists them.
    std::vector<std::string> spawns;                 // Prefabs to load along with it.
    std::vector<std::string> parts;                  // That its prefab must have.
    std::vector<std::string> states;
    std::string first_state;

    [[nodiscard]] const Property* property(std::string_view keyword) const;
    [[nodiscard]] bool has_method(std::string_view name) const;
};

// Runs a game's scripts. A script's mistakes become the world's errors, and never reach the caller.
class Behaviour {
public:
    virtual ~Behaviour() = default;

    // Loads a script, if this is its first use. Returns null if it has never loaded without a mistake.
    virtual const ScriptInfo* declare(const Path& file) = 0;

    // Runs again each script that is, or may have required, one of these files. A broken one stays as it was.
    virtual void reload(std::span<const Path> files) = 0;

    // Binds an entity to the script that it names. Its state outlasts a change of level, until it is detached.
    virtual void attach(EntityId id) = 0;
    virtual void detach(EntityId id) = 0;
    virtual void unbind_all() = 0;
    [[nodiscard]] virtual const ScriptInfo* info(EntityId id) const = 0;

    // Forgets every state and every script.
    virtual void reset() = 0;

    // Returns false if the entity's script has no such method. Its current state's own comes before the script's.
    virtual bool call(EntityId id, std::string_view method, std::span<const Value> arguments = {}) = 0;

    // Calls a function of its current state, if that has one.
    virtual void call_state(EntityId id, std::string_view function, std::span<const Value> arguments) = 0;

    // Both go from the oldest enabled entity to the newest.
    virtual void call_all(std::string_view method, std::span<const Value> arguments = {}) = 0;
    virtual void update() = 0;

    // Each `state` by its entity's serial, and the game's by 0. The problem names the key that is not plain data.
    virtual Result<Value> states() = 0;
    virtual void set_states(const Value& states) = 0;
    virtual void hash(Hasher& hasher) = 0;

    // Runs a line typed at the console, and returns what it printed and returned, or its mistake.
    virtual std::string evaluate(std::string_view line) = 0;
};

}  // namespace firsthand
