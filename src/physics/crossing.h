#pragma once

#include "physics/mover.h"

// A mover at a portal. It stays upright, so it is its middle that crosses, and it may have to make room for itself.
namespace firsthand {

// The velocity at the end of a tick whose last `seconds` were really spent beyond a portal, under gravity there.
[[nodiscard]] dvec3 velocity_beyond(const dmat4& link, const dvec3& velocity, double gravity, double seconds);

// A mover that has gone behind an opening, as it comes out of the other end; nothing if there is no room for it there.
// `share` is how much of the tick had passed.
[[nodiscard]] std::optional<Mover> cross(const Mover& mover, const Opening& entry, double share,
                                         const MoveTuning& tuning, const Space& space);

// In place of that: the mover from before its move, on its way out again.
[[nodiscard]] Mover turned_back(Mover mover, const Opening& entry, const MoveTuning& tuning);

// The mover, or failing that the nearest with room toward an opening's centre and then out in front of it.
[[nodiscard]] std::optional<Mover> make_room(const Mover& mover, const Opening& opening, const MoveTuning& tuning,
                                             const Space& space);

// The same for an opening that has closed on the mover, which must get out even if that is far to one side.
[[nodiscard]] std::optional<Mover> escape(const Mover& mover, const Opening& opening, const MoveTuning& tuning,
                                          const Space& space);

// Where a mover that is falling fast into a floor portal has to be, so as not to glance off its rim.
[[nodiscard]] dvec3 clear_of_rims(const Mover& mover, const MoveTuning& tuning, const Space& space);

// The change of velocity, up to `most`, that steers a fall into the floor portal that is being looked at.
[[nodiscard]] vec3 funnel(const Mover& mover, const dvec3& gaze, float most, const MoveTuning& tuning,
                          const Space& space);

}  // namespace firsthand
