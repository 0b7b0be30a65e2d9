#include "gameplay/player.h"

#include <algorithm>

namespace firsthand {
namespace {

constexpr FieldRules length{.least = 0.01, .most = 100};
constexpr FieldRules rate{.least = 0, .most = 1000};

void hurt(Player& player, float amount, Events& events) {
    if (amount <= 0 || player.dead()) return;
    player.health = std::max(player.health - amount, 0.0f);
    events.push_back({"damage", Value::table({{"target", "player"}, {"amount", amount}})});
    if (player.dead()) events.push_back({"death", Value::table({{"target", "player"}})});
}

float fall_damage(float speed, const PlayerTuning& tuning) {
    constexpr float rounding = 1e-3f;  // m. A fall of exactly the safe height is safe.
    const float beyond = speed * speed / (2 * tuning.move.gravity) - tuning.safe_fall;
    return beyond > rounding ? beyond * tuning.fall_damage : 0;
}

MoveIntent intent_of(const Command& command, const Player& player) {
    if (player.dead()) return {.crouch = true};
    const auto [sin, cos] = sin_cos(command.aim.yaw);
    const dvec2 move = clamp_length(command.move, 1);
    return {.direction = {move.x * cos - move.y * sin, 0, -move.x * sin - move.y * cos},
            .sprint = command.held.has(Action::sprint),
            .crouch = command.held.has(Action::crouch),
            .jump = command.held.has(Action::jump) && !player.held.has(Action::jump)};
}

float resting_eye_height(const Player& player, const PlayerTuning& tuning) {
    if (player.dead()) return std::min(tuning.eye_height, tuning.move.radius);
    const float stoop = player.mover.crouched ? std::max(tuning.move.height - tuning.move.crouch_height, 0.0f) : 0;
    return std::max(tuning.eye_height - stoop, std::min(tuning.eye_height, tuning.move.radius));
}

void ease_eye(Player& player, float stepped, const PlayerTuning& tuning, const Space& space) {
    constexpr float kept = 0.82f;      // Of the lag, each tick.
    constexpr float most_lag = 1.1f;   // m.
    constexpr float headroom = 0.12f;  // m. Any nearer a ceiling, and the near plane would cut it.
    const float resting = resting_eye_height(player, tuning);
    const float lag = std::max(player.eye_height - stepped - resting, -most_lag) * kept;
    player.eye_height = std::abs(lag) < 1e-4f ? resting : resting + lag;
    if (player.eye_height <= resting) return;
    if (const auto ceiling = space.cast({player.mover.position + dvec3(0, resting, 0), up, lag + headroom})) {
        player.eye_height = resting + std::max(ceiling->distance - headroom, 0.0f);
    }
}

void walk(Player& player, const Command& command, const PlayerRules& rules, const Space& space, Events& events) {
    const MoveResult moved = step(player.mover, intent_of(command, player), rules.tuning.move, space);
    player.mover = moved.mover;
    if (moved.jumped) events.push_back({"jump"});
    if (moved.landing_speed) {
        events.push_back({"land", Value::table({{"speed", *moved.landing_speed}})});
        hurt(player, fall_damage(*moved.landing_speed, rules.tuning), events);
    }
    if (player.mover.position.y < rules.spawn.fatal_depth) hurt(player, player.health, events);
    ease_eye(player, moved.stepped, rules.tuning, space);
}

}  // namespace

Fields PlayerTuning::fields() {
    static constexpr std::array table{
        field<&PlayerTuning::eye_height>("eye_height", length),
        field<&PlayerTuning::health>("health", {.least = 1}),
        field<&PlayerTuning::safe_fall>("safe_fall", {.least = 0}),
        field<&PlayerTuning::fall_damage>("fall_damage", {.least = 0}),
        field<&PlayerTuning::respawn_ticks>("respawn_ticks", {.least = 1}),
    };
    return table;
}

Fields PlayerTuning::move_fields() {
    static constexpr std::array table{
        field<&MoveTuning::radius>("radius", length),
        field<&MoveTuning::height>("height", length),
        field<&MoveTuning::crouch_height>("crouch_height", length),
        field<&MoveTuning::walk_speed>("walk_speed", rate),
        field<&MoveTuning::sprint_speed>("sprint_speed", rate),
        field<&MoveTuning::crouch_speed>("crouch_speed", rate),
        field<&MoveTuning::acceleration>("acceleration", rate),
        field<&MoveTuning::air_acceleration>("air_acceleration", rate),
        field<&MoveTuning::step_height>("step_height", {.least = 0, .most = 100}),
        field<&MoveTuning::max_slope>("max_slope", {.least = 1, .most = 85}),
        field<&MoveTuning::jump_height>("jump_height", rate),
        field<&MoveTuning::gravity>("gravity", {.least = 0.01, .most = 1000}),
        field<&MoveTuning::top_speed>("top_speed", {.least = 1, .most = 1000}),
    };
    return table;
}

Player spawn_player(const PlayerRules& rules, const Space& space) {
    const Spawn& spawn = rules.spawn;
    Player player{.mover = spawn.fly_speed > 0 ? Mover{spawn.feet} : place_mover(spawn.feet, rules.tuning.move, space),
                  .aim = spawn.aim,
                  .health = rules.tuning.health};
    player.eye_height = resting_eye_height(player, rules.tuning);
    return player;
}

void update_player(Player& player, const Command& command, const PlayerRules& rules, const Space& space,
                   Events& events) {
    player.aim = turned(command.aim, {});
    if (player.dead() && ++player.ticks_dead >= rules.tuning.respawn_ticks) {
        player = spawn_player(rules, space);
        events.push_back({"respawn"});
    } else if (rules.spawn.fly_speed > 0) {
        player.mover.velocity = flight_velocity(command, rules.spawn.fly_speed);
        player.mover.position += dvec3(player.mover.velocity * tick_seconds);
    } else {
        walk(player, command, rules, space, events);
    }
    player.held = command.held;
}

void hash_player(const Player& player, Hasher& hasher) {
    // Binding every member by name makes a new one a compile error here.
    const auto& [mover, aim, held, health, eye_height, ticks_dead] = player;
    const auto& [position, velocity, grounded, crouched, foothold] = mover;
    hasher.add_all(position, velocity, grounded, crouched, foothold, aim, held, health, eye_height, ticks_dead);
}

dvec3 flight_velocity(const Command& command, float speed) {
    constexpr double sprint_gain = 4;
    const dvec2 move = clamp_length(command.move, 1);
    const double rise = (command.held.has(Action::jump) ? 1 : 0) - (command.held.has(Action::crouch) ? 1 : 0);
    const dvec3 direction = orientation(command.aim) * dvec3(move.x, 0, -move.y) + dvec3(0, rise, 0);
    return clamp_length(direction, 1) * (speed * (command.held.has(Action::sprint) ? sprint_gain : 1));
}

}  // namespace firsthand
