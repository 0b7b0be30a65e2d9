#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletCollisionCommon.h>

#include <algorithm>
#include <deque>

#include "course.h"
#include "physics/mover.h"

namespace firsthand {
namespace {

btVector3 to_bullet(const vec3& v) {
    return {v.x, v.y, v.z};
}

// Single precision, a quantized tree, walkers that ignore each other and no dynamics world: Bullet at its fastest.
class Bullet final : public Contender {
public:
    void build(const Course& course) override {
        btIndexedMesh part;
        part.m_numTriangles = static_cast<int>(course.indices.size() / 3);
        part.m_triangleIndexBase = reinterpret_cast<const unsigned char*>(course.indices.data());
        part.m_triangleIndexStride = 3 * sizeof(std::uint32_t);
        part.m_numVertices = static_cast<int>(course.positions.size());
        part.m_vertexBase = reinterpret_cast<const unsigned char*>(course.positions.data());
        part.m_vertexStride = sizeof(vec3);
        mesh_.addIndexedMesh(part);
        shape_ = std::make_unique<btBvhTriangleMeshShape>(&mesh_, true);
        ground_.setCollisionShape(shape_.get());
        world_.addCollisionObject(&ground_, btBroadphaseProxy::StaticFilter);
    }

    std::size_t cast(std::span<const Ray> rays) override {
        return std::ranges::count_if(rays, [&](const Ray& ray) {
            const btVector3 from = to_bullet(ray.origin);
            const btVector3 to = from + to_bullet(ray.direction * ray.reach);
            btCollisionWorld::ClosestRayResultCallback result(from, to);
            world_.rayTest(from, to, result);
            return result.hasHit();
        });
    }

    void place_walkers(std::span<const vec3> feet) override {
        broadphase_.getOverlappingPairCache()->setInternalGhostPairCallback(&ghost_pairs_);
        for (const vec3& position : feet) {
            btPairCachingGhostObject& ghost = ghosts_.emplace_back();
            ghost.setCollisionShape(&capsule_);
            ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
            auto& walker = walkers_.emplace_back(&ghost, &capsule_, tuning.step_height, to_bullet(up));
            walker.setGravity(to_bullet(-up * tuning.gravity));
            walker.setMaxSlope(glm::radians(tuning.max_slope));
            // The controller's constructor turns the body from Z up, and this capsule is Y up already.
            ghost.setWorldTransform(
                btTransform(btQuaternion::getIdentity(), to_bullet(position + up * (tuning.height / 2))));
            world_.addCollisionObject(&ghost, btBroadphaseProxy::CharacterFilter, btBroadphaseProxy::StaticFilter);
        }
    }

    double tick(std::span<const vec3> headings) override {
        double covered = 0;
        for (std::size_t i = 0; i < walkers_.size(); ++i) {
            const btVector3 before = ghosts_[i].getWorldTransform().getOrigin();
            walkers_[i].setWalkDirection(to_bullet(headings[i] * (tuning.walk_speed * tick_seconds)));
            walkers_[i].updateAction(&world_, tick_seconds);
            covered += ((ghosts_[i].getWorldTransform().getOrigin() - before) * btVector3(1, 0, 1)).length();
        }
        return covered;
    }

private:
    static constexpr MoveTuning tuning{};

    btTriangleIndexVertexArray mesh_;
    std::unique_ptr<btBvhTriangleMeshShape> shape_;
    btCapsuleShape capsule_{tuning.radius, tuning.height - 2 * tuning.radius};
    btCollisionObject ground_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btGhostPairCallback ghost_pairs_;
    std::deque<btPairCachingGhostObject> ghosts_;
    std::deque<btKinematicCharacterController> walkers_;
    btDbvtBroadphase broadphase_;
    btCollisionWorld world_{&dispatcher_, &broadphase_, &configuration_};
};

}  // namespace

std::unique_ptr<Contender> make_bullet() {
    return std::make_unique<Bullet>();
}

}  // namespace firsthand
