#include "physics/rigid_bodies.h"

#include <btBulletDynamicsCommon.h>

#include <algorithm>
#include <list>

#include "physics/hull.h"
#include "physics/mover.h"

namespace firsthand {
namespace {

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

// The contacts of one body with one solid along one normal. Bullet keeps up to four of them.
struct Patch {
    Patch(btDispatcher& own_dispatcher, btRigidBody& body)
        : dispatcher(own_dispatcher), manifold(dispatcher.getNewManifold(&body, &anchor)) {
        anchor.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
        anchor.forceActivationState(ISLAND_SLEEPING);
    }
    Patch(const Patch&) = delete;
    Patch& operator=(const Patch&) = delete;
    ~Patch() { dispatcher.releaseManifold(manifold); }

    btDispatcher& dispatcher;
    btSphereShape no_shape{1};
    btRigidBody anchor{0, nullptr, &no_shape};  // Stands for the solid, and has its velocity.
    btPersistentManifold* manifold;
    EntityId solid;
    btVector3 normal;
};

// A body that is in the world for as long as it lives.
struct Member {
    Member(btDynamicsWorld& dynamics, std::unique_ptr<btCollisionShape> own_shape, double mass, const btTransform& pose,
           int flags)
        : world(dynamics), shape(std::move(own_shape)), body(mass, nullptr, shape.get(), inertia(mass)) {
        body.setCenterOfMassTransform(pose);
        body.setCollisionFlags(flags);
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

    btDynamicsWorld& world;
    std::unique_ptr<btCollisionShape> shape;
    btRigidBody body;
    EntityId id;
    dvec3 center{0};      // Of mass, in the entity's frame.
    double thinnest = 0;  // m from there to its nearest face.
    Hull hull;
    std::list<Patch> patches;
    std::optional<dvec3> awake_at;  // Where its centre was before this step.
};

// Finds a body's contacts anew. Those that are still there keep their impulses, which is what lets a stack settle.
class ContactFinder {
public:
    ContactFinder(Member& member, const BodySurroundings& around)
        : member_(member), body_(member.body), around_(around) {
        for (Patch& patch : member.patches) {
            for (int i = 0; i < patch.manifold->getNumContacts(); ++i)
                earlier_.push_back(patch.manifold->getContactPoint(i));
            patch.manifold->clearManifold();
        }
    }

    void find() {
        const dvec3 center = from_bullet(body_.getCenterOfMassPosition());
        const dvec3 reach(member_.hull.radius + 1 + body_.getLinearVelocity().length() * tick_seconds);
        std::vector<const Collider*> solids;
        around_.space.visit_moving({center - reach, center + reach}, [&](const Collider& collider) {
            if (!collider.body && std::ranges::count(solids, collider.entity, &Collider::entity) == 0)
                solids.push_back(&collider);
        });
        std::ranges::sort(solids, {}, [](const Collider* solid) { return solid->entity.serial; });
        find_on({.bodies = false, .moving = false}, dmat4(1));
        for (const Collider* solid : solids) find_on({.only = solid->entity}, around_.motion_of(*solid));
        member_.patches.remove_if([](const Patch& patch) { return patch.manifold->getNumContacts() == 0; });
    }

private:
    void find_on(const Sight& sight, const dmat4& motion) {
        const btTransform& pose = body_.getCenterOfMassTransform();
        btTransformUtil::calculateVelocity(pose, to_bullet(motion) * pose, tick_seconds, velocity_, spin_);
        if (motion == dmat4(1)) velocity_ = spin_ = {0, 0, 0};
        const dmat3 to_world(from_bullet(pose));
        const dvec3 move = from_bullet(body_.getLinearVelocity() - velocity_) * double{tick_seconds};
        const double slack = 0.02 + (body_.getAngularVelocity() - spin_).length() * tick_seconds * member_.hull.radius;
        btVector3 low;
        btVector3 high;
        body_.getAabb(low, high);
        WorldBounds swept{from_bullet(low - pose.getOrigin()), from_bullet(high - pose.getOrigin())};
        swept.include(swept.moved(move));
        const auto add = [&](const HullContact& contact) { add_contact(sight.only, contact); };
        const auto test = [&](const Triangle& t) {
            touch(member_.hull, {dvec3(t[0]) * to_world, dvec3(t[1]) * to_world, dvec3(t[2]) * to_world},
                  move * to_world, dvec3(-up) * to_world, slack + glm::length(move), add);
        };
        around_.space.gather(from_bullet(pose.getOrigin()), narrowed(swept.grown(slack)), test, sight);
    }

    Patch* patch_for(EntityId solid, const btVector3& normal) {
        constexpr std::size_t most_patches = 24;
        std::list<Patch>& patches = member_.patches;
        auto patch = std::ranges::find_if(patches, [&](const Patch& each) {
            return each.manifold->getNumContacts() == 0 || (each.solid == solid && each.normal.dot(normal) > 0.995);
        });
        if (patch == patches.end() && patches.size() >= most_patches) return nullptr;
        if (patch == patches.end()) patch = patches.emplace(patches.end(), *member_.world.getDispatcher(), body_);
        if (patch->manifold->getNumContacts() > 0) return &*patch;
        std::tie(patch->solid, patch->normal) = std::tie(solid, normal);
        patch->anchor.setWorldTransform(body_.getCenterOfMassTransform());
        patch->anchor.setLinearVelocity(velocity_);
        patch->anchor.setAngularVelocity(spin_);
        return &*patch;
    }

    void add_contact(EntityId solid, const HullContact& contact) {
        const btTransform& pose = body_.getCenterOfMassTransform();
        const btVector3 local = to_bullet(contact.point);
        const btVector3 normal = pose.getBasis() * to_bullet(contact.normal);
        const double closing = -normal.dot(body_.getVelocityInLocalPoint(pose.getBasis() * local) - velocity_);
        if (contact.gap > 0.02 + std::max(closing, 0.0) * tick_seconds) return;
        Patch* patch = patch_for(solid, normal);
        if (patch == nullptr) return;
        const auto is_same = [&](const btManifoldPoint& other) {
            return other.m_localPointA.distance(local) < member_.thinnest / 8 &&
                   other.m_normalWorldOnB.dot(normal) > 0.99;
        };
        // The solver takes a gap off a bounce, so one that is due in this step is made a little early.
        const bool bounces = closing * body_.getRestitution() > 0.6 && contact.gap < closing * tick_seconds;
        btManifoldPoint point(local, local, normal, bounces ? std::min(contact.gap, 0.0) : contact.gap);
        point.m_positionWorldOnA = point.m_positionWorldOnB = pose * local;
        point.m_combinedFriction = body_.getFriction();
        point.m_combinedRestitution = bounces ? body_.getRestitution() : 0;
        if (const auto earlier = std::ranges::find_if(earlier_, is_same); earlier != earlier_.end() && !bounces)
            point.m_appliedImpulse = earlier->m_appliedImpulse;
        for (int i = 0; i < patch->manifold->getNumContacts(); ++i) {
            btManifoldPoint& twin = patch->manifold->getContactPoint(i);
            if (!is_same(twin)) continue;
            if (point.getDistance() < twin.getDistance()) twin = point;
            return;
        }
        patch->manifold->addManifoldPoint(point, true);
    }

    Member& member_;
    btRigidBody& body_;
    const BodySurroundings& around_;
    std::vector<btManifoldPoint> earlier_;
    btVector3 velocity_;  // Of the solid that is being tested, at the body's centre.
    btVector3 spin_;
};

// Whatever the solver has made of a squeeze or a spin, a body's centre never passes through the level.
void keep_inside(Member& member, const Space& space) {
    btRigidBody& body = member.body;
    const dvec3 move = from_bullet(body.getCenterOfMassPosition()) - *member.awake_at;
    if (length_squared(move) < 1e-8) return;
    const auto wall =
        space.cast({*member.awake_at, glm::normalize(move), static_cast<float>(glm::length(move) + 0.001)},
                   {.bodies = false, .moving = false});
    if (!wall) return;
    const btVector3 normal = to_bullet(dvec3(wall->normal));
    body.setLinearVelocity(body.getLinearVelocity() - normal * std::min(normal.dot(body.getLinearVelocity()), 0.0));
    body.setCenterOfMassTransform(btTransform(body.getCenterOfMassTransform().getBasis(), to_bullet(*member.awake_at)));
}

struct Waker final : btBroadphaseAabbCallback {
    bool process(const btBroadphaseProxy* proxy) override {
        auto* object = static_cast<btCollisionObject*>(proxy->m_clientObject);
        object->activate();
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
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
    std::map<std::uint32_t, Member> bodies;  // By serial.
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
    Member& member =
        engine_->bodies.try_emplace(id.serial, engine_->world, std::move(shape), build.mass, to_bullet(state.pose), 0)
            .first->second;
    member.hull = std::move(hull);
    member.id = id;
    member.center = bounds.center();
    btRigidBody& body = member.body;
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

void RigidBodies::disturb(const WorldBounds& bounds) {
    Waker waker;
    engine_->broadphase.aabbTest(to_bullet(bounds.low - 0.05), to_bullet(bounds.high + 0.05), waker);
}

void RigidBodies::step(const BodySurroundings& around, FunctionRef<void(EntityId, const BodyState&)> visit) {
    Engine& engine = *engine_;
    if (std::ranges::none_of(engine.bodies, [](const auto& entry) { return entry.second.body.isActive(); })) return;
    engine.place_player(around);
    for (auto& [serial, member] : engine.bodies) {
        member.body.setGravity({0, -around.gravity, 0});
        member.awake_at =
            member.body.isActive() ? std::optional(from_bullet(member.body.getCenterOfMassPosition())) : std::nullopt;
        if (member.awake_at) ContactFinder(member, around).find();  // A sleeper keeps the contacts that it has.
    }
    engine.world.stepSimulation(tick_seconds, 0);
    for (auto& [serial, member] : engine.bodies) {
        if (member.awake_at) keep_inside(member, around.space);
        if (member.awake_at || member.body.isActive()) visit(member.id, state(member.id));
    }
}

}  // namespace firsthand
