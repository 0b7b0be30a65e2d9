#include "gameplay/weapons.h"

#include <algorithm>

#include "gameplay/inventory.h"
#include "gameplay/poses.h"
#include "gameplay/signals.h"
#include "gameplay/strikes.h"
#include "gameplay/world.h"
#include "physics/ticks.h"

namespace firsthand {
namespace {

constexpr int buffer_ticks = 12;  // For which a press is remembered, beyond the blow that is under way.
constexpr int combo_ticks = 24;   // After a move's end, in which its `next` still follows.

const Weapon& state_of(const World& world, const Arms& arms) {
    return *world.entities().find<Weapon>(arms.id);
}

Weapon& change(World& world, const Arms& arms) {
    return world.entities().edit_quietly<Weapon>(arms.id);
}

// Only the player's ever run out.
std::optional<std::int64_t> spare_rounds(const World& world, const Arms& arms) {
    if (arms.file->ammo.empty() || arms.wielder != player_entity) return std::nullopt;
    return count_item(world, arms.file->ammo);
}

std::int64_t loaded_rounds(const World& world, const Arms& arms) {
    if (arms.file->magazine == 0) return spare_rounds(world, arms).value_or(1);
    return std::min<std::int64_t>(std::lround(state_of(world, arms).rounds.value_or(1e6)), arms.file->magazine);
}

void spend_round(World& world, const Arms& arms) {
    if (const std::int64_t loaded = loaded_rounds(world, arms); arms.file->magazine > 0) {
        change(world, arms).rounds = static_cast<float>(std::max<std::int64_t>(loaded - 1, 0));
    } else if (spare_rounds(world, arms)) {
        take_item(world, arms.file->ammo, 1);
    }
}

std::int64_t rounds_to_load(const World& world, const Arms& arms) {
    return std::min(arms.file->magazine - loaded_rounds(world, arms), spare_rounds(world, arms).value_or(INT32_MAX));
}

void reload(World& world, const Arms& arms) {
    const std::int64_t count = std::max<std::int64_t>(rounds_to_load(world, arms), 0);
    const auto rounds = static_cast<float>(loaded_rounds(world, arms) + count);
    change(world, arms).rounds = rounds;
    if (count > 0 && spare_rounds(world, arms)) take_item(world, arms.file->ammo, count);
}

void end_move(World& world, const Arms& arms) {
    Weapon& weapon = change(world, arms);
    const std::string name = std::exchange(weapon.move, "");
    std::tie(weapon.ticks, weapon.paused, weapon.struck) = std::tuple(0, 0, Value());
    if (name.empty()) return;
    if (arms.move != nullptr && arms.move->cooldown > 0)
        weapon.ready.set(name, world.story.clock + std::round(arms.move->cooldown * ticks_per_second));
    show_trails(world, arms.id, false);
    tell(world, arms, "move_end", {name});
}

// A combo cuts short the recovery before it, and a parry anything of a swing but the blow itself.
bool may_interrupt(const Arms& arms, const Move& move) {
    const Move& current = *arms.move;
    if (move.kind == MoveKind::parry && current.kind == MoveKind::swing) return !arms.is_in(MovePhase::active);
    const int link = (2 * current.end_of(MovePhase::active) + current.end_of(MovePhase::recovery)) / 3;
    return current.next == move.name && arms.ticks >= link;
}

// The first that has this action, or where its combo has got to. An empty gun reloads.
const Move* move_for(const World& world, const Arms& arms, std::string_view action) {
    const std::vector<Move>& moves = arms.file->moves;
    const auto first = std::ranges::find(moves, action, &Move::action);
    if (first == moves.end()) return nullptr;
    const auto reloading = std::ranges::find(moves, MoveKind::reload, &Move::kind);
    if (first->kind == MoveKind::shot && loaded_rounds(world, arms) == 0 && reloading != moves.end() &&
        world.pressed.bits != 0)
        return &*reloading;
    const Weapon& weapon = state_of(world, arms);
    const Move* link = &*first;
    for (std::size_t i = 0; i < moves.size() && link != nullptr && world.story.clock <= weapon.next_until; ++i) {
        if (link->next == weapon.next && !weapon.next.empty()) return arms.file->find(link->next);
        link = arms.file->find(link->next);
    }
    return &*first;
}

void answer_buttons(World& world, const Arms& arms) {
    const ActionNames& actions = world.game.action_names;
    for (const Move& move : arms.file->moves) {
        const auto index = static_cast<std::size_t>(std::ranges::find(actions, move.action) - actions.begin());
        if (index == actions.size()) continue;
        const bool is_pressed = world.pressed.has(static_cast<Action>(index));
        if (!is_pressed && !(move.automatic && world.command.held.has(static_cast<Action>(index)))) continue;
        const bool is_swinging = arms.move != nullptr && arms.move->kind == MoveKind::swing;
        const int wait =
            is_swinging ? std::max(arms.move->end_of(MovePhase::active) - arms.ticks, 0) + buffer_ticks : 0;
        Weapon& weapon = change(world, arms);
        std::tie(weapon.asked, weapon.asked_until) =
            std::pair(static_cast<int>(index), world.story.clock + (is_pressed ? wait + buffer_ticks : 0));
    }
    const Weapon& weapon = state_of(world, arms);
    if (weapon.asked < 0 || weapon.asked >= std::ssize(actions)) return;
    const Move* move = world.story.clock <= weapon.asked_until ? move_for(world, arms, actions[weapon.asked]) : nullptr;
    if (move == nullptr || start_move(world, arms, *move)) change(world, arms).asked = -1;
}

void act(World& world, const Arms& arms) {
    const Move& move = *arms.move;
    if (arms.ticks == move.end_of(MovePhase::startup)) {
        begin_strike(world, arms);
        if (move.kind == MoveKind::shot) spend_round(world, arms);
        if (move.kind == MoveKind::reload) reload(world, arms);
    }
    const int settling = move.end_of(MovePhase::recovery) - move.end_of(MovePhase::active);
    if (move.kind == MoveKind::shot && arms.wielder == player_entity && arms.is_in(MovePhase::recovery))
        world.player.aim = turned(world.player.aim, {0, -double{move.recoil} * move.settle / settling});
    if (move.kind == MoveKind::swing && arms.is_in(MovePhase::active)) sweep_blade(world, arms);
    if (move.kind == MoveKind::swing && arms.ticks == move.end_of(MovePhase::active))
        show_trails(world, arms.id, false);
}

bool is_dead(const World& world, EntityId id) {
    const auto* health = world.entities().find<Health>(id);
    return id == player_entity ? world.player.dead() : health != nullptr && health->health <= 0;
}

void advance(World& world, EntityId id) {
    Weapon& weapon = world.entities().edit_quietly<Weapon>(id);
    weapon.staggered = std::max(weapon.staggered - 1, 0);
    const bool is_paused = weapon.paused > 0;
    weapon.paused = std::max(weapon.paused - 1, 0);
    std::optional<Arms> arms = arms_of(world, id);
    if (!arms || state_of(world, *arms).move.empty()) return;
    if (is_paused) return;
    const bool is_lost = arms->move == nullptr || !world.entities().enabled(id) || is_dead(world, arms->wielder);
    if (is_lost || ++change(world, *arms).ticks >= arms->move->end_of(MovePhase::recovery))
        return end_move(world, *arms);
    ++arms->ticks;
    act(world, *arms);
}

}  // namespace

std::optional<Arms> arms_of(World& world, EntityId id) {
    const Entities& entities = world.entities();
    const EntityId own = entities.find<Weapon>(id) != nullptr ? id : weapon_of(entities, id);
    const auto* weapon = entities.find<Weapon>(own);
    const WeaponFile* file = weapon != nullptr ? Armory::of(world).file_of(world, *weapon) : nullptr;
    if (file == nullptr) return std::nullopt;
    const EntityId wielder = wielder_of(entities, own);
    return Arms{own, wielder ? wielder : own, file, file->find(weapon->move), weapon->ticks};
}

bool start_move(World& world, const Arms& arms, const Move& move) {
    const Weapon& before = state_of(world, arms);
    if (before.staggered > 0 || before.paused > 0 || before.ready[move.name].number().value_or(0) > world.story.clock ||
        (arms.move != nullptr && !may_interrupt(arms, move)) ||
        (move.kind == MoveKind::shot && loaded_rounds(world, arms) == 0) ||
        (move.kind == MoveKind::reload && rounds_to_load(world, arms) <= 0))
        return false;
    end_move(world, arms);
    const Transform local = *world.entities().find<Transform>(arms.id);
    Weapon& weapon = change(world, arms);
    std::tie(weapon.move, weapon.next, weapon.ticks) = std::tuple(move.name, move.next, -1);
    weapon.next_until = world.story.clock + move.end_of(MovePhase::recovery) + combo_ticks;
    std::tie(weapon.from_offset, weapon.from_rotation, weapon.from_scale) =
        std::tie(local.position, local.rotation, local.scale.x);
    record(world, "move", {{"name", name_of(world.entities(), arms.wielder)}, {"move", move.name}});
    tell(world, arms, "move", {move.name});
    show_start(world, {arms.id, arms.wielder, arms.file, &move, 0});
    return true;
}

void stagger(World& world, EntityId id, double seconds, EntityId by) {
    const auto* character = world.entities().find<Character>(id);
    if (character != nullptr && seconds <= character->poise) return;
    if (const std::optional<Arms> arms = arms_of(world, id)) {
        end_move(world, *arms);
        Weapon& weapon = change(world, *arms);
        weapon.staggered = std::max(weapon.staggered, ticks_in(seconds));
        weapon.next.clear();
    }
    record(world, "stagger", {{"target", name_of(world.entities(), id)}});
    emit(world, id, "stagger", {seconds, by});
}

void tell(World& world, const Arms& arms, std::string_view event, const std::vector<Value>& arguments) {
    emit(world, arms.id, event, arguments);
    if (arms.wielder != arms.id) emit(world, arms.wielder, event, arguments);
}

bool is_aiming(const World& world, const Arms& arms) {
    return arms.wielder == player_entity && arms.file->aim_zoom > 0 && world.command.held.has(Action::secondary) &&
           !world.player.dead() && (arms.move == nullptr || arms.move->kind == MoveKind::shot);
}

void show_weapon(World& world) {
    const std::optional<Arms> arms = arms_of(world, eye_entity);
    Show& show = world.show;
    const bool counts = arms && (arms->file->magazine > 0 || !arms->file->ammo.empty());
    const std::optional<std::int64_t> spare =
        counts && arms->file->magazine > 0 ? spare_rounds(world, *arms) : std::nullopt;
    show.set("ammo", counts ? Value(loaded_rounds(world, *arms)) : Value());
    show.set("spare_ammo", spare ? Value(*spare) : Value());
    show.hand_fov = arms ? arms->file->view_angle : WeaponFile{}.view_angle;
    show.zoom = arms && is_aiming(world, *arms) ? arms->file->aim_zoom : 1;
}

void run_weapons(World& world) {
    const std::optional<Arms> held = arms_of(world, eye_entity);
    if (held && !world.player.dead() && !world.story.carried.id) answer_buttons(world, *held);
    std::vector<EntityId> busy;
    for (const auto& [id, weapon] : world.entities().all<Weapon>()) {
        if (!weapon.move.empty() || weapon.staggered > 0 || weapon.paused > 0) busy.push_back(id);
    }
    // The player's goes first, so that a parry counts on the tick that it is pressed.
    std::ranges::sort(busy, {}, [&](EntityId id) { return held && id == held->id ? 0 : id.serial; });
    for (const EntityId id : busy) advance(world, id);
    if (const std::optional<Arms> now = arms_of(world, eye_entity)) pose_in_hand(world, *now);
}

}  // namespace firsthand
