#pragma once

#include "physics/capsule.h"
#include "physics/mover.h"

// What one moving solid does to a mover. The space already has the solid in its new place, and `carried` is where the
// mover's feet would be if they were fixed to it.
namespace firsthand {

[[nodiscard]] bool stands_on(const Mover& mover, const dvec3& carried, EntityId solid, const MoveTuning& tuning,
                             const Space& space);

// The nearest that the mover can stay to where it is, however fast the solid came.
[[nodiscard]] dvec3 pushed_by(const Mover& mover, const dvec3& carried, EntityId solid, const MoveTuning& tuning,
                              const Space& space);

// Where the mover ends up if it is slid toward `target` through all that `sight` sees.
[[nodiscard]] dvec3 slid_toward(const Mover& mover, const dvec3& target, const Sight& sight, const MoveTuning& tuning,
                                const Space& space);

[[nodiscard]] float overlap_depth(const Mover& mover, const Sight& sight, const MoveTuning& tuning, const Space& space);
[[nodiscard]] bool has_room(const Mover& mover, const Sight& sight, const MoveTuning& tuning, const Space& space);

// What the mover would meet within a short move. The contact's point is relative to the feet.
[[nodiscard]] std::optional<Contact> feel(const Mover& mover, const vec3& move, const Sight& sight,
                                          const MoveTuning& tuning, const Space& space);

}  // namespace firsthand
