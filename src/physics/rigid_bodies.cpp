#include "physics/rigid_bodies.h"

#include <algorithm>

#include "physics/body_contacts.h"
#include "physics/mover.h"

namespace firsthand {
namespace {

// The shape that Bullet tests against other bodies, and the one that is tested against the space.
std::pair<std::unique_ptr<btConvexShape>, Hull> fit_shape(const BodyBuild& build, const WorldBounds& bounds) {
    const dvec3 half = glm::max(bounds.size() / 2.0, 0.005);
    if (build.shape == BodyShape::sphere)
        return {std::make_unique<btSphereShape>(largest(half)), Hull{.radius = largest(half)}};
    std::vector<dvec3> points;
    for (const dvec3& point : build.points) points.push_back(point - bounds.center());
    constexpr std::size_t most_corners = 48;
    if (points.size() > most_corners) points = hull_around(points).corners;
    if (points.size() > most_corners) {
        // The farthest in each of some directions, spread over a spiral.
        std::vector<dvec3> fewer;
        for (std::size_t i = 0; i < most_corners; ++i) {
            const double height = 1 - (2.0 * static_cast<double>(i) + 1) / most_corners;
            const auto [sin, cos] = sin_cos(137.50776 * static_cast<double>(i));
            const dvec3 direction = dvec3(cos, 0, sin) * std::sqrt(1 - height * height) + dvec3(0, height, 0);
            fewer.push_back(
                std::ranges::max(points, {}, [&](const dvec3& point) { return glm::dot(point, direction / half); }));
        }
        points = fewer;
    }
    Hull hull = hull_around(points);
    const auto is_corner = [&](const dvec3& point) { return glm::distance(glm::abs(point), half) < 1e-6; };
    const bool is_flat = hull.faces.size() < 4;
    if (build.shape == BodyShape::box || is_flat ||
        (hull.corners.size() == 8 && std::ranges::all_of(hull.corners, is_corner))) {
        points.clear();
        for (int i = 0; i < 8; ++i) points.push_back(half * (dvec3(i & 1, i >> 1 & 1, i >> 2) * 2.0 - 1.0));
        return {std::make_unique<btBoxShape>(to_bullet(half)), hull_around(points)};
    }
    // Bullet's margin lies outside the points, so they are drawn in by as much.
    const double margin = std::min({0.01, half.x / 2, half.y / 2, half.z / 2});
    auto shape = std::make_unique<btConvexHullShape>();
    shape->setMargin(margin);
    for (const dvec3& corner : hull.corners) shape->addPoint(to_bullet(corner * ((half - margin) / half)));
    return {std::move(shape), std::move(hull)};
}

struct Waker final : btBroadphaseAabbCallback {
    bool process(const btBroadphaseProxy* proxy) override {
        auto* object = static_cast<btCollisionObject*>(proxy->m_clientObject);
        object->activate();
        return true;
    }
};

struct Dynamics final : btDiscreteDynamicsWorld {
    using btDiscreteDynamicsWorld::btDiscreteDynamicsWorld;

    void solveConstraints(btContactSolverInfo& settings) override {
        if (!openings.empty()) drop_contacts_behind(openings, *getDispatcher());
        btDiscreteDynamicsWorld::solveConstraints(settings);
    }

    std::span<const Opening> openings;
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
    std::map<std::uint32_t, BulletBody> bodies;  // By serial.
    std::optional<BulletBody> player;
    std::tuple<float, float, EntityId> player_build;

    void place_player(const BodySurroundings& around) {
        const std::tuple build{around.radius, around.height, around.passed};
        const btTransform pose(btMatrix3x3::getIdentity(), to_bullet(around.feet + dvec3(0, around.height / 2, 0)));
        if (std::exchange(player_build, build) != build || !player) {
            // A little thinner than the mover, so that what the mover has stopped against is not thrust away.
            auto capsule = std::make_unique<btCapsuleShape>(around.radius - 0.02,
                                                            std::max(around.height - 2 * around.radius, 0.0f));
            player.emplace(world, std::move(capsule), 0, pose, btCollisionObject::CF_KINEMATIC_OBJECT);
            player->body.setRestitution(0);
            player->body.setFriction(0);
            if (const auto passed = bodies.find(around.passed.serial); passed != bodies.end())
                player->body.setIgnoreCollisionCheck(&passed->second.body, true);
        }
        player->body.setCenterOfMassTransform(pose);
        player->body.forceActivationState(ISLAND_SLEEPING);  // Or it would keep all that it touches awake.
        world.updateSingleAabb(&player->body);
    }
};

RigidBodies::RigidBodies() : engine_(std::make_unique<Engine>()) {
    engine_->world.setForceUpdateAllAabbs(false);
    engine_->world.getSolverInfo().m_numIterations = 16;
    engine_->world.getSolverInfo().m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS;
    engine_->world.getSolverInfo().m_restitutionVelocityThreshold = 1;
}

RigidBodies::~RigidBodies() = default;

void RigidBodies::add(EntityId id, const BodyBuild& build, const BodyState& state) {
    remove(id);
    WorldBounds bounds;
    for (const dvec3& point : build.points) bounds.include(point);
    auto [shape, hull] = fit_shape(build, bounds);
    BulletBody& member =
        engine_->bodies.try_emplace(id.serial, engine_->world, std::move(shape), build.mass, to_bullet(state.pose), 0)
            .first->second;
    member.hull = std::move(hull);
    member.id = id;
    member.center = bounds.center();
    btRigidBody& body = member.body;
    body.setUserPointer(&member);
    body.setFriction(build.friction);
    body.setRestitution(build.bounce);
    body.setDamping(0, build.shape == BodyShape::sphere ? 0.5 : 0.1);  // Stands in for rolling resistance.
    body.setSleepingThresholds(0.08, 0.15);
    const double thinnest = member.thinnest = std::max(-largest(-bounds.size()) / 2, 0.005);
    body.setCcdMotionThreshold(thinnest);  // Against other bodies.
    body.setCcdSweptSphereRadius(thinnest * 0.8);
    set_state(id, state);
}

void RigidBodies::remove(EntityId id) {
    if (!engine_->bodies.contains(id.serial)) return;
    if (std::get<EntityId>(engine_->player_build) == id) engine_->player.reset();
    const WorldBounds place = bounds(id);
    engine_->bodies.erase(id.serial);
    disturb(place);
}

BodyState RigidBodies::state(EntityId id) const {
    const BulletBody& member = engine_->bodies.at(id.serial);
    dmat4 pose = from_bullet(member.body.getCenterOfMassTransform());
    pose[3] = dvec4(transform_point(pose, -member.center), 1);
    return {pose, from_bullet(member.body.getLinearVelocity()), from_bullet(member.body.getAngularVelocity())};
}

void RigidBodies::set_state(EntityId id, const BodyState& state) {
    BulletBody& member = engine_->bodies.at(id.serial);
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

EntityId RigidBodies::striker(EntityId id) const {
    const btCollisionObject* body = &engine_->bodies.at(id.serial).body;
    EntityId found;
    double hardest = 0;
    for (int i = 0; i < engine_->dispatcher.getNumManifolds(); ++i) {
        const btPersistentManifold& manifold = *engine_->dispatcher.getManifoldByIndexInternal(i);
        if (manifold.getBody0() != body && manifold.getBody1() != body) continue;
        const void* other = (manifold.getBody0() == body ? manifold.getBody1() : manifold.getBody0())->getUserPointer();
        double impulse = 0;
        for (int k = 0; k < manifold.getNumContacts(); ++k) impulse += manifold.getContactPoint(k).getAppliedImpulse();
        if (impulse <= hardest) continue;
        hardest = impulse;
        found = other != nullptr ? static_cast<const BulletBody*>(other)->id : EntityId{};
    }
    return found;
}

void RigidBodies::disturb(const WorldBounds& bounds) {
    Waker waker;
    engine_->broadphase.aabbTest(to_bullet(bounds.low - 0.05), to_bullet(bounds.high + 0.05), waker);
}

void RigidBodies::step(const BodySurroundings& around,
                       FunctionRef<void(EntityId, const BodyState&, const Opening*)> visit) {
    Engine& engine = *engine_;
    if (std::ranges::none_of(engine.bodies, [](const auto& entry) { return entry.second.body.isActive(); })) return;
    engine.place_player(around);
    for (auto& [serial, member] : engine.bodies) {
        const bool is_at_top_speed = member.body.getLinearVelocity().y() < -around.top_speed;
        member.body.setGravity({0, is_at_top_speed ? 0 : -around.gravity, 0});
        member.awake_at =
            member.body.isActive() ? std::optional(from_bullet(member.body.getCenterOfMassPosition())) : std::nullopt;
        if (member.awake_at) find_contacts(member, around);  // A sleeper keeps the contacts that it has.
    }
    engine.world.openings = around.space.openings();
    engine.world.stepSimulation(tick_seconds, 0);
    for (auto& [serial, member] : engine.bodies) {
        if (member.awake_at) keep_inside(member, around.space);
        const Opening* entry = member.awake_at ? take_through(member, around) : nullptr;
        if (member.awake_at || member.body.isActive()) visit(member.id, state(member.id), entry);
    }
}

}  // namespace firsthand
