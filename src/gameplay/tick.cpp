#include "gameplay/tick.h"

#include <algorithm>

#include "core/text.h"
#include "gameplay/animation.h"
#include "gameplay/crossings.h"
#include "gameplay/crowd.h"
#include "gameplay/eye.h"
#include "gameplay/hands.h"
#include "gameplay/health.h"
#include "gameplay/inventory.h"
#include "gameplay/levels.h"
#include "gameplay/movers.h"
#include "gameplay/poses.h"
#include "gameplay/shots.h"
#include "gameplay/signals.h"
#include "gameplay/sounds.h"
#include "gameplay/timers.h"
#include "gameplay/weapons.h"
#include "gameplay/world.h"

namespace firsthand {
namespace {

dvec3 players_middle(const World& world) {
    return middle_of(world.player.mover, world.rules.tuning.move);
}

void update_space(World& world) {
    world.solids.update(*world.level);
    follow_portals(world, players_middle(world));
}

void notice_changes(World& world) {
    world.entities().take_changes(Watcher::gameplay, [&](EntityId id, Change change) {
        world.bodies.notice(world, id, change == Change::moved);
        world.triggers.notice(world.entities(), id);
        world.usables.notice(world.entities(), id);
    });
}

// A page's values travel as text.
Value typed(const std::string& text) {
    if (text == "true" || text == "false") return text == "true";
    const Value number = to_integer(text)  ? Value(*to_integer(text))
                         : to_number(text) ? Value(*to_number(text))
                                           : Value();
    return to_text(number) == text ? number : text;  // So "007" stays text, and no text at all is nil.
}

void take_choices(World& world, const Command& command) {
    for (const auto& [id, value] : command.ui) {
        if (id == "pause" || id == "resume") world.paused = id == "pause";
        std::vector<Page>& pages = world.show.pages;
        const auto top = std::ranges::find(pages.rbegin(), pages.rend(), true, &Page::modal);
        const bool closes = id == "close" && top != pages.rend();
        announce(world, "ui", {id, closes ? top->name : typed(value)});
        if (!closes) continue;
        pages.erase(std::next(top).base());
        ++world.show.revision;
    }
}

// While a page has the keys, the player's hands are off them.
void take_input(World& world, const Command& command) {
    const bool is_free = std::ranges::none_of(world.show.pages, &Page::modal);
    world.command = {is_free ? command.move : dvec2(0), command.aim, is_free ? command.held : Actions{}};
    world.pressed = {world.command.held.bits & ~world.player.held.bits};
    if (is_free) select_slot(world, command.select);
}

void announce_actions(World& world, Actions released) {
    for (std::size_t i = 0; i < world.game.action_names.size(); ++i) {
        if (world.pressed.has(static_cast<Action>(i)) && !world.player.dead())
            announce(world, "press", {world.game.action_names[i]});
        if (released.has(static_cast<Action>(i))) announce(world, "release", {world.game.action_names[i]});
    }
}

void respawn(World& world) {
    PlayerRules rules = world.rules;
    if (world.story.checkpoint)
        std::tie(rules.spawn.feet, rules.spawn.aim.yaw) = std::tie(*world.story.checkpoint, world.story.checkpoint_yaw);
    world.player = spawn_player(rules, world.space());
    world.story.ride = dvec3(0);
    world.entities().cut(player_entity);
    record(world, "respawn");
    emit(world, player_entity, "respawn");
}

void announce_moves(World& world, const Agility& before, const MoveResult& moved) {
    const Agility& now = moved.mover.agility;
    for (const auto& [event, has_happened] : {std::pair("jump", moved.jumped),
                                              {"wall_jump", moved.jumped && now.last_wall != dvec3(0)},
                                              {"dash", moved.dashed},
                                              {"wall_run", now.wall != dvec3(0) && before.wall == dvec3(0)},
                                              {"mantle", now.mantle_rise > 0 && before.mantle_rise == 0}}) {
        if (!has_happened) continue;
        record(world, event);
        emit(world, player_entity, event);
    }
    if (moved.dashed) static_cast<void>(play_sound(world, "kit/sounds/dash.ogg", {.volume = 0.5f}));
}

// Returns the speed at which they landed, if they did.
std::optional<float> move_player(World& world) {
    Player& player = world.player;
    if (player.dead() && ++player.ticks_dead >= world.rules.tuning.respawn_ticks) {
        respawn(world);
        return std::nullopt;
    }
    notice_passed_body(world);
    const Mover before = player.mover;
    const Triggers::Immersion immersion = world.triggers.immersion_of(world.entities(), player_entity);
    const Situation situation{static_cast<float>(immersion.water - before.position.y), immersion.ladder,
                              passed_body(world)};
    const MoveResult moved = update_player(player, world.command, situation, world.rules, world.space());
    if (before.grounded && !player.mover.grounded) player.mover.velocity += world.story.ride;
    announce_moves(world, before.agility, moved);
    push_bodies(world);
    keep_player_out(world);
    right_view(player);
    cross_player(world, before);
    return moved.landing_speed;
}

// On something that moves, a landing is only as hard as the difference in speed.
void finish_move(World& world, std::optional<float> landing, const dvec3& ride) {
    Player& player = world.player;
    world.story.ride = ride;
    if (landing) {
        const float speed = std::max(*landing + static_cast<float>(ride.y), 0.0f);
        player.mover.velocity -= vec3(ride.x, 0, ride.z);
        record(world, "land", {{"speed", speed}});
        emit(world, player_entity, "land", {speed});
        hurt(world, player_entity, fall_damage(speed, world.rules.tuning), {});
    }
    if (world.rules.spawn.fly_speed == 0 && player.mover.position.y < world.rules.spawn.fatal_depth)
        hurt(world, player_entity, infinity, {});
}

void update_show(World& world) {
    Show& show = world.show;
    const Player& player = world.player;
    show.set("health", std::ceil(double{player.health}));
    show.set("max_health", world.rules.tuning.health);
    show.set("dead", player.dead());
    show.set("dash_ready", world.rules.tuning.move.dash && player.mover.agility.dash_wait == 0);
    show.set("damage", damage_pointer(world));
    show_weapon(world);
    show.set("won", world.story.won);
    show.set("level", world.level->name);
    show.set("underwater", world.triggers.immersion_of(world.entities(), player_entity).water > player.eye().y);
    if (world.story.message_ends <= world.story.clock) show.set("message", {});

    const EntityId marked = world.entities().current(world.story.marker.entity());
    const auto* place = world.story.marker.as<dvec3>();
    show.marker = place != nullptr ? std::optional(*place) : std::nullopt;
    if (marked) show.marker = world.entities().world_transform(marked)[3];
}

void age_show(Show& show) {
    constexpr float calming = 1.5f;  // Of a full shake, a second.
    show.shake = std::max(show.shake - calming * tick_seconds, 0.0f);
    show.rumble = std::max(show.rumble - 4 * calming * tick_seconds, 0.0f);
    std::erase_if(show.lines, [](DebugLine& line) { return --line.ticks <= 0; });
}

void finish(World& world) {
    place_player_entities(world);
    notice_changes(world);
    world.triggers.update(world);
    settle(world);
    follow_bones(world.entities(), *world.level->content);  // Scripts may have changed clips since they ran.
    run_voice(world);
    update_space(world);
    update_show(world);
}

void run_systems(World& world, const Command& command) {
    world.entities().begin_tick();
    world.passage = {};
    age_show(world.show);
    take_choices(world, command);
    if (world.paused) return settle(world);

    ++world.story.clock;
    ++world.story.level_clock;
    take_input(world, command);
    const Actions released{world.player.held.bits & ~world.command.held.bits};
    update_space(world);
    const std::optional<float> landing = move_player(world);
    world.player.held = world.command.held;
    place_player_entities(world);
    notice_changes(world);
    use_hands(world);
    announce_actions(world, released);
    settle(world);

    run_timers(world);
    world.behaviour->update();
    settle(world);

    run_weapons(world);
    settle(world);

    run_glides(world);
    run_animations(world);
    notice_changes(world);
    world.disturbed.clear();
    world.level->space.take_disturbed([&](const WorldBounds& bounds) { world.disturbed.push_back(bounds); });
    world.bodies.step(world);
    const dvec3 middle = players_middle(world);
    const dvec3 ride = world.passage.vector_back(move_solids(world));  // It turns with them if they now cross.
    follow_portals(world, middle);
    finish_move(world, landing, world.passage.vector(ride));
    if (world.crowd || !world.entities().all<Character>().empty()) Crowd::of(world).step(world);
    run_projectiles(world);
    take_steps(world, landing > 3);
    finish_glides(world);
    finish(world);
    if (world.journey) travel(world, *std::exchange(world.journey, std::nullopt));
}

}  // namespace

void run_tick(World& world, const Command& command) {
    const auto forget = [](auto& list, std::size_t count) {
        list.erase(list.begin(), list.begin() + static_cast<std::ptrdiff_t>(std::min(count, list.size())));
    };
    forget(world.events, world.old_events);
    forget(world.show.sounds, world.old_sounds);
    run_systems(world, command);
    world.old_events = world.events.size();
    world.old_sounds = world.show.sounds.size();
}

void catch_up(World& world) {
    world.player.health = std::min(world.player.health, world.rules.tuning.health);
    place_player_entities(world);
    settle(world);
    follow_bones(world.entities(), *world.level->content);
    notice_changes(world);
    update_space(world);
    Armory::prepare(world);
    if (const std::optional<Arms> held = arms_of(world, eye_entity); held && world.story.clock == 0)
        hold_at_rest(world, *held);
    if (!world.entities().all<Character>().empty()) Crowd::of(world).prepare(world);
    update_show(world);
}

void teleport_player(World& world, const dvec3& feet, const Aim& aim) {
    drop_carried(world);
    world.player.mover = place_mover(feet, world.rules.tuning.move, world.space());
    world.player.aim = turned(aim, {});
    std::tie(world.player.lean, world.player.tilt) = std::pair(Player{}.lean, Player{}.tilt);
    world.story.ride = dvec3(0);
    place_player_entities(world);
    world.entities().cut(player_entity);
}

}  // namespace firsthand
