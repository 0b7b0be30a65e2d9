#include "gameplay/states.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "gameplay/signals.h"
#include "gameplay/world.h"

namespace firsthand {

Status change_state(World& world, EntityId id, std::string_view state) {
    Entities& entities = world.entities();
    const ScriptInfo* info = world.behaviour->info(id);
    if (info == nullptr || info->states.empty()) return Problem{.message = "this entity's script has no states"};
    if (std::ranges::count(info->states, state) == 0)
        return Problem{.message = fmt::format("there is no state {}; {}", quote(state), suggest(state, info->states))};
    const StateMachine before = entities.edit_quietly<StateMachine>(id);
    if (before.is_leaving) return Problem{.message = "a state's exit cannot change the state"};
    if (before.state == state) return Done{};
    constexpr int most_nested = 30;
    if (world.state_changes >= most_nested)
        return Problem{.message = fmt::format("states such as {} and {} keep entering one another", quote(before.state),
                                              quote(state))};

    entities.edit_quietly<StateMachine>(id).is_leaving = true;
    world.behaviour->call_state(id, "exit", std::array{Value(state)});
    entities.edit_quietly<StateMachine>(id) = {std::string(state), world.story.level_clock};
    const Value from = before.state.empty() ? Value() : before.state;
    record(world, "state", {{"name", name_of(entities, id)}, {"from", from}, {"to", state}});
    ++world.state_changes;
    world.behaviour->call_state(id, "enter", std::array{from});
    --world.state_changes;
    return Done{};
}

void start_states(World& world, EntityId id) {
    const ScriptInfo* info = world.behaviour->info(id);
    const auto* machine = world.entities().find<StateMachine>(id);
    if (info == nullptr || (machine != nullptr && std::ranges::count(info->states, machine->state) > 0)) return;
    if (info->states.empty()) return world.entities().remove<StateMachine>(id);
    static_cast<void>(change_state(world, id, info->first_state));
}

double time_in_state(const World& world, const StateMachine& machine) {
    return (world.story.level_clock - machine.since) / ticks_per_second;
}

}  // namespace firsthand
