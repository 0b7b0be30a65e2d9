#pragma once

#include "physics/space.h"
#include "world/entities.h"

namespace firsthand {

enum class PortalShape : std::uint8_t { rectangle, oval };

// It faces its entity's +Z. Linked to another, and with both enabled, it is an opening of the space.
struct Portal {
    static constexpr std::string_view type_name = "portal";

    EntityName link;  // Either end may name the other.
    dvec2 size{1.6, 2.7};
    PortalShape shape = PortalShape::rectangle;
    std::optional<Color> color;  // Of a glowing rim, and of its face while it is closed. With none, it has neither.

    static Fields fields();
};

// The portal that this one's own `link` names, if there is one.
[[nodiscard]] EntityId linked_portal(const Entities& entities, EntityId id);

// Its place and shape, with no link.
[[nodiscard]] Opening opening_of(const Entities& entities, EntityId id);

// Both ends of every open pair, oldest first. A pair opens only as far as its smaller end, and not where either end is
// sunk in a floor or a wall of the space.
[[nodiscard]] std::vector<Opening> find_openings(const Entities& entities, const Space& space);

// What crosses portals along with this entity: the player, or the rigid body or projectile that it is a part of.
[[nodiscard]] EntityId traveller_of(const Entities& entities, EntityId id);

}  // namespace firsthand
