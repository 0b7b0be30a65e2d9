#include "scenery/lamps.h"

#include <algorithm>

#include "world/rules.h"

namespace firsthand {
namespace {

Lamp placed(const ModelLight& light, const dmat4& transform, bool shadows) {
    Lamp lamp{transform_point(transform, light.position), light.color, light.range};
    lamp.shadows = shadows;
    if (light.cone <= 0 || light.cone >= 360) return lamp;
    lamp.cone = light.cone;
    lamp.direction = direction_or(mat3(transform) * light.direction, -up);
    const auto edge = static_cast<float>(sin_cos(light.cone / 2).cos);
    const float sharpness = 1 / std::max(static_cast<float>(sin_cos(light.inner_cone / 2).cos) - edge, 1e-4f);
    lamp.beam = vec4(lamp.direction, -edge) * sharpness;
    return lamp;
}

}  // namespace

vec3 Lamp::light_at(const vec3& offset) const {
    const float squared = std::max(length_squared(offset), 0.01f);
    const float share = squared / (range * range);
    const float fade = std::max(1 - share * share, 0.0f) *
                       std::clamp(glm::dot(vec3(beam), offset) / std::sqrt(squared) + beam.w, 0.0f, 1.0f);
    return color * (fade * fade / squared);
}

void visit_lamps(const Entities& entities, EntityId id, const Content& content, const dmat4& transform,
                 FunctionRef<void(Lamp)> visit) {
    // The share of a spot's cone that is at full strength. A flashlight's would look like a flat disc with the usual
    // one.
    const float core = entities.descends_from(id, eye_entity) ? 0.35f : 0.75f;
    if (const auto* light = entities.find<Light>(id)) {
        const ModelLight local{dvec3(0),     light->direction,   to_linear(light->color.srgb) * light->intensity,
                               light->range, light->cone * core, light->cone};
        visit(placed(local, transform, light->shadows));
    }
    const auto* shape = entities.find<ModelShape>(id);
    if (shape == nullptr || shape->path.asset == no_index) return;
    // A file cannot say whether its lights cast shadows, but the program that it was lit in will have shown them.
    for (const ModelLight& light : content.models[shape->path.asset].lights) {
        if (!light.is_sun) visit(placed(light, transform, true));
    }
}

}  // namespace firsthand
