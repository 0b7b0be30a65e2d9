#pragma once

#include "physics/space.h"

namespace firsthand {

struct World;

struct PortalShot {
    bool placed = false;
    std::optional<dvec3> end;  // Where the shot struck or was stopped, if anywhere.
};

// Puts a portal on what a ray meets, slid as far as it must be to fit, and enables it. If it cannot, nothing changes.
PortalShot place_portal(World& world, EntityId portal, const Ray& ray);

}  // namespace firsthand
