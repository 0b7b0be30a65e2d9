#include "view/planner.h"

#include <algorithm>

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

}  // namespace

Planner::Planner(const Level& level, const ViewSettings& settings, Path cache_folder)
    : settings_(settings),
      environment_(level.entities.only_or_default<Environment>()),
      ps1_(level.entities.only_or_default<Ps1>()),
      is_bare_model_(level.is_bare_model),
      cache_folder_(std::move(cache_folder)),
      scenery_(level.entities, *level.content),
      lamps_(lamps_of(level.entities, *level.content)),
      has_spots_(std::ranges::any_of(lamps_, [](const Lamp& lamp) { return lamp.cone > 0; })),
      daylight_(level.entities, *level.content, !lamps_.empty()) {
    plan_.views.resize(1);
}

FramePlan& Planner::plan(const Moment& moment) {
    const bool is_modern = moment.look == Look::modern;
    plan_.output_size = moment.size;
    plan_.pipeline = pipeline_for(moment);
    plan_.hurt = moment.hurt;
    follow_the_hour(moment.hour);
    light_indirectly(moment);
    plan_.seconds = moment.seconds;

    const View eye = plan_.views[0].list.view = eye_view(moment);
    plan_.shadows.clear();
    if (plan_.pipeline.sun_cascades > 0)
        plan_.sun_shadows = sun_shadows_.update(eye.eye, plan_.lighting.to_sun, plan_.shadows);
    const std::span<const LampShadow> shadows =
        is_modern ? lamp_shadows_.update(eye, moment.settle, plan_.shadows) : no_shadows_;
    for (ShadowView& shadow : plan_.shadows.all())
        batcher_.batch(culler_.cull(shadow.list.view, moment.culling), {}, shadow.list);

    const BatchOptions batching = is_modern ? BatchOptions{} : BatchOptions{ps1_.split, ps1_.ordering_table};
    for (auto& [list, lamps] : plan_.views) {
        batcher_.batch(culler_.cull(list.view, moment.culling), batching, list);
        lamps.build(list.view, lamps_, shadows, plan_.pipeline.lamp_texels, plan_.exposure);
    }
    return plan_;
}

View Planner::eye_view(const Moment& moment) const {
    const WorldBounds& bounds = scenery_.bounds;
    const double clearance = bounds.empty() ? 0 : std::sqrt(bounds.distance_squared(moment.camera.position));
    if (moment.look == Look::modern) {
        return view_from(moment.camera, glm::max(ivec2(glm::round(vec2(moment.size) * settings_.render_scale)), 1),
                         clearance);
    }
    // Its pixels are square, so the last column may be partly outside the window.
    constexpr int widest = 8192;
    const int lines = std::min(ps1_.lines > 0 ? ps1_.lines : moment.size.y, widest * moment.size.y / moment.size.x);
    View view =
        view_from(moment.camera, {(moment.size.x * lines + moment.size.y - 1) / moment.size.y, lines}, clearance);
    view.purpose = ps1_.ordering_table ? View::Purpose::unsorted_eye : View::Purpose::ps1_eye;
    return view;
}

Pipeline Planner::pipeline_for(const Moment& moment) const {
    Pipeline pipeline{.fog = environment_.fog.has_value()};
    if (!lamps_.empty()) pipeline.lamp_texels = has_spots_ ? 3 : 2;
    if (moment.look == Look::ps1) {
        pipeline.kind = Pipeline::Kind::ps1;
        return pipeline;
    }
    if (lamp_shadow_layers() > 0) pipeline.lamp_texels = 4;
    if (daylight_.has_sun(moment.hour)) pipeline.sun_cascades = sun_shadow_layers();
    const auto is_lit = [](const Shading& shading) { return shading.features.has(Feature::lit); };
    if (!environment_.ambient && std::ranges::any_of(scenery_.shadings, is_lit))
        pipeline.probe_grids = grid_count(scenery_.bounds);
    pipeline.headlamp = is_bare_model_ && lamps_.empty();
    return pipeline;
}

void Planner::follow_the_hour(std::optional<double> hour) {
    constexpr double reflection_step = 0.05;  // Hours.
    constexpr double no_hour = -1;
    if (std::exchange(planned_hour_, hour.value_or(no_hour)) == hour.value_or(no_hour)) return;
    plan_.lighting = daylight_.at(hour);
    if (plan_.reflections && std::abs(planned_hour_ - reflected_hour_) < reflection_step) return;
    reflected_hour_ = planned_hour_;
    const auto reflects = [](const Shading& shading) { return shading.features.has(Feature::reflective); };
    if (std::ranges::any_of(scenery_.shadings, reflects))
        plan_.reflections = std::make_shared<Reflections>(reflections_of(plan_.lighting.sky));
}

void Planner::light_indirectly(const Moment& moment) {
    if (plan_.pipeline.probe_grids == 0) {
        plan_.exposure = environment_.exposure.value_or(1);
        return;
    }
    if (!indirect_) indirect_.emplace(scenery_, lamps_, cache_folder_);
    plan_.indirect = indirect_->update(moment.camera.position, plan_.lighting, moment.settle);

    constexpr double adapting = 0.7;  // Seconds.
    const Ambience around = plan_.indirect->at(moment.camera.position);
    const float share =
        moment.settle ? 1 : static_cast<float>(1 - std::exp(-std::abs(moment.seconds - plan_.seconds) / adapting));
    const float wanted = environment_.tonemap ? exposure_for(around, plan_.lighting) : 1;
    plan_.exposure = environment_.exposure.value_or(glm::mix(plan_.exposure, wanted, share));
    // A model with no lamps may be a cave. Where it would be too dark to walk, the eye brings a light.
    plan_.headlamp = glm::mix(plan_.headlamp, 1 - glm::smoothstep(0.0f, 0.05f, around.level), share);
}

}  // namespace firsthand
