#pragma once

#include "world/entities.h"

// What the player does to other entities: using, pushing, carrying and throwing.
namespace firsthand {

struct World;

// The usable entities around the player, so that the rest cost nothing.
class NearUsables {
public:
    void notice(const Entities& entities, EntityId id);

    // At least all that are within reach of the eye.
    [[nodiscard]] std::span<const EntityId> around(const Entities& entities, const dvec3& eye, double reach);

private:
    dvec3 center_{0};
    double radius_ = -1;
    std::vector<EntityId> ids_;
};

// Answers `use` and `primary`, steers what is carried, and sets the prompt.
void use_hands(World& world);

// Pushes the bodies that the player is walking into.
void push_bodies(World& world);

// Finds a body that has been put, or let go, inside the player.
void notice_passed_body(World& world);

// The one body that the player does not collide with: that one, unless another is being carried.
[[nodiscard]] EntityId passed_body(const World& world);

void drop_carried(World& world);

}  // namespace firsthand
