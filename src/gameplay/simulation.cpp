#include "gameplay/simulation.h"

#include <algorithm>

#include "gameplay/spawn.h"

namespace firsthand {

Simulation::Simulation(Level level, const PlayerTuning& tuning, std::uint64_t seed)
    : level_(std::move(level)),
      rules_{tuning, find_spawn(level_, tuning)},
      player_(spawn_player(rules_, level_.space)),
      random_{seed} {}

void Simulation::tick(const Command& command) {
    events_.clear();
    update_player(player_, command, rules_, level_.space, events_);
    ++ticks_;
}

bool Simulation::happened(std::string_view event_type) const {
    return std::ranges::count(events_, event_type, &Event::type) > 0;
}

std::uint64_t Simulation::hash() const {
    Hasher hasher;
    hasher.add(ticks_);
    hasher.add(random_);
    hasher.add(level_.entities.hash());
    hash_player(player_, hasher);
    return hasher.value();
}

}  // namespace firsthand
