#pragma once

#include <map>
#include <set>

#include "script/script_file.h"

namespace firsthand {

// Knows which entity has which script, and calls them.
class Runner final : public Behaviour {
public:
    explicit Runner(World& world);

    const ScriptInfo* declare(const Path& file) override;
    void reload(std::span<const Path> files) override;
    void attach(EntityId id) override;
    void detach(EntityId id) override;
    void unbind_all() override;
    [[nodiscard]] const ScriptInfo* info(EntityId id) const override;
    void reset() override;
    bool call(EntityId id, std::string_view method, std::span<const Value> arguments) override;
    void call_state(EntityId id, std::string_view function, std::span<const Value> arguments) override;
    void call_all(std::string_view method, std::span<const Value> arguments) override;
    void update() override;
    Result<Value> states() override;
    void set_states(const Value& states) override;
    void hash(Hasher& hasher) override;
    std::string evaluate(std::string_view line) override;

    // Lua's `require`.
    int require(std::string_view name);

    [[nodiscard]] Machine& machine() { return machine_; }

private:
    struct Source {
        std::unique_ptr<ScriptFile> script;  // The last version that loaded.
        std::optional<Problem> problem;      // With the latest.
    };

    struct Bound {
        EntityId id;
        ScriptFile* script;
        int self;  // A reference to its handle.
    };

    void read(const Path& file, Source& source);
    void unbind(EntityId id);
    [[nodiscard]] const ScriptFile::State* state_of(const Bound& bound) const;
    bool run(Bound bound, std::string_view method, std::span<const Value> arguments);
    bool finish_call(const Bound& bound, std::string_view method, int arguments);

    World& world_;
    Machine machine_;
    lua_State* lua_ = machine_.lua();
    std::map<Path, Source> sources_;
    std::vector<std::unique_ptr<ScriptFile>> retired_;  // Lua may still be running them.
    std::set<Path> required_;
    std::map<std::uint32_t, Bound> bound_;  // By serial.
    std::vector<Bound> updated_;            // Those that have an `update`, of their own or in a state.
    bool rebound_ = false;
    int console_ = LUA_NOREF;  // Its globals.
};

}  // namespace firsthand
