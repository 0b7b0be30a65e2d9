#include "gameplay/timers.h"

#include <algorithm>

#include "core/text.h"
#include "gameplay/lives.h"
#include "gameplay/signals.h"
#include "gameplay/world.h"

namespace firsthand {
namespace {

double ticks_in(double seconds) {
    return std::max(std::round(seconds * ticks_per_second), 1.0);
}

double due_of(const Value& timer) {
    return timer["due"].number().value_or(0);
}

void put(Entities& entities, EntityId id, std::string_view method, Value timer) {
    auto& timers = entities.edit_quietly<Timers>(id);
    timers.list.set(method, std::move(timer));
    timers.next = infinity;
    for (const auto& [name, each] : timers.list.entries()) timers.next = std::min(timers.next, due_of(each));
    if (timers.list.entries().empty()) entities.remove<Timers>(id);
}

void run_timers_of(World& world, EntityId id) {
    const auto current = [&] {
        const auto* timers = world.entities().find<Timers>(id);
        return timers != nullptr && exists(world, id) ? timers->list : Value();
    };
    const Value list = current();
    for (const auto& [method, listed] : list.entries()) {
        Value timer = current()[method];  // An earlier one may have cancelled it.
        if (timer.is_nil() || due_of(timer) > world.story.clock) continue;
        const std::optional<double> period = timer["period"].number();
        timer.set("due", world.story.clock + period.value_or(0));
        put(world.entities(), id, method.text(), period ? timer : Value());
        if (act(world, id, method.text(), std::array{timer["argument"]})) continue;
        const auto* script = world.entities().find<Script>(id);
        world.report(Problems{
            .warnings = {{script != nullptr ? script->path.name : "", 0,
                          "a timer is set for " + quote(method.text()) + ", but the script no longer has that"}}});
    }
}

void run_lifetimes(World& world) {
    std::vector<EntityId> over;
    for (const auto& [id, lifetime] : world.entities().all<Lifetime>()) {
        if (lifetime.seconds != lifetime.counted) {
            const double ends = world.story.clock + ticks_in(lifetime.seconds.value_or(0)) - 1;
            world.entities().edit_quietly<Lifetime>(id) = {lifetime.seconds, lifetime.seconds, ends};
        }
        if (lifetime.seconds && lifetime.ends <= world.story.clock) over.push_back(id);
    }
    for (const EntityId id : over) doom(world, id);
}

}  // namespace

void set_timer(World& world, EntityId id, std::string_view method, double seconds, bool repeats, Value argument) {
    put(world.entities(), id, method,
        Value::table({{"due", world.story.clock + ticks_in(seconds)},
                      {"period", repeats ? Value(ticks_in(seconds)) : Value()},
                      {"argument", std::move(argument)}}));
}

void cancel_timer(World& world, EntityId id, std::string_view method) {
    if (world.entities().find<Timers>(id) != nullptr) put(world.entities(), id, method, {});
}

void run_timers(World& world) {
    std::vector<EntityId> due;
    for (const auto& [id, timers] : world.entities().all<Timers>()) {
        if (timers.next <= world.story.clock) due.push_back(id);
    }
    std::ranges::sort(due, {}, &EntityId::serial);
    for (const EntityId id : due) run_timers_of(world, id);
    run_lifetimes(world);
}

void delay_timers(World& world, EntityId id, double ticks) {
    Entities& entities = world.entities();
    if (const auto* lifetime = entities.find<Lifetime>(id); lifetime != nullptr && lifetime->counted)
        entities.edit_quietly<Lifetime>(id).ends += ticks;
    const Value list = entities.find<Timers>(id) != nullptr ? entities.find<Timers>(id)->list : Value();
    for (auto [method, timer] : list.entries()) {
        timer.set("due", due_of(timer) + ticks);
        put(entities, id, method.text(), timer);
    }
}

}  // namespace firsthand
