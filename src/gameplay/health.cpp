#include "gameplay/health.h"

#include <algorithm>

#include "gameplay/signals.h"
#include "gameplay/sounds.h"
#include "gameplay/world.h"

namespace firsthand {
namespace {

constexpr double pointer_ticks = 90;

void show_blow(World& world, const dvec3& direction) {
    world.story.blow_from = aim_along(-direction).yaw;
    world.story.blow_ends = world.story.clock + pointer_ticks;
    world.show.shake = std::max(world.show.shake, 0.25f);
    world.show.rumble = std::max(world.show.rumble, 0.8f);
    static_cast<void>(play_sound(world, "kit/sounds/hurt.ogg", {.volume = 0.5f}));
}

}  // namespace

// Both are rounded, since a page is laid out again whenever one changes.
Value damage_pointer(const World& world) {
    const double left = (world.story.blow_ends - world.story.clock) / pointer_ticks;
    if (left <= 0) return {};
    const auto angle = static_cast<int>(std::lround(wrap_degrees(world.player.aim.yaw - world.story.blow_from) / 3));
    return Value::table(
        {{"angle", (angle * 3 + 360) % 360}, {"strength", std::ceil(std::min(left * 2, 1.0) * 10) / 10}});
}

bool hurt(World& world, EntityId target, double amount, EntityId source, const dvec3& direction) {
    Entities& entities = world.entities();
    while (target && target != player_entity && entities.find<Health>(target) == nullptr)
        target = entities.parent(target);
    if (!target) return false;
    const double before = target == player_entity ? world.player.health : entities.find<Health>(target)->health;
    if (amount <= 0 || before <= 0 || (target == player_entity && world.story.won)) return true;
    if (std::isinf(amount)) amount = before;
    const double after = std::max(before - amount, 0.0);
    if (target == player_entity) {
        world.player.health = static_cast<float>(after);
        if (direction != dvec3(0)) show_blow(world, direction);
    } else {
        entities.edit_quietly<Health>(target).health = after;
    }

    const Value name = name_of(entities, target);
    record(world, "damage", {{"target", name}, {"amount", amount}});
    emit(world, target, "damage", {amount, source, direction != dvec3(0) ? Value(direction) : Value()});
    if (after > 0) return true;
    record(world, "death", {{"target", name}});
    emit(world, target, "death", {source});
    return true;
}

}  // namespace firsthand
