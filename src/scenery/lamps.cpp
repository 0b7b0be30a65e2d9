#include "scenery/lamps.h"

#include <algorithm>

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

std::vector<Lamp> lamps_of(const Entities& entities, const Content& content) {
    constexpr float core = 0.75f;  // Of a spot's cone, at full strength.
    std::vector<Lamp> lamps;
    for (const auto& [id, light] : entities.all<Light>()) {
        const ModelLight local{dvec3(0),    light.direction,   to_linear(light.color.srgb) * light.intensity,
                               light.range, light.cone * core, light.cone};
        lamps.push_back(placed(local, entities.world_transform(id), light.shadows));
    }
    // A file cannot say whether its lights cast shadows, but the program that it was lit in will have shown them.
    visit_model_lights(entities, content, [&](const ModelLight& light, const dmat4& transform) {
        if (!light.is_sun) lamps.push_back(placed(light, transform, true));
    });
    return lamps;
}

}  // namespace firsthand
