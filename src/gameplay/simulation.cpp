#include "gameplay/simulation.h"

#include <algorithm>

#include "gameplay/spawn.h"
#include "gameplay/world.h"

namespace firsthand {

Simulation::Simulation(Game game, SimulationSetup setup, Problems& problems)
    : world_(new World{std::move(game), std::move(setup)}) {
    World& world = *world_;
    if (world.game.level.empty()) return;
    const auto cache = std::make_shared<ImportCache>(world.setup.cache_folder, world.setup.progress);
    Level& level = *world.level =
        read_level(std::make_shared<Content>(
                       ContentRequest{world.game.level, world.game.resolver, cache, world.setup.decode_images}),
                   nullptr, problems);
    if (!problems.errors.empty()) return;
    copy_entities(level.original, level.entities, [](EntityId) { return 0; });
    world.solids.build(level);
    world.rules = {world.game.player, find_spawn(level, world.game.player)};
    world.player = spawn_player(world.rules, level.space);
    world.random = {world.setup.seed};
}

Simulation::~Simulation() = default;

void Simulation::tick(const Command& command) {
    World& world = *world_;
    Entities& entities = world.level->entities;
    world.events.clear();
    entities.begin_tick();
    world.solids.update(*world.level);
    update_player(world.player, command, world.rules, world.level->space, world.events);
    entities.edit<Transform>(player_entity) = {world.player.mover.position, {0, world.player.aim.yaw, 0}};
    entities.edit<Transform>(eye_entity).position = {0, world.player.eye_height, 0};
    entities.edit<Transform>(eye_entity).rotation = {world.player.aim.pitch, 0, 0};
    ++world.clock;
    ++ticks_;
}

const Game& Simulation::game() const {
    return world_->game;
}
std::shared_ptr<const Level> Simulation::shared_level() const {
    return world_->level;
}
std::uint64_t Simulation::edition() const {
    return 0;
}
const Player& Simulation::player() const {
    return world_->player;
}
const PlayerRules& Simulation::rules() const {
    return world_->rules;
}
const Show& Simulation::show() const {
    return world_->show;
}
double Simulation::seconds() const {
    return static_cast<double>(world_->clock) / ticks_per_second;
}
const Events& Simulation::events() const {
    return world_->events;
}
const std::vector<Problem>& Simulation::errors() const {
    return world_->errors;
}
Entities& Simulation::edit_entities() {
    return world_->level->entities;
}
PlayerTuning& Simulation::edit_tuning() {
    return world_->rules.tuning;
}

std::optional<double> Simulation::hour() const {
    const auto environment = level().entities.only_or_default<Environment>();
    if (environment.day_length == 0) return environment.time ? std::optional(environment.time->hour) : std::nullopt;
    return environment.time.value_or(ClockTime{10}).hour + seconds() / environment.day_length * 24;
}

bool Simulation::happened(std::string_view event_type) const {
    return std::ranges::count(events(), event_type, &Event::type) > 0;
}

std::uint64_t Simulation::hash() const {
    Hasher hasher;
    hasher.add_all(world_->clock, world_->random, level().entities.hash());
    hash_player(player(), hasher);
    return hasher.value();
}

}  // namespace firsthand
