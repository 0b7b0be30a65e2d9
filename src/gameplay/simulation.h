#pragma once

#include "core/random.h"
#include "gameplay/player.h"
#include "world/level.h"

namespace firsthand {

// The whole state of a running game. It is a function of the game's files, a seed and one Command a tick, and sees
// no window, GL or clock.
class Simulation {
public:
    Simulation(Level level, const PlayerTuning& tuning, std::uint64_t seed);

    void tick(const Command& command);

    [[nodiscard]] const Level& level() const { return level_; }
    [[nodiscard]] const Player& player() const { return player_; }
    [[nodiscard]] const PlayerRules& rules() const { return rules_; }
    [[nodiscard]] const Events& events() const { return events_; }  // Of the last tick.
    [[nodiscard]] std::int64_t ticks() const { return ticks_; }     // Run so far, and so the next one's number.
    [[nodiscard]] bool happened(std::string_view event_type) const;

    // Equal for equal states, on any machine and at any path.
    [[nodiscard]] std::uint64_t hash() const;

private:
    Level level_;
    PlayerRules rules_;
    Player player_;
    Random random_;
    Events events_;
    std::int64_t ticks_ = 0;
};

}  // namespace firsthand
