#pragma once

#include <optional>

#include "world/animation.h"
#include "world/level.h"

namespace firsthand {

// Where a frame falls between two ticks, and where it has the player's eye.
struct Instant {
    float between = 1;         // 0 is the tick before the last, and 1 the last.
    std::optional<dmat4> eye;  // Without one, the eye is wherever its entity is.
};

// m in a tick. Anything faster was put there, and must not be seen on its way.
inline constexpr double longest_stride = 3;

// A share of the way from one transform to another, turning and not shrinking on the way.
[[nodiscard]] dmat4 blend_poses(const dmat4& from, const dmat4& to, double share);

// Says where entities are drawn in one frame.
class Poser {
public:
    Poser(const Level& level, const Instant& instant) : level_(level), between_(instant.between), eye_(instant.eye) {}

    [[nodiscard]] dmat4 pose(EntityId id) const;
    [[nodiscard]] Playback playback(EntityId id, const Rig& rig) const {
        return playback_of(level_.entities, id, rig, between_);
    }

    // Whether it descends from the player's eye.
    [[nodiscard]] bool is_held(EntityId id) const { return level_.entities.descends_from(id, eye_entity); }

    // Whether its pose may differ in the next frame with no change to the entity.
    [[nodiscard]] bool is_under_way(EntityId id) const;

private:
    const Level& level_;
    float between_;
    std::optional<dmat4> eye_;
};

}  // namespace firsthand
