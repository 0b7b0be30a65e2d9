#pragma once

#include <map>
#include <memory>
#include <optional>

#include "physics/space.h"

namespace firsthand {

enum class BodyShape : std::uint8_t { hull, box, sphere };

struct BodyBuild {
    std::vector<dvec3> points;  // In the body's frame. Its shape is fitted around them.
    BodyShape shape = BodyShape::hull;
    double mass = 1;  // kg.
    double friction = 0;
    double bounce = 0;
};

struct BodyState {
    dmat4 pose{1};  // With no scale.
    dvec3 velocity{0};
    dvec3 spin{0};  // Radians a second.
};

// What bodies meet during one tick, besides each other.
struct BodySurroundings {
    const Space& space;  // As it was before the tick.
    double gravity;
    double top_speed;                               // Of a fall.
    FunctionRef<dmat4(const Collider&)> motion_of;  // How a solid has moved since, in the world.
    dvec3 feet;                                     // The player's capsule, which is a wall to them.
    float radius;
    float height;
    EntityId passed;  // The body that goes through the player, as a carried one does.
};

// The only use of Bullet. It has no world of its own, and is given each body's contacts with the space.
class RigidBodies {
public:
    RigidBodies();
    RigidBodies(const RigidBodies&) = delete;
    RigidBodies& operator=(const RigidBodies&) = delete;
    ~RigidBodies();

    void add(EntityId id, const BodyBuild& build, const BodyState& state);
    void remove(EntityId id);

    // All but `state` wake it.
    [[nodiscard]] BodyState state(EntityId id) const;
    void set_state(EntityId id, const BodyState& state);
    void push(EntityId id, const dvec3& impulse, const std::optional<dvec3>& at);

    [[nodiscard]] WorldBounds bounds(EntityId id) const;

    // The body that pressed hardest on this one in the last step, if any did.
    [[nodiscard]] EntityId striker(EntityId id) const;

    // Wakes the bodies near a solid that has moved.
    void disturb(const WorldBounds& bounds);

    // Advances one tick, and visits the bodies that were awake, oldest first, each with any portal that it has crossed.
    void step(const BodySurroundings& surroundings,
              FunctionRef<void(EntityId, const BodyState&, const Opening*)> visit);

private:
    struct Engine;
    std::unique_ptr<Engine> engine_;
};

}  // namespace firsthand
