#include "gameplay/health.h"

#include <algorithm>

#include "gameplay/signals.h"
#include "gameplay/world.h"

namespace firsthand {

bool hurt(World& world, EntityId target, double amount, EntityId source) {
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
    } else {
        entities.edit_quietly<Health>(target).health = after;
    }

    const Value name = name_of(entities, target);
    record(world, "damage", {{"target", name}, {"amount", amount}});
    emit(world, target, "damage", {amount, source});
    if (after > 0) return true;
    record(world, "death", {{"target", name}});
    emit(world, target, "death", {source});
    return true;
}

}  // namespace firsthand
