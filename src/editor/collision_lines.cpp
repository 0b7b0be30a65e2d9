#include "editor/collision_lines.h"

#include <set>

namespace firsthand {
namespace {

void add_triangles(const Space& space, const dvec3& eye, float reach, std::vector<DebugLine>& lines) {
    constexpr std::size_t most_lines = 90'000;
    constexpr float nearer = 0.998f;  // So that a line is not lost in its own surface.
    const auto add = [&](const Sight& sight, const vec3& color) {
        const auto visit = [&](const Triangle& corners, const Collider&) {
            for (int i = 0; i < 3 && lines.size() < most_lines; ++i)
                lines.push_back({eye + dvec3(corners[i] * nearer), eye + dvec3(corners[(i + 1) % 3] * nearer), color});
        };
        space.gather(eye, {vec3(-reach), vec3(reach)}, visit, sight);
    };
    std::set<std::uint32_t> seen;
    space.visit_moving(WorldBounds{eye, eye}.grown(reach), [&](const Collider& collider) {
        if (seen.insert(collider.entity.index).second)
            add({.only = collider.entity, .portals = Sight::Portals::near_side}, {1, 0.55f, 0.1f});
    });
    add({.moving = false, .portals = Sight::Portals::near_side}, {0.2f, 1, 0.35f});
}

void add_box(const dmat4& transform, const dvec3& size, std::vector<DebugLine>& lines) {
    const auto corner = [&](int bits) {
        return transform_point(transform, (dvec3(bits & 1, bits >> 1 & 1, bits >> 2) - 0.5) * size);
    };
    for (int bits = 0; bits < 8; ++bits) {
        for (const int axis : {1, 2, 4}) {
            if ((bits & axis) == 0) lines.push_back({corner(bits), corner(bits | axis), {1, 0.9f, 0.1f}});
        }
    }
}

void add_capsule(const dvec3& feet, double radius, double height, std::vector<DebugLine>& lines) {
    const auto point = [&](int around, int along) {  // In degrees; `along` goes from -90 to 120, with 30 for the side.
        const SinCos turn = sin_cos(around);
        const SinCos rise = sin_cos(along > 0 ? along - 30 : along);
        return feet + dvec3(turn.cos * rise.cos, rise.sin, turn.sin * rise.cos) * radius +
               dvec3(0, along > 0 ? height - radius : radius, 0);
    };
    constexpr vec3 blue(0.3f, 0.7f, 1);
    for (int around = 0; around < 360; around += 45) {
        for (int along = -90; along < 120; along += 30) {
            lines.push_back({point(around, along), point(around, along + 30), blue});
            lines.push_back({point(around, along), point(around + 45, along), blue});
        }
    }
}

}  // namespace

void add_collision_lines(const Simulation& simulation, const dvec3& eye, float reach, std::vector<DebugLine>& lines) {
    const Entities& entities = simulation.level().entities;
    add_triangles(simulation.level().space, eye, reach, lines);
    for (const auto& [id, trigger] : entities.all<Trigger>()) {
        const auto* box = entities.find<BoxShape>(id);
        if (box != nullptr && entities.enabled(id)) add_box(entities.world_transform(id), box->size, lines);
    }
    const Player& player = simulation.player();
    const MoveTuning& body = simulation.rules().tuning.move;
    if (glm::distance(player.eye(), eye) > 1)  // From inside, it would only be in the way.
        add_capsule(player.mover.position, body.radius, player.mover.crouched ? body.crouch_height : body.height,
                    lines);
}

void add_axes(const dmat4& transform, std::vector<DebugLine>& lines) {
    const dvec3 origin = transform[3];
    for (int axis = 0; axis < 3; ++axis)
        lines.push_back({origin, origin + direction_or(dvec3(transform[axis]), dvec3(0)), mat3(1)[axis]});
}

}  // namespace firsthand
