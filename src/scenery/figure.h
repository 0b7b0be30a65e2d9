#pragma once

#include "scenery/keeper.h"

namespace firsthand {

// How the player stands and moves, at the last tick.
struct Bearing {
    dvec3 center{0};
    double height = 0;
    vec3 velocity{0};
    double eye_height = 0;
    double standing_eye_height = 0;
    double pitch = 0;
};

// Where the body is in a frame.
struct Posture {
    dmat4 feet;
    dvec3 eye;  // The camera's place, on the body's side of any portal that is between them.
};

// A portal can leave the eye far from where it belongs. The body then leans about its middle to keep its head there.
[[nodiscard]] Posture posture_of(const Poser& poser, const Bearing& bearing, const dvec3& camera,
                                 std::span<const Opening> openings);

// The player's body: the parts of the level's `player_body` prefab, posed by their names.
class Figure {
public:
    // A level that has not loaded the prefab has no body.
    void load(const Level& level, Keeper& keeper);

    // Adds its parts, with the feet at `feet`. With `holds`, a hand goes to what the player holds.
    void pose(const Level& level, const dmat4& feet, const Bearing& bearing, double seconds, bool holds,
              std::vector<Guest>& guests) const;

private:
    struct Part {
        EntityId id;
        Item item;
        dmat4 local;
    };

    const Entities* prefab_ = nullptr;
    std::vector<Part> parts_;
};

}  // namespace firsthand
