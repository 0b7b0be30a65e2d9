#pragma once

#include <btBulletDynamicsCommon.h>

#include <list>

#include "physics/hull.h"
#include "physics/rigid_bodies.h"

// How one of Bullet's bodies meets the space. Only rigid_bodies.cpp needs this.
namespace firsthand {

inline btVector3 to_bullet(const dvec3& v) {
    return {v.x, v.y, v.z};
}

inline dvec3 from_bullet(const btVector3& v) {
    return {v.x(), v.y(), v.z()};
}

inline btTransform to_bullet(const dmat4& m) {
    btTransform transform;
    transform.setFromOpenGLMatrix(&m[0][0]);
    return transform;
}

inline dmat4 from_bullet(const btTransform& transform) {
    dmat4 m;
    transform.getOpenGLMatrix(&m[0][0]);
    return m;
}

// The contacts of one body with one solid along one normal. Bullet keeps up to four of them.
struct ContactPatch {
    ContactPatch(btDispatcher& own_dispatcher, btRigidBody& body)
        : dispatcher(own_dispatcher), manifold(dispatcher.getNewManifold(&body, &anchor)) {
        anchor.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
        anchor.forceActivationState(ISLAND_SLEEPING);
    }
    ContactPatch(const ContactPatch&) = delete;
    ContactPatch& operator=(const ContactPatch&) = delete;
    ~ContactPatch() { dispatcher.releaseManifold(manifold); }

    btDispatcher& dispatcher;
    btSphereShape no_shape{1};
    btRigidBody anchor{0, nullptr, &no_shape};  // Stands for the solid, and has its velocity.
    btPersistentManifold* manifold;
    EntityId solid;
    btVector3 normal;
    std::vector<btManifoldPoint> found;
};

// A body that is in the world for as long as it lives.
struct BulletBody {
    BulletBody(btDynamicsWorld& dynamics, std::unique_ptr<btCollisionShape> own_shape, double mass,
               const btTransform& pose, int flags)
        : world(dynamics), shape(std::move(own_shape)), body(mass, nullptr, shape.get(), inertia(mass)) {
        body.setCenterOfMassTransform(pose);
        body.setCollisionFlags(flags);
        world.addRigidBody(&body);
    }
    BulletBody(const BulletBody&) = delete;
    BulletBody& operator=(const BulletBody&) = delete;
    ~BulletBody() { world.removeRigidBody(&body); }

    [[nodiscard]] btVector3 inertia(double mass) const {
        btVector3 moments(0, 0, 0);
        if (mass > 0) shape->calculateLocalInertia(mass, moments);
        return moments;
    }

    btDynamicsWorld& world;
    std::unique_ptr<btCollisionShape> shape;
    btRigidBody body;
    EntityId id;
    dvec3 center{0};      // Of mass, in the entity's frame.
    double thinnest = 0;  // m from there to its nearest face.
    Hull hull;
    std::list<ContactPatch> patches;
    std::optional<dvec3> awake_at;  // Where its centre was before this step.
};

// For the step that is about to be taken.
void find_contacts(BulletBody& member, const BodySurroundings& around);

// Whatever the solver has made of a squeeze or a spin, a body's centre never passes through the level.
void keep_inside(BulletBody& member, const Space& space);

// If its centre has passed into a portal, puts it at the other end, and returns the one that it entered.
const Opening* take_through(BulletBody& member, const BodySurroundings& around);

// The part of a body that has gone into a portal does not touch the bodies that are behind the portal.
void drop_contacts_behind(std::span<const Opening> openings, btDispatcher& dispatcher);

}  // namespace firsthand
