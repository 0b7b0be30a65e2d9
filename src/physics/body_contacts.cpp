#include "physics/body_contacts.h"

#include <algorithm>

#include "physics/crossing.h"

namespace firsthand {
namespace {

// Those that span the most, and the deepest if it stands out.
void keep_four(ContactPatch& patch) {
    std::vector<btManifoldPoint>& found = patch.found;
    const auto keep_best = [&](const auto& score) {
        const auto best = std::ranges::max_element(found, {}, score);
        patch.manifold->addManifoldPoint(*best, true);
        const btVector3 place = best->m_positionWorldOnA;
        found.erase(best);
        return place;
    };
    if (found.size() > MANIFOLD_CACHE_SIZE) {
        const btVector3 any = found[0].m_positionWorldOnA;
        const btVector3 a =
            keep_best([&](auto& p) { return p.m_positionWorldOnA.distance(any) - 100 * p.getDistance(); });
        const btVector3 b = keep_best([&](auto& p) { return p.m_positionWorldOnA.distance(a); });
        for (const btVector3& side : {patch.normal.cross(b - a), patch.normal.cross(a - b)})
            keep_best([&](auto& p) { return side.dot(p.m_positionWorldOnA - a); });
        found.clear();
    }
    for (const btManifoldPoint& point : found) patch.manifold->addManifoldPoint(point, true);
    found.clear();
}

// Finds a body's contacts anew. Those that are still there keep their impulses, which is what lets a stack settle.
class ContactFinder {
public:
    ContactFinder(BulletBody& member, const BodySurroundings& around)
        : member_(member), body_(member.body), around_(around) {
        for (ContactPatch& patch : member.patches) {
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
        constexpr Sight::Portals near_side = Sight::Portals::near_side;
        find_on({.bodies = false, .moving = false, .portals = near_side}, dmat4(1));
        for (const Collider* solid : solids)
            find_on({.only = solid->entity, .portals = near_side}, around_.motion_of(*solid));
        // Bullet knows nothing of the bodies that are beyond a portal, so they count as solids that stand still.
        if (!around_.space.openings().empty())
            find_on({.ignore = member_.id, .portals = Sight::Portals::far_side}, dmat4(1));
        member_.patches.remove_if([](const ContactPatch& patch) { return patch.found.empty(); });
        for (ContactPatch& patch : member_.patches) keep_four(patch);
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
        const auto test = [&](const Triangle& t, const Collider&) {
            touch(member_.hull, {dvec3(t[0]) * to_world, dvec3(t[1]) * to_world, dvec3(t[2]) * to_world},
                  move * to_world, dvec3(-up) * to_world, slack + glm::length(move), add);
        };
        around_.space.gather(from_bullet(pose.getOrigin()), narrowed(swept.grown(slack)), test, sight);
    }

    ContactPatch* patch_for(EntityId solid, const btVector3& normal) {
        constexpr std::size_t most_patches = 24;
        std::list<ContactPatch>& patches = member_.patches;
        auto patch = std::ranges::find_if(patches, [&](const ContactPatch& each) {
            return each.found.empty() || (each.solid == solid && each.normal.dot(normal) > 0.995);
        });
        if (patch == patches.end() && patches.size() >= most_patches) return nullptr;
        if (patch == patches.end()) patch = patches.emplace(patches.end(), *member_.world.getDispatcher(), body_);
        if (!patch->found.empty()) return &*patch;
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
        ContactPatch* patch = patch_for(solid, normal);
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
        const auto twin = std::ranges::find_if(patch->found, is_same);
        if (twin == patch->found.end()) return patch->found.push_back(point);
        if (point.getDistance() < twin->getDistance()) *twin = point;
    }

    BulletBody& member_;
    btRigidBody& body_;
    const BodySurroundings& around_;
    std::vector<btManifoldPoint> earlier_;
    btVector3 velocity_;  // Of the solid that is being tested, at the body's centre.
    btVector3 spin_;
};

}  // namespace

void find_contacts(BulletBody& member, const BodySurroundings& around) {
    ContactFinder(member, around).find();
}

void keep_inside(BulletBody& member, const Space& space) {
    btRigidBody& body = member.body;
    const dvec3 move = from_bullet(body.getCenterOfMassPosition()) - *member.awake_at;
    if (length_squared(move) < 1e-8) return;
    const auto wall =
        space.cast({*member.awake_at, glm::normalize(move), static_cast<float>(glm::length(move) + 0.001)},
                   {.bodies = false, .moving = false});
    if (!wall) return;
    const btVector3 normal = to_bullet(wall->passage.vector_back(wall->normal));
    body.setLinearVelocity(body.getLinearVelocity() - normal * std::min(normal.dot(body.getLinearVelocity()), 0.0));
    body.setCenterOfMassTransform(btTransform(body.getCenterOfMassTransform().getBasis(), to_bullet(*member.awake_at)));
}

const Opening* take_through(BulletBody& member, const BodySurroundings& around) {
    btRigidBody& body = member.body;
    const dvec3 move = from_bullet(body.getCenterOfMassPosition()) - *member.awake_at;
    const std::optional<Ingress> ingress = first_entry(around.space.openings(), *member.awake_at, move);
    if (!ingress) return nullptr;
    const dmat4& link = ingress->opening->link;
    // Bullet adds all of a tick's gravity before the move, so its velocity is that of the move's middle.
    const double beyond = member.id == around.passed ? 0 : (0.5 - ingress->share) * tick_seconds;
    body.setLinearVelocity(
        to_bullet(velocity_beyond(link, from_bullet(body.getLinearVelocity()), around.gravity, beyond)));
    body.setAngularVelocity(to_bullet(dmat3(link) * from_bullet(body.getAngularVelocity())));
    body.setCenterOfMassTransform(to_bullet(link) * body.getCenterOfMassTransform());
    member.world.updateSingleAabb(&body);
    return ingress->opening;
}

void drop_contacts_behind(std::span<const Opening> openings, btDispatcher& dispatcher) {
    for (int i = 0; i < dispatcher.getNumManifolds(); ++i) {
        btPersistentManifold& manifold = *dispatcher.getManifoldByIndexInternal(i);
        if (manifold.getNumContacts() == 0 || manifold.getBody1()->getBroadphaseHandle() == nullptr) continue;
        const dvec3 a = from_bullet(manifold.getBody0()->getWorldTransform().getOrigin());
        const dvec3 b = from_bullet(manifold.getBody1()->getWorldTransform().getOrigin());
        for (int k = manifold.getNumContacts(); k-- > 0;) {
            const dvec3 point = from_bullet(manifold.getContactPoint(k).getPositionWorldOnA());
            if (first_entry(openings, a, point - a).has_value() != first_entry(openings, b, point - b).has_value())
                manifold.removeContactPoint(k);
        }
    }
}

}  // namespace firsthand
