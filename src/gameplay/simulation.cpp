#include "gameplay/simulation.h"

#include <algorithm>

#include "gameplay/levels.h"
#include "gameplay/packing.h"
#include "gameplay/save_file.h"
#include "gameplay/states.h"
#include "gameplay/tick.h"
#include "gameplay/world.h"

namespace firsthand {

Simulation::Simulation(Game game, SimulationSetup setup, Problems& problems)
    : world_(new World{std::move(game), std::move(setup)}) {
    World& world = *world_;
    world.cache = std::make_shared<ImportCache>(world.setup.cache_folder, world.setup.progress);
    world.behaviour = world.setup.make_behaviour(world);
    if (world.game.level.empty()) return;
    if (world.setup.save.empty()) start_game(world, world.game.level, std::nullopt, problems);
    if (const Status loaded = world.setup.save.empty() ? Done{} : load(world.setup.save); !loaded)
        problems.error(loaded.problem());
}

Simulation::~Simulation() = default;

void Simulation::tick(const Command& command) {
    run_tick(*world_, command);
    ++ticks_;
}

const Game& Simulation::game() const {
    return world_->game;
}
std::shared_ptr<const Level> Simulation::shared_level() const {
    return world_->level;
}
std::uint64_t Simulation::edition() const {
    return world_->edition;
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
    return world_->story.clock / ticks_per_second;
}
std::optional<double> Simulation::hour() const {
    return world_->hour();
}
bool Simulation::paused() const {
    return world_->paused;
}
bool Simulation::won() const {
    return world_->story.won;
}
const Events& Simulation::events() const {
    return world_->events;
}
const std::vector<Problem>& Simulation::errors() const {
    return world_->errors;
}
Entities& Simulation::edit_entities() {
    return world_->entities();
}
PlayerTuning& Simulation::edit_tuning() {
    return world_->rules.tuning;
}

double Simulation::time_in_state(const StateMachine& machine) const {
    return firsthand::time_in_state(*world_, machine);
}

bool Simulation::player_jumped() const {
    const auto is_jump = [](const Event& event) {
        return event.type == "respawn" || event.type == "level" ||
               (event.type == "teleport" && event.details["name"] == "player" && event.details["portal"].is_nil());
    };
    return std::ranges::any_of(events(), is_jump);
}

const Passage& Simulation::player_passage() const {
    return world_->passage;
}

bool Simulation::happened(std::string_view event_type) const {
    return std::ranges::count(events(), event_type, &Event::type) > 0;
}

std::uint64_t Simulation::hash() const {
    Hasher hasher;
    hasher.add_all(world_->random, world_->entities().hash(), world_->visited_hash);
    hash_fields(Story::fields(), &world_->story, hasher);
    hash_player(player(), hasher);
    for (const auto& [name, value] : show().values.entries()) {
        if (name.text() == "level") continue;  // A file's name is no part of the state.
        hash_value(name, hasher);
        hash_value(value, hasher);
    }
    for (const Page& page : show().pages) hasher.add_text(page.name);
    world_->behaviour->hash(hasher);
    return hasher.value();
}

Status Simulation::save(const Path& file) {
    Result<Value> game = pack_game(*world_);
    if (!game) return game.problem();
    Value parts;
    parts.set("about", Value::table({{"game", world_->game.name}, {"level", level().name}, {"seconds", seconds()}}));
    parts.set("game", std::move(*game));
    return write_save(file, parts);
}

Status Simulation::load(const Path& file) {
    const Result<Value> game = read_save(file, "game");
    if (!game) return game.problem();
    const Status unpacked = unpack_game(*world_, *game);
    return unpacked ? unpacked : Problem{file, 0, unpacked.problem().message};
}

Status Simulation::restart() {
    Problems problems;
    start_game(*world_, world_->game.level, std::nullopt, problems);
    return problems.errors.empty() ? Status(Done{}) : problems.errors[0];
}

bool Simulation::reload(std::span<const Path> changed) {
    return reload_game(*world_, changed);
}

std::string Simulation::console(std::string_view line) {
    std::string answer = world_->behaviour->evaluate(line);
    catch_up(*world_);
    return answer;
}

}  // namespace firsthand
