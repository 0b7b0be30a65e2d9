#include "physics/rigid_bodies.h"

#include <BulletCollision/CollisionShapes/btShapeHull.h>
#include <btBulletDynamicsCommon.h>

#include <algorithm>

#include "physics/mover.h"

namespace firsthand {
namespace {

constexpr double everywhere = 1e13;

btVector3 to_bullet(const dvec3& v) {
    return {v.x, v.y, v.z};
}

dvec3 from_bullet(const btVector3& v) {
    return {v.x(), v.y(), v.z()};
}

btTransform to_bullet(const dmat4& m) {
    btTransform transform;
    transform.setFromOpenGLMatrix(&m[0][0]);
    return transform;
}

dmat4 from_bullet(const btTransform& transform) {
    dmat4 m;
    transform.getOpenGLMatrix(&m[0][0]);
    return m;
}

// The triangles of the space that a Sight sees, in a frame that may move with them.
class SpaceShape final : public btConcaveShape {
public:
    SpaceShape() { m_shapeType = CUSTOM_CONCAVE_SHAPE_TYPE; }

    const Space* space = nullptr;
    Sight sight;
    dmat4 frame{1};
    WorldBounds extent{dvec3(-everywhere), dvec3(everywhere)};

    void processAllTriangles(btTriangleCallback* callback, const btVector3& low, const btVector3& high) const override {
        const WorldBounds wanted = transformed(WorldBounds{from_bullet(low), from_bullet(high)}, frame);
        const dmat4 to_frame = inverse_affine(frame);
        int index = 0;
        const auto emit = [&](const Triangle& triangle) {
            std::array<btVector3, 3> corners;
            for (std::size_t i = 0; i < corners.size(); ++i)
                corners[i] = to_bullet(transform_point(to_frame, wanted.center() + dvec3(triangle[i])));
            callback->processTriangle(corners.data(), 0, index++);
        };
        space->gather(wanted.center(), narrowed(wanted.moved(-wanted.center())), emit, sight);
    }

    void getAabb(const btTransform& /*pose*/, btVector3& low, btVector3& high) const override {
        low = to_bullet(extent.low);
        high = to_bullet(extent.high);
    }

    void setLocalScaling(const btVector3& /*scale*/) override {}
    [[nodiscard]] const btVector3& getLocalScaling() const override { return unscaled_; }
    void calculateLocalInertia(btScalar /*mass*/, btVector3& inertia) const override { inertia.setZero(); }
    [[nodiscard]] const char* getName() const override { return "space"; }

private:
    btVector3 unscaled_{1, 1, 1};
};

// Solids stay where they were before the tick, with the velocities that take them to where they now are.
class Dynamics final : public btDiscreteDynamicsWorld {
public:
    using btDiscreteDynamicsWorld::btDiscreteDynamicsWorld;
    void saveKinematicState(btScalar /*seconds*/) override {}
};

std::unique_ptr<btConvexShape> fit_shape(const BodyBuild& build, const WorldBounds& bounds) {
    const dvec3 half = glm::max(bounds.size() / 2.0, 0.005);
    const double thinnest = std::min({half.x, half.y, half.z});
    if (build.shape == BodyShape::sphere) return std::make_unique<btSphereShape>(largest(half));
    const auto is_corner = [&](const dvec3& point) {
        return glm::distance(glm::abs(point - bounds.center()), half) < 1e-6;
    };
    constexpr std::size_t corners = 8;
    if (build.shape == BodyShape::box ||
        (build.points.size() >= corners && std::ranges::all_of(build.points, is_corner)))
        return std::make_unique<btBoxShape>(to_bullet(half));

    // A hull's margin lies outside its points, so they are drawn in by as much.
    const double margin = std::min(0.01, thinnest / 2);
    auto hull = std::make_unique<btConvexHullShape>();
    for (const dvec3& point : build.points)
        hull->addPoint(to_bullet((point - bounds.center()) * ((half - margin) / half)), false);
    hull->setMargin(0);
    constexpr int most_points = 64;
    if (btShapeHull fewer(hull.get()); hull->getNumPoints() > most_points && fewer.buildHull(0))
        hull = std::make_unique<btConvexHullShape>(&fewer.getVertexPointer()->x(), fewer.numVertices());
    hull->setMargin(margin);
    hull->recalcLocalAabb();
    return hull;
}

// A body that is in the world for as long as it lives.
struct Member {
    Member(Dynamics& dynamics, std::unique_ptr<btCollisionShape> own_shape, double mass, const btTransform& pose,
           int flags)
        : world(dynamics), shape(std::move(own_shape)), body(mass, nullptr, shape.get(), inertia(mass)) {
        body.setCenterOfMassTransform(pose);
        body.setCollisionFlags(flags);
        body.setFriction(1);  // Bullet multiplies the two that touch, so the moving body's own count.
        body.setRestitution(1);
        world.addRigidBody(&body);
    }
    Member(const Member&) = delete;
    Member& operator=(const Member&) = delete;
    ~Member() { world.removeRigidBody(&body); }

    [[nodiscard]] btVector3 inertia(double mass) const {
        btVector3 moments(0, 0, 0);
        if (mass > 0) shape->calculateLocalInertia(mass, moments);
        return moments;
    }

    Dynamics& world;
    std::unique_ptr<btCollisionShape> shape;
    btRigidBody body;
    EntityId id;
    dvec3 center{0};  // Of mass, in the entity's frame.
    bool wanted = false;
};

struct Waker final : btBroadphaseAabbCallback {
    Dynamics* world = nullptr;
    bool gone = false;

    bool process(const btBroadphaseProxy* proxy) override {
        auto* object = static_cast<btCollisionObject*>(proxy->m_clientObject);
        if (object->isStaticOrKinematicObject()) return true;
        object->activate();
        if (gone) world->getPairCache()->cleanProxyFromPairs(object->getBroadphaseHandle(), world->getDispatcher());
        return true;
    }
};

btDefaultCollisionConstructionInfo small_pools() {
    btDefaultCollisionConstructionInfo info;
    info.m_defaultMaxPersistentManifoldPoolSize = info.m_defaultMaxCollisionAlgorithmPoolSize = 512;
    return info;
}

}  // namespace

struct RigidBodies::Engine {
    btDefaultCollisionConfiguration configuration{small_pools()};
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    Dynamics world{&dispatcher, &broadphase, &solver, &configuration};
    Member still{world, std::make_unique<SpaceShape>(), 0, btTransform::getIdentity(),
                 btCollisionObject::CF_STATIC_OBJECT};
    std::map<std::uint32_t, Member> bodies;  // By serial, as are the next.
    std::map<std::uint32_t, Member> solids;  // Those that have moved, while a body is near.
    std::optional<Member> player;
    std::tuple<float, float, EntityId> player_build;

    void place_player(const BodySurroundings& around) {
        const std::tuple build{around.radius, around.height, around.carried};
        const btTransform pose(btMatrix3x3::getIdentity(), to_bullet(around.feet + dvec3(0, around.height / 2, 0)));
        if (std::exchange(player_build, build) != build || !player) {
            // A little thinner than the mover, so that what the mover has stopped against is not thrust away.
            auto capsule = std::make_unique<btCapsuleShape>(around.radius - 0.02,
                                                            std::max(around.height - 2 * around.radius, 0.0f));
            player.emplace(world, std::move(capsule), 0, pose, btCollisionObject::CF_KINEMATIC_OBJECT);
            player->body.setRestitution(0);
            player->body.setFriction(0);
            if (const auto carried = bodies.find(around.carried.serial); carried != bodies.end())
                player->body.setIgnoreCollisionCheck(&carried->second.body, true);
        }
        player->body.setCenterOfMassTransform(pose);
        player->body.forceActivationState(ISLAND_SLEEPING);  // Or it would keep all that it touches awake.
        world.updateSingleAabb(&player->body);
    }

    void place_solid(const Collider& collider, const BodySurroundings& around) {
        const auto known = solids.find(collider.entity.serial);
        if (collider.body || (known != solids.end() && known->second.wanted)) return;
        const dmat4 frame = compose(collider.transform[3], rotation_of(collider.transform), dvec3(1));
        Member& solid = known != solids.end()
                            ? known->second
                            : solids
                                  .try_emplace(collider.entity.serial, world, std::make_unique<SpaceShape>(), 0,
                                               to_bullet(frame), btCollisionObject::CF_KINEMATIC_OBJECT)
                                  .first->second;
        auto& shape = static_cast<SpaceShape&>(*solid.shape);
        std::tie(shape.space, shape.sight.only, shape.frame) = std::tuple(&around.space, collider.entity, frame);
        btVector3 velocity;
        btVector3 spin;
        btTransformUtil::calculateVelocity(to_bullet(frame), to_bullet(around.motion_of(collider) * frame),
                                           tick_seconds, velocity, spin);
        solid.body.setCenterOfMassTransform(to_bullet(frame));
        solid.body.setLinearVelocity(velocity);
        solid.body.setAngularVelocity(spin);
        solid.wanted = true;
    }
};

RigidBodies::RigidBodies() : engine_(std::make_unique<Engine>()) {
    engine_->world.setForceUpdateAllAabbs(false);
    engine_->world.getSolverInfo().m_numIterations = 16;
    engine_->world.getSolverInfo().m_restitutionVelocityThreshold = 1;
}

RigidBodies::~RigidBodies() = default;

void RigidBodies::add(EntityId id, const BodyBuild& build, const BodyState& state) {
    remove(id);
    WorldBounds bounds;
    for (const dvec3& point : build.points) bounds.include(point);
    Member& member =
        engine_->bodies
            .try_emplace(id.serial, engine_->world, fit_shape(build, bounds), build.mass, to_bullet(state.pose), 0)
            .first->second;
    member.id = id;
    member.center = bounds.center();
    btRigidBody& body = member.body;
    body.setFriction(build.friction);
    body.setRestitution(build.bounce);
    body.setDamping(0, build.shape == BodyShape::sphere ? 0.5 : 0.1);  // Stands in for rolling resistance.
    body.setSleepingThresholds(0.08, 0.15);
    const double thinnest = std::max(-largest(-bounds.size()) / 2, 0.005);
    body.setCcdMotionThreshold(thinnest / 2);
    body.setCcdSweptSphereRadius(thinnest * 0.8);
    set_state(id, state);
}

void RigidBodies::remove(EntityId id) {
    if (!engine_->bodies.contains(id.serial)) return;
    if (std::get<EntityId>(engine_->player_build) == id) engine_->player.reset();
    const WorldBounds place = bounds(id);
    engine_->bodies.erase(id.serial);
    disturb(place, false);
}

BodyState RigidBodies::state(EntityId id) const {
    const Member& member = engine_->bodies.at(id.serial);
    dmat4 pose = from_bullet(member.body.getCenterOfMassTransform());
    pose[3] = dvec4(transform_point(pose, -member.center), 1);
    return {pose, from_bullet(member.body.getLinearVelocity()), from_bullet(member.body.getAngularVelocity())};
}

void RigidBodies::set_state(EntityId id, const BodyState& state) {
    Member& member = engine_->bodies.at(id.serial);
    dmat4 pose = state.pose;
    pose[3] = dvec4(transform_point(pose, member.center), 1);
    member.body.setLinearVelocity(to_bullet(state.velocity));
    member.body.setAngularVelocity(to_bullet(state.spin));
    member.body.setCenterOfMassTransform(to_bullet(pose));
    member.body.activate();
    engine_->world.updateSingleAabb(&member.body);
}

void RigidBodies::push(EntityId id, const dvec3& impulse, const std::optional<dvec3>& at) {
    btRigidBody& body = engine_->bodies.at(id.serial).body;
    body.applyImpulse(to_bullet(impulse), at ? to_bullet(*at) - body.getCenterOfMassPosition() : btVector3(0, 0, 0));
    body.activate();
}

WorldBounds RigidBodies::bounds(EntityId id) const {
    btVector3 low;
    btVector3 high;
    engine_->bodies.at(id.serial).body.getAabb(low, high);
    return {from_bullet(low), from_bullet(high)};
}

void RigidBodies::disturb(const WorldBounds& bounds, bool gone) {
    Waker waker;
    waker.world = &engine_->world;
    waker.gone = gone;
    engine_->broadphase.aabbTest(to_bullet(bounds.low - 0.05), to_bullet(bounds.high + 0.05), waker);
}

void RigidBodies::step(const BodySurroundings& around, FunctionRef<void(EntityId, const BodyState&)> visit) {
    Engine& engine = *engine_;
    std::vector<EntityId> awake;
    for (auto& [serial, member] : engine.bodies) {
        if (member.body.isActive()) awake.push_back(member.id);
    }
    if (awake.empty()) return;

    auto& still = static_cast<SpaceShape&>(*engine.still.shape);
    std::tie(still.space, still.sight) = std::tuple(&around.space, Sight{.bodies = false, .moving = false});
    engine.place_player(around);
    for (auto& [serial, solid] : engine.solids) solid.wanted = false;
    for (auto& [serial, member] : engine.bodies) {  // A sleeper too, since it may be woken during the step.
        member.body.setGravity({0, -around.gravity, 0});
        member.wanted = member.body.isActive();
        const double reach = 0.5 + member.body.getLinearVelocity().length() * tick_seconds;
        around.space.visit_moving(bounds(member.id).grown(reach),
                                  [&](const Collider& collider) { engine.place_solid(collider, around); });
    }
    std::erase_if(engine.solids, [](const auto& entry) { return !entry.second.wanted; });

    engine.world.stepSimulation(tick_seconds, 0);
    for (auto& [serial, member] : engine.bodies) {
        if (member.wanted || member.body.isActive()) visit(member.id, state(member.id));
    }
}

}  // namespace firsthand
