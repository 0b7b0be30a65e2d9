#include "gameplay/signals.h"

#include <fmt/core.h>

#include "core/text.h"
#include "gameplay/health.h"
#include "gameplay/lives.h"
#include "gameplay/states.h"
#include "gameplay/world.h"

namespace firsthand {
namespace {

constexpr std::size_t most_deliveries = 200'000;  // In a row. Any more, and they are causing one another.

void fire_signals(World& world, EntityId holder, const Delivery& delivery) {
    const auto* signals = world.entities().find<Signals>(holder);
    if (signals == nullptr) return;
    const Value list = signals->list;  // An action may move the table.
    // A signal can also pick out one of a clip's events by its name.
    const bool is_named = delivery.event == "clip_event" && !delivery.arguments.empty();
    const std::string name = is_named ? lowercase(delivery.arguments[0].text()) : delivery.event;
    for (const auto& [place, signal] : list.entries()) {
        if (signal["event"].text() != delivery.event && signal["event"].text() != name) continue;
        const EntityId target = resolve_name(world.entities(), holder, signal["target"].text());
        const std::string_view action = signal["action"].text();
        if (!target || act(world, target, action, std::array{Value(delivery.source)})) continue;
        const auto* origin = world.entities().find<Origin>(holder);
        world.report({world.level->file, origin != nullptr ? origin->line : 0,
                      fmt::format("{} has no action {}", quote(signal["target"].text()), quote(action))});
    }
}

void deliver(World& world, const Delivery& delivery) {
    const std::string method = "on_" + delivery.event;
    if (!delivery.source) return world.behaviour->call_all(method, delivery.arguments);
    if (!world.entities().alive(delivery.source)) return;
    world.behaviour->call(delivery.source, method, delivery.arguments);
    fire_signals(world, delivery.source, delivery);
    const auto starts = world.entities().all<PlayerStart>();
    if (delivery.source == player_entity && !starts.empty()) fire_signals(world, starts[0].id, delivery);
}

// All are bound before any is started, so that `start` can call on the others.
void start_scripts(World& world) {
    Entities& entities = world.entities();
    const std::vector<EntityId> ids = std::exchange(world.unbound, {});
    for (const EntityId id : ids) {
        if (entities.alive(id)) bind_script(world, id);
    }
    for (const EntityId id : ids) {
        const auto* script = entities.find<Script>(id);
        const ScriptInfo* info = script != nullptr ? world.behaviour->info(id) : nullptr;
        if (info == nullptr) continue;
        if (!script->started && info->has_method("start")) {
            entities.edit_quietly<Script>(id).started = true;
            world.behaviour->call(id, "start");
        }
        start_states(world, id);
    }
}

}  // namespace

void emit(World& world, EntityId source, std::string_view event, std::vector<Value> arguments) {
    if (world.deliveries.size() <= most_deliveries)
        world.deliveries.push_back({source, std::string(event), std::move(arguments)});
}

void announce(World& world, std::string_view event, std::vector<Value> arguments) {
    emit(world, {}, event, std::move(arguments));
}

void record(World& world, std::string_view type, Value::Table details) {
    if (world.events.size() < most_deliveries)
        world.events.push_back({std::string(type), Value::table(std::move(details))});
}

bool act(World& world, EntityId target, std::string_view action, std::span<const Value> arguments) {
    if (world.behaviour->call(target, action, arguments)) return true;
    if (action == "destroy") {
        doom(world, target);
    } else if (action == "kill") {
        hurt(world, target, infinity, {});
    } else if (action == "enable" || action == "disable" || action == "toggle") {
        bool& enabled = world.entities().edit<Transform>(target).enabled;
        enabled = action == "toggle" ? !enabled : action == "enable";
    } else {
        return false;
    }
    return true;
}

void settle(World& world) {
    for (std::size_t count = 0; !world.unbound.empty() || !world.deliveries.empty();) {
        count += world.unbound.size() / 4;
        start_scripts(world);
        const std::vector<Delivery> deliveries = std::exchange(world.deliveries, {});
        for (const Delivery& delivery : deliveries) deliver(world, delivery);
        count += deliveries.size() + 1;
        if (count <= most_deliveries) continue;
        const std::string what = deliveries.empty()
                                     ? "scripts keep spawning one another in start"
                                     : fmt::format("the event {} keeps causing itself", quote(deliveries.back().event));
        world.report({world.level->file, 0, what + ", so that was stopped"});
        world.deliveries.clear();
        world.unbound.clear();
    }
    bury_doomed(world);
}

}  // namespace firsthand
