#include "gameplay/bodies.h"

#include <algorithm>

#include "gameplay/crossings.h"
#include "gameplay/lives.h"
#include "gameplay/movers.h"
#include "gameplay/signals.h"
#include "gameplay/world.h"

namespace firsthand {
namespace {

// The solid meshes of the entity and its descendants, each with its transform in the entity's frame.
void visit_shape(const Level& level, EntityId id, const dmat4& frame,
                 FunctionRef<void(const Mesh&, const dmat4&)> visit) {
    visit_meshes(level.entities, id, *level.content, [&](const PlacedMesh& placed) {
        if (placed.surface.solid || level.entities.find<Body>(id) != nullptr)
            visit(level.content->models[placed.model].meshes[placed.mesh], frame * placed.local);
    });
    for (const EntityId child : level.entities.children(id)) {
        const auto* local = level.entities.find<Transform>(child);
        if (local->enabled && level.entities.find<Body>(child) == nullptr)
            visit_shape(level, child, frame * compose(local->position, local->rotation, local->scale), visit);
    }
}

struct Impact {
    EntityId id;
    double speed;
    EntityId other;
};

// A body that stands firm feels the blow too.
void announce_impacts(World& world, std::span<const Impact> impacts) {
    for (const auto& [id, speed, other] : impacts) {
        emit(world, id, "impact", {speed, other});
        if (other && std::ranges::count(impacts, other, &Impact::id) == 0) emit(world, other, "impact", {speed, id});
    }
}

}  // namespace

void Bodies::notice(const World& world, EntityId id, bool only_moved) {
    const Entities& entities = world.entities();
    const auto* body = entities.find<Body>(id);
    if (body == nullptr || body->mass == 0 || !entities.enabled(id) || entities.descends_from(id, player_entity)) {
        if (rigid_ && agreed_.erase(id.serial) > 0) rigid_->remove(id);
        return;
    }
    const dmat4 transform = entities.world_transform(id);
    const auto [entry, is_new] = agreed_.try_emplace(id.serial);
    Agreed& agreed = entry->second;
    const bool is_agreed =
        !is_new && agreed.transform == transform && agreed.velocity == body->velocity && agreed.spin == body->spin;
    if (is_agreed && only_moved) return;

    const dmat4 scale = compose(dvec3(0), dvec3(0), glm::round(scale_of(transform) * 1e6) / 1e6);
    Hasher build;
    build.add_all(body->mass, body->friction, body->bounce, body->shape);
    visit_shape(*world.level, id, scale, [&](const Mesh& mesh, const dmat4& local) {
        build.add_all(reinterpret_cast<std::uintptr_t>(&mesh), local);
    });
    const BodyState state{without_scale(transform), body->velocity, glm::radians(body->spin)};
    if (is_new || agreed.build != build.value()) {
        BodyBuild shape{{}, body->shape, body->mass, body->friction, body->bounce};
        visit_shape(*world.level, id, scale, [&](const Mesh& mesh, const dmat4& local) {
            for (const vec3& position : mesh.positions) shape.points.push_back(transform_point(local, position));
        });
        if (shape.points.empty()) shape.points.emplace_back(0);
        if (!rigid_) rigid_ = std::make_unique<RigidBodies>();
        rigid_->add(id, shape, state);
    } else if (!is_agreed) {
        rigid_->set_state(id, state);
    }
    agreed = {build.value(), transform, body->velocity, body->spin};
}

std::optional<WorldBounds> Bodies::bounds(EntityId id) const {
    return agreed_.contains(id.serial) ? std::optional(rigid_->bounds(id)) : std::nullopt;
}

void Bodies::push(World& world, EntityId id, const dvec3& impulse, const std::optional<dvec3>& at) {
    notice(world, id, false);
    if (!agreed_.contains(id.serial)) return;
    constexpr double fastest = 1000;  // m/s.
    rigid_->push(id, clamp_length(impulse, fastest * world.entities().find<Body>(id)->mass), at);
    write_motion(world, id, rigid_->state(id));
}

void Bodies::write_motion(World& world, EntityId id, const BodyState& state) {
    auto& body = world.entities().edit_quietly<Body>(id);
    Agreed& agreed = agreed_.at(id.serial);
    agreed.velocity = body.velocity = clamp_length(state.velocity, 1e4);
    agreed.spin = body.spin = clamp_length(glm::degrees(state.spin), 1e6);
}

void Bodies::float_in_water(World& world, EntityId id) {
    constexpr double density = 1000;  // kg/m³.
    constexpr double drag = 0.05;     // Of its motion, each tick.
    const WorldBounds bounds = rigid_->bounds(id);
    const dvec3 size = bounds.size();
    const double under =
        std::min((world.triggers.immersion_of(world.entities(), id).water - bounds.low.y) / size.y, 1.0);
    if (!(under > 0)) return;
    const double lightness = std::min(density * size.x * size.y * size.z / world.entities().find<Body>(id)->mass, 2.5);
    BodyState state = rigid_->state(id);
    state.velocity =
        state.velocity * (1 - drag) + dvec3(0, lightness * under * world.rules.tuning.move.gravity * tick_seconds, 0);
    state.spin *= 1 - drag;
    rigid_->set_state(id, state);
    write_motion(world, id, state);
}

void Bodies::step(World& world) {
    if (!rigid_) return;
    Entities& entities = world.entities();
    for (const WorldBounds& bounds : world.disturbed) rigid_->disturb(bounds);
    const MoveTuning& tuning = world.rules.tuning.move;
    const auto motion_of = [&](const Collider& solid) {
        const Entities::Move* move = entities.move_of(solid.entity);
        if (move == nullptr) return dmat4(1);
        const dmat4 now = entities.world_transform(solid.entity);
        const bool has_jumped = glm::distance(now[3], move->world[3]) > longest_ride;
        return has_jumped ? dmat4(1) : without_scale(now) * inverse_affine(without_scale(move->world));
    };
    const Mover& player = world.player.mover;
    const BodySurroundings around{world.space(),
                                  tuning.gravity,
                                  tuning.top_speed,
                                  motion_of,
                                  player.position,
                                  tuning.radius,
                                  body_height(tuning, player.crouched),
                                  passed_body(world)};
    std::vector<Impact> impacts;
    rigid_->step(around, [&](EntityId id, const BodyState& state, const Opening* entry) {
        constexpr double least_impact = 1.5;  // m/s.
        if (!is_finite(dvec3(state.pose[3])) || state.pose[3].y < world.rules.spawn.fatal_depth) return doom(world, id);
        const dvec3& before = agreed_.at(id.serial).velocity;
        const double jolt = glm::distance(state.velocity, entry != nullptr ? dmat3(entry->link) * before : before);
        if (jolt > least_impact + tuning.gravity * tick_seconds && id != around.passed)
            impacts.push_back({id, jolt, rigid_->striker(id)});
        const dvec3 mirror = glm::sign(scale_of(entities.world_transform(id)));
        place_in_world(world, id, state.pose * compose(dvec3(0), dvec3(0), mirror));
        agreed_.at(id.serial).transform = entities.world_transform(id);
        write_motion(world, id, state);
        float_in_water(world, id);
        if (entry != nullptr) announce_crossing(world, id, *entry);
    });
    announce_impacts(world, impacts);
}

}  // namespace firsthand
