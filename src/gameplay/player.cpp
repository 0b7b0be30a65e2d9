#include "gameplay/player.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "physics/crossing.h"

namespace firsthand {
namespace {

constexpr FieldRules length{.least = 0.01, .most = 100};
constexpr FieldRules rate{.least = 0, .most = 1000};

MoveIntent intent_of(const Command& command, const Player& player, const Situation& situation) {
    if (player.dead()) return {.crouch = true};
    const bool is_swimming = situation.water > player.eye_height * 0.7f && !player.mover.grounded;
    const double by_keys = (command.held.has(Action::jump) ? 1 : 0) - (command.held.has(Action::crouch) ? 1 : 0);
    return {
        .direction = walking_direction(command),
        .sprint = command.held.has(Action::sprint),
        .crouch = command.held.has(Action::crouch) && !is_swimming,
        .jump = command.held.has(Action::jump) && (is_swimming || !player.held.has(Action::jump)),
        .dash = command.held.has(Action::dash) && !player.held.has(Action::dash),
        .heading = orientation({command.aim.yaw, 0}) * dvec3(0, 0, -1),
        .rise = static_cast<float>(std::clamp(by_keys + command.move.y * sin_cos(command.aim.pitch).sin, -1.0, 1.0)),
        .water = situation.water,
        .ladder = situation.ladder,
        .ignore = situation.passed};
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

}  // namespace

Fields PlayerTuning::fields() {
    static constexpr std::array table{
        field<&PlayerTuning::eye_height>("eye_height", length),
        field<&PlayerTuning::health>("health", {.least = 1}),
        field<&PlayerTuning::safe_fall>("safe_fall", {.least = 0}),
        field<&PlayerTuning::fall_damage>("fall_damage", {.least = 0}),
        field<&PlayerTuning::respawn_ticks>("respawn_ticks", {.least = 1}),
        field<&PlayerTuning::reach>("reach", length),
        field<&PlayerTuning::carry_mass>("carry_mass", {.least = 0}),
        field<&PlayerTuning::push_force>("push_force", {.least = 0}),
        field<&PlayerTuning::throw_speed>("throw_speed", rate),
        field<&PlayerTuning::funnel>("funnel", rate),
        field<&PlayerTuning::head_bob>("head_bob", {.least = 0, .most = 3}),
        field<&PlayerTuning::landing_dip>("landing_dip", {.least = 0, .most = 3}),
        field<&PlayerTuning::wall_tilt>("wall_tilt", {.least = 0, .most = 90}),
        field<&PlayerTuning::speed_fov>("speed_fov", {.least = 0, .most = 60}),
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
        field<&MoveTuning::swim_speed>("swim_speed", rate),
        field<&MoveTuning::climb_speed>("climb_speed", rate),
        field<&MoveTuning::grace_ticks>("grace_ticks", {.least = 0, .most = 60}),
        field<&MoveTuning::buffer_ticks>("buffer_ticks", {.least = 0, .most = 60}),
        field<&MoveTuning::sprint>("sprint"),
        field<&MoveTuning::dash>("dash"),
        field<&MoveTuning::dash_speed>("dash_speed", rate),
        field<&MoveTuning::dash_time>("dash_time", rate),
        field<&MoveTuning::dash_cooldown>("dash_cooldown", rate),
        field<&MoveTuning::wall_run>("wall_run"),
        field<&MoveTuning::wall_run_speed>("wall_run_speed", rate),
        field<&MoveTuning::wall_run_time>("wall_run_time", rate),
        field<&MoveTuning::wall_run_gravity>("wall_run_gravity", rate),
        field<&MoveTuning::wall_jump_speed>("wall_jump_speed", rate),
        field<&MoveTuning::mantle>("mantle"),
        field<&MoveTuning::mantle_height>("mantle_height", length),
        field<&MoveTuning::mantle_speed>("mantle_speed", {.least = 0.1, .most = 100}),
        field<&MoveTuning::grab_speed>("grab_speed", rate),
    };
    return table;
}

Fields agility_fields() {
    constexpr FieldRules unit{.least = -1.001, .most = 1.001};
    static constexpr std::array table{
        field<&Agility::grace>("grace"),
        field<&Agility::buffered>("buffered"),
        field<&Agility::dash>("dash"),
        field<&Agility::dash_wait>("dash_wait"),
        field<&Agility::speed_after_dash>("speed_after_dash"),
        field<&Agility::wall_ticks>("wall_ticks"),
        field<&Agility::wall>("wall", unit),
        field<&Agility::last_wall>("last_wall", unit),
        field<&Agility::mantle_rise>("mantle_rise", {.least = 0}),
        field<&Agility::mantle_way>("mantle_way", unit),
    };
    return table;
}

Result<Value> tune(PlayerTuning& tuning, std::string_view name, const Value& value) {
    std::vector<std::string> known;
    for (const auto& [fields, owner] :
         {std::pair<Fields, void*>(PlayerTuning::fields(), &tuning), {PlayerTuning::move_fields(), &tuning.move}}) {
        for (const Field& field : fields) known.emplace_back(field.name);
        const Field* field = find_field(fields, name);
        if (field == nullptr) continue;
        const Value before = get_field(*field, owner);
        const Status put = value.is_nil() ? Done{} : put_field(*field, owner, value);
        return put ? Result<Value>(before) : put.problem();
    }
    return Problem{.message = fmt::format("unknown player setting {}; {}", quote(name), suggest(name, known))};
}

Player spawn_player(const PlayerRules& rules, const Space& space) {
    const Spawn& spawn = rules.spawn;
    Player player{.mover = spawn.fly_speed > 0 ? Mover{spawn.feet} : place_mover(spawn.feet, rules.tuning.move, space),
                  .aim = spawn.aim,
                  .health = rules.tuning.health};
    player.eye_height = resting_eye_height(player, rules.tuning);
    return player;
}

MoveResult update_player(Player& player, const Command& command, const Situation& situation, const PlayerRules& rules,
                         const Space& space) {
    player.aim = turned(command.aim, {});
    if (rules.spawn.fly_speed > 0) {
        player.mover.velocity = flight_velocity(command, rules.spawn.fly_speed);
        player.mover.position += dvec3(player.mover.velocity * tick_seconds);
        return {player.mover};
    }
    const MoveIntent intent = intent_of(command, player, situation);
    const dvec3 gaze = orientation(player.aim) * dvec3(0, 0, -1);
    const vec3 steering = funnel(player.mover, gaze, rules.tuning.funnel * tick_seconds, rules.tuning.move, space);
    const bool would_leave = glm::dot(intent.direction, steering) < 0 && command.move.y <= 0;
    if (!would_leave) player.mover.velocity += steering;
    const dvec3 nudged = clear_of_rims(player.mover, rules.tuning.move, space);
    player.lean += std::exchange(player.mover.position, nudged) - nudged;
    const MoveResult moved = step(player.mover, intent, rules.tuning.move, space);
    player.mover = moved.mover;
    ease_eye(player, moved.stepped, rules.tuning, space);
    return moved;
}

vec3 walking_direction(const Command& command) {
    const auto [sin, cos] = sin_cos(command.aim.yaw);
    const dvec2 move = clamp_length(command.move, 1);
    return {move.x * cos - move.y * sin, 0, -move.x * sin - move.y * cos};
}

float fall_damage(float speed, const PlayerTuning& tuning) {
    constexpr float rounding = 1e-3f;  // m. A fall of exactly the safe height is safe.
    const float beyond = speed * speed / (2 * tuning.move.gravity) - tuning.safe_fall;
    return beyond > rounding ? beyond * tuning.fall_damage : 0;
}

void hash_player(const Player& player, Hasher& hasher) {
    // Binding every member by name makes a new one a compile error here.
    const auto& [mover, aim, held, health, eye_height, ticks_dead, lean, tilt] = player;
    const auto& [position, velocity, grounded, crouched, foothold, agility] = mover;
    hash_fields(agility_fields(), &agility, hasher);
    hasher.add_all(position, velocity, grounded, crouched, foothold, aim, held, health, eye_height, ticks_dead, lean,
                   tilt);
}

dvec3 flight_velocity(const Command& command, float speed) {
    constexpr double sprint_gain = 4;
    const dvec2 move = clamp_length(command.move, 1);
    const double rise = (command.held.has(Action::jump) ? 1 : 0) - (command.held.has(Action::crouch) ? 1 : 0);
    const dvec3 direction = orientation(command.aim) * dvec3(move.x, 0, -move.y) + dvec3(0, rise, 0);
    return clamp_length(direction, 1) * (speed * (command.held.has(Action::sprint) ? sprint_gain : 1));
}

}  // namespace firsthand
