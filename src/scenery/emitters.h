#pragma once

#include <deque>
#include <map>

#include "world/effects.h"
#include "world/level.h"

namespace firsthand {

struct Particle {
    dvec3 position;
    vec3 velocity;
    float age;    // From 0 at its birth to 1 at its death.
    float size;   // m.
    float angle;  // Radians.
};

// No particle is stored or stepped. Each is a function of its number and of where its emitter was at its birth, so
// those that nobody sees cost nothing, and no frame rate can change them.
struct Emitter {
    // From one change of the emitter until the next.
    struct Spell {
        double start;  // Seconds.
        double born;   // How many its rate had made by then.
        double rate;
        int burst;
        dvec3 from;  // It goes from here to there in its first tick.
        dvec3 to;
        mat3 basis;
    };

    EntityId id;
    Particles settings;
    bool is_on = false;
    std::deque<Spell> spells;

    // Around all its living particles.
    [[nodiscard]] WorldBounds bounds() const;

    // Oldest first.
    void visit(double seconds, FunctionRef<void(const Particle&)> visit) const;
};

// A level's emitters, with those that are gone but whose particles live on.
class Emitters {
public:
    // Those that are on start as if they always had been. Unless `with_bursts`, their bursts are over.
    void load(const Level& level, double seconds, bool with_bursts);

    // For each change, right after the tick that made it and that ended at `seconds`.
    void notice(const Entities& entities, EntityId id, double seconds);

    // Drops what no frame from now on can show.
    void forget(const Entities& entities, double seconds);

    [[nodiscard]] const std::map<std::uint32_t, Emitter>& all() const { return emitters_; }

private:
    std::map<std::uint32_t, Emitter> emitters_;  // By serial.
};

}  // namespace firsthand
