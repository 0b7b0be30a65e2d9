#include "world/fighters.h"

#include "world/rules.h"

namespace firsthand {
namespace {

constexpr FieldRules hidden{.hidden = true};
constexpr FieldRules clock{.most = 1e15, .hidden = true};

}  // namespace

Fields Character::fields() {
    static constexpr std::array table{
        field<&Character::radius>("radius", {.least = 0.1, .most = 5}),
        field<&Character::height>("height", {.least = 0.2, .most = 20}),
        field<&Character::speed>("speed", {.least = 0, .most = 100}),
        field<&Character::turn_speed>("turn_speed", {.least = 0}),
        field<&Character::mass>("mass", {.least = 0.1}),
        field<&Character::poise>("poise", {.least = 0}),
        field<&Character::team>("team"),
        field<&Character::solid>("solid"),
        field<&Character::velocity>("velocity", {.least = -1e3, .most = 1e3}),
        field<&Character::grounded>("grounded"),
        field<&Character::reachable>("reachable"),
        field<&Character::foothold>("foothold", hidden),
        field<&Character::sliding>("sliding", hidden),
        field<&Character::goal>("goal", hidden),
        field<&Character::pace>("pace", hidden),
        field<&Character::within>("within", hidden),
        field<&Character::facing>("facing", hidden),
    };
    return table;
}

Fields Weapon::fields() {
    static constexpr std::array table{
        field<&Weapon::path>("weapon", {.file = FileKind::data}),
        field<&Weapon::rounds>("rounds", {.least = 0, .most = 1e6}),
        field<&Weapon::move>("move", hidden),
        field<&Weapon::ticks>("ticks", hidden),
        field<&Weapon::struck>("struck", hidden),
        field<&Weapon::next>("next", hidden),
        field<&Weapon::next_until>("next_until", clock),
        field<&Weapon::asked>("asked", {.least = -1, .most = 31, .hidden = true}),
        field<&Weapon::asked_until>("asked_until", clock),
        field<&Weapon::ready>("ready", hidden),
        field<&Weapon::paused>("paused", hidden),
        field<&Weapon::staggered>("staggered", hidden),
        field<&Weapon::from_offset>("from_offset", hidden),
        field<&Weapon::from_rotation>("from_rotation", hidden),
        field<&Weapon::from_scale>("from_scale", hidden),
        field<&Weapon::stride>("stride", clock),
    };
    return table;
}

EntityId wielder_of(const Entities& entities, EntityId id) {
    while (id && id != player_entity && entities.find<Character>(id) == nullptr) id = entities.parent(id);
    return id;
}

EntityId weapon_of(const Entities& entities, EntityId id) {
    if (!entities.enabled(id)) return {};
    if (entities.find<Weapon>(id) != nullptr) return id;
    for (const EntityId child : entities.children(id)) {
        if (const EntityId found = weapon_of(entities, child)) return found;
    }
    return {};
}

}  // namespace firsthand
