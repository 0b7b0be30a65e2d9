#pragma once

#include "core/random.h"
#include "gameplay/bodies.h"
#include "gameplay/hands.h"
#include "gameplay/simulation.h"
#include "gameplay/triggers.h"
#include "world/solids.h"

namespace firsthand {

// What lasts from level to level, besides the player. Its table saves and hashes it.
struct Story {
    double clock = 0;  // Ticks of play.
    double level_clock = 0;
    bool won = false;
    std::optional<dvec3> checkpoint;  // Where the player respawns in this level, if not at its start.
    double checkpoint_yaw = 0;

    Value tuning;                  // What scripts have changed of [player].
    Value items = Value::table();  // A list of {name, label, icon, count, entity}.
    int slot = 0;                  // Of the item in hand.
    EntityName carried;
    dvec3 carried_turn{0};  // Its rotation in the player's frame.
    EntityName passed;      // A body that has come to be inside the player, and goes through them until it is clear.
    dvec3 ride{0};          // m/s: the velocity of what the player last stood on.

    Value voice = Value::table();  // A list of lines, the first of which is being spoken.
    Value marker;                  // The objective's entity or place.
    double message_ends = 0;
    double blow_from = 0;  // The yaw toward the last blow that the player took.
    double blow_ends = 0;
    double stride = 0;  // m walked since the last footstep.

    static Fields fields();
};

// A call to be made before the tick ends.
struct Delivery {
    EntityId source;  // With none, every script gets it.
    std::string event;
    std::vector<Value> arguments;
};

struct Journey {
    std::string level;
    std::string entry;  // The name of the entity to arrive at, if not the level's start.
};

// The whole state of a running game, for the systems that advance it and the scripts that steer them.
struct World {
    Game game;
    SimulationSetup setup;
    std::shared_ptr<ImportCache> cache;
    std::unique_ptr<Behaviour> behaviour;

    std::shared_ptr<Level> level = std::make_shared<Level>();
    std::optional<std::string> scene_text;  // A test's, in place of the level's file.
    std::vector<EntityId> copies;           // The entity made from each of the level's originals, by their indices.
    std::uint64_t edition = 0;
    Value visited = Value::table();  // The other levels as they were left, by name.
    std::uint64_t visited_hash = 0;

    PlayerRules rules;
    Player player;
    Story story;
    Random random;
    Show show;
    bool paused = false;

    // These follow from the above.
    Solids solids;
    Bodies bodies;
    Triggers triggers;
    NearUsables usables;
    std::shared_ptr<class Crowd> crowd;  // Both are made when they are first needed.
    std::shared_ptr<class Armory> armory;
    std::vector<WorldBounds> disturbed;   // Where solids have changed since the last tick.
    std::vector<Opening> known_openings;  // As follow_portals last saw them.
    std::map<std::string, Path, std::less<>> sound_files;

    // These last for one tick.
    Command command;
    Actions pressed;
    int state_changes = 0;  // Under way, one inside another.
    Passage passage;        // The player's.
    Events events;
    std::size_t old_events = 0;  // The last tick's. Any after these came between ticks, and count as the next one's.
    std::size_t old_sounds = 0;
    std::vector<Delivery> deliveries;
    std::vector<EntityId> unbound;  // Entities whose scripts are to be bound and started.
    std::vector<EntityId> doomed;
    std::optional<Journey> journey;

    std::vector<Problem> errors;
    std::vector<Problem> warnings;

    [[nodiscard]] Entities& entities() const { return level->entities; }
    [[nodiscard]] const Space& space() const { return level->space; }

    // The time of day, if the level has one. It goes on past 24.
    [[nodiscard]] std::optional<double> hour() const;

    // Lists a mistake in the game's files, and logs it if it is new.
    void report(const Problem& problem);

    // The same for several. Returns true if there was no error.
    bool report(const Problems& problems);
};

}  // namespace firsthand
