#include "view/exposure.h"

#include <algorithm>

#include "scenery/pose.h"

namespace firsthand {
namespace {

// An eye opens in shade, as far as there is daylight outside, so that night stays dark. It narrows among white things.
float exposure_for(const Ambience& around, const Lighting& lighting) {
    constexpr float comfortable = 0.62f;
    constexpr float dazzling = 0.3f;
    constexpr float widest = 6;
    constexpr float narrowest = 0.4f;
    const float day = std::min(brightness(lighting.from_above + lighting.sun) / comfortable, 1.0f);
    const float opened =
        std::clamp(std::pow(comfortable / std::max(around.level, 1e-4f), 0.9f), 1.0f, 1 + (widest - 1) * day);
    return std::min(opened, std::max(dazzling / std::max(around.glare, 1e-4f), narrowest));
}

// Whether the shorter way from one to the other is through a portal.
bool has_crossed(std::span<const Opening> openings, const dvec3& from, const dvec3& to) {
    return std::ranges::any_of(openings, [&](const Opening& opening) {
        return glm::distance(transform_point(opening.link, from), to) <
               std::min(glm::distance(from, to), longest_stride);
    });
}

}  // namespace

void Exposure::adapt(const Environment& environment, const LightVolume* measured, std::span<const Opening> openings,
                     bool at_once, FramePlan& plan) {
    constexpr double adapting = 0.7;  // Seconds.
    const bool adapts = measured != nullptr && !environment.exposure;
    const auto wanted = [&](const EyeView& view) {
        return adapts && environment.tonemap ? exposure_for(measured->at(view.threshold), plan.lighting)
                                             : environment.exposure.value_or(1);
    };
    const dvec3& eye = plan.views[0].threshold;
    const double passed = std::abs(plan.seconds - std::exchange(seconds_, plan.seconds));
    const bool is_sudden = has_crossed(openings, std::exchange(eye_, eye), eye) || at_once;
    const float share = is_sudden ? 1 : static_cast<float>(1 - std::exp(-passed / adapting));
    gain_ = glm::mix(gain_, wanted(plan.views[0]), adapts ? share : 1);
    for (EyeView& view : plan.views) view.exposure = view.depth == 0 ? gain_ : wanted(view);
    // A model with no lamps may be a cave. Where it would be too dark to walk, the eye brings a light.
    if (measured != nullptr)
        plan.headlamp = glm::mix(plan.headlamp, 1 - glm::smoothstep(0.0f, 0.05f, measured->at(eye).level), share);
}

}  // namespace firsthand
