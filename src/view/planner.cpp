#include "view/planner.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

#include "view/portal_painter.h"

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

// As the scene has it: what has been spawned or brought along does not count.
bool has_lamps(const Level& level) {
    bool found = !level.original.all<Light>().empty();
    visit_model_lights(level.original, *level.content,
                       [&](const ModelLight& light, const dmat4&) { found = found || !light.is_sun; });
    return found;
}

// Its pixels are square, so the last column may be partly outside the window.
ivec2 ps1_size(const Ps1& ps1, ivec2 window) {
    constexpr int widest = 8192;
    const int lines = std::min(ps1.lines > 0 ? ps1.lines : window.y, widest * window.y / window.x);
    return {(window.x * lines + window.y - 1) / window.y, lines};
}

// Where the portals around the eye lead, nearest first.
std::vector<dvec3> exits_near(std::span<const Opening> openings, const dvec3& eye) {
    constexpr double around = 40;  // m.
    const auto distance = [&](const Opening* opening) { return glm::distance(opening->center(), eye); };
    std::vector<const Opening*> entries;
    for (const Opening& opening : openings) {
        if (distance(&opening) < around) entries.push_back(&opening);
    }
    std::ranges::stable_sort(entries, {}, distance);
    std::vector<dvec3> exits;
    for (const Opening* entry : entries) exits.push_back(openings[entry->exit].center());
    return exits;
}

// Whether the shorter way from one to the other is through a portal.
bool has_crossed(std::span<const Opening> openings, const dvec3& from, const dvec3& to) {
    return std::ranges::any_of(openings, [&](const Opening& opening) {
        return glm::distance(transform_point(opening.link, from), to) <
               std::min(glm::distance(from, to), longest_stride);
    });
}

dmat4 pose_of(const Camera& camera) {
    dmat4 pose = glm::mat4_cast(camera.orientation);
    pose[3] = dvec4(camera.position, 1);
    return pose;
}

}  // namespace

Planner::Planner(const Level& level, const ViewSettings& settings, Path cache_folder, double seconds)
    : settings_(settings), cache_folder_(std::move(cache_folder)) {
    load(level, seconds);
}

void Planner::load(const Level& level, double seconds) {
    const bool is_edit = level.content == scenery_.catalog.content();
    level_ = &level;
    level.entities.take_changes(Watcher::picture, [](EntityId, Change) {});
    keeper_.load(level);
    lamps_.load(level);
    emitters_.load(level, seconds, !is_edit);
    decals_.clear();
    portals_.load(level);
    figure_.load(level, keeper_);
    mood_.load(level, has_lamps(level), is_edit);
    fixtures_ = nullptr;
    if (!is_edit) {
        needs_ = {};
        indirect_.reset();
        plan_.indirect = nullptr;
        exposure_ = 1;
    }
    needs_.foresee(level);
    casts_sun_shadows_ = false;
    reset_shadows();
    follow_needs();
    ++revision_;
}

void Planner::notice(double seconds) {
    const Entities& entities = level_->entities;
    bool has_changed = false;
    entities.take_changes(Watcher::picture, [&](EntityId id, Change change) {
        keeper_.notice(*level_, id, change);
        lamps_.notice(*level_, id);
        emitters_.notice(entities, id, seconds);
        if (change == Change::destroyed) decals_.forget(id);
        has_changed = true;
    });
    if (has_changed) portals_.notice(*level_, seconds);
    if (has_changed && mood_.follow(*level_)) ++revision_;
    if (std::abs(seconds - forgotten_at_) > 0.5) emitters_.forget(entities, forgotten_at_ = seconds);
}

void Planner::add_samples() {
    const auto add = [&](const Entities& entities) {
        keeper_.add_samples(entities, needs_.is_scripted);
        painter_.add_samples(entities);
    };
    add(level_->entities);
    if (needs_.portals) add_portal_samples(scenery_.catalog);
    if (!needs_.is_scripted) return;
    for (const auto& [name, prefab] : level_->prefabs) add(prefab);
    painter_.add_usual_samples();
}

void Planner::set_settings(const ViewSettings& settings) {
    if (std::exchange(settings_, settings).quality == settings.quality) return;
    reset_shadows();
    ++revision_;
}

void Planner::reset_shadows() {
    const Preset& preset = settings_.preset();
    shadowed_bounds_ = scenery_.bounds;
    sun_shadows_ = {shadowed_bounds_, preset, sun_shadow_sets()};
    lamp_shadows_ = {std::min(needs_.shadowed_lamps, preset.shadowed_lamps), preset.lamp_shadow_size};
    shadow_cache_ = {};
}

void Planner::follow_needs() {
    const Environment& now = environment();
    needs_.include(lamps_.all());
    needs_.portals = needs_.portals || !level_->entities.all<Portal>().empty();
    needs_.fog = needs_.fog || now.fog;
    needs_.sun = needs_.sun || mood_.daylight().has_sun(std::nullopt);
    needs_.probes = needs_.probes || (!now.ambient && scenery_.catalog.has_had(Feature::lit));
    needs_.hdr = needs_.hdr || now.bloom || now.tonemap;
    const bool casts = mood_.daylight().casts_shadows();
    const bool has_grown = !scenery_.bounds.empty() && !shadowed_bounds_.contains(scenery_.bounds);
    const int slots = std::min(needs_.shadowed_lamps, settings_.preset().shadowed_lamps);
    if (std::exchange(casts_sun_shadows_, casts) != casts || has_grown || slots != lamp_shadows_.slot_count() ||
        sun_shadow_sets() != sun_shadows_.set_count())
        reset_shadows();
}

FramePlan& Planner::plan(const Moment& moment) {
    const bool is_modern = moment.look == Look::modern;
    notice(moment.seconds);
    const Poser poser(*level_,
                      {moment.between, moment.is_players_eye ? std::optional(pose_of(moment.camera)) : std::nullopt});
    pose(moment, poser);
    follow_needs();

    plan_.output_size = moment.size;
    plan_.pipeline = pipeline_for(moment);
    plan_.is_hdr = needs_.hdr || (environment().antialias && settings_.preset().edge_filter);
    plan_.post_shader = shader_path(environment().post_shader, *level_->content);
    plan_.post_inputs = vec4(environment().inputs, 0);
    plan_.hurt = moment.hurt;
    plan_.lighting = mood_.lighting_at(moment.hour);
    const bool reflects = is_modern && scenery_.catalog.has_had(Feature::reflective);
    plan_.reflections = reflects ? mood_.reflections(moment.seconds, moment.settle) : nullptr;
    light_indirectly(moment);

    const BatchOptions batching = is_modern ? BatchOptions{} : BatchOptions{ps1().split, ps1().ordering_table};
    viewer_.plan(eye_view(moment),
                 {*level_, poser, portals_, halves_, settings_.preset().portals, moment.culling, batching,
                  moment.seconds, moment.shows_held, moment.lines},
                 plan_.views);
    expose(moment);
    light_views(moment);
    plan_.seconds = moment.seconds;
    return plan_;
}

void Planner::pose(const Moment& moment, const Poser& poser) {
    halves_.mend();
    shadow_cache_.disturb(keeper_.pose(poser, moment.seconds));
    lamps_.pose(*level_, poser, moment.seconds, moment.settle);
    portals_.pose(*level_, poser, moment.seconds, moment.camera.position);
    std::optional<Halves::Wearer> wearer;
    if (const std::optional<Bearing>& bearing = moment.bearing;
        bearing && moment.is_players_eye && !portals_.openings().empty()) {
        const auto [feet, eye] = footing_of(poser, *bearing, moment.camera.position, portals_.openings());
        figure_.pose(*level_, feet, *bearing, moment.seconds, moment.shows_held, scenery_.guests);
        wearer = {bearing->center, moment.camera.position, eye};
    }
    shadow_cache_.disturb(halves_.split(level_->entities, poser, portals_.openings(), wearer));
}

void Planner::light_views(const Moment& moment) {
    const std::span<const LampShadow> shadows = plan_shadows(moment);
    const std::span<const Lamp> clustered = take_out_torch();
    plan_.lamps.begin(plan_.pipeline.lamp_texels);
    for (EyeView& view : plan_.views)
        view.lamps = plan_.lamps.add_view(view.list.view, clustered, shadows, view.exposure);
    plan_.lamps.finish();
}

std::span<const LampShadow> Planner::plan_shadows(const Moment& moment) {
    plan_.shadows.clear();
    if (moment.look != Look::modern) {
        no_shadows_.resize(lamps_.all().size());
        return no_shadows_;
    }
    if (plan_.pipeline.sun_cascades > 0) {
        sun_shadows_.begin_frame(plan_.lighting.to_sun, shadow_cache_);
        for (EyeView& view : plan_.views) view.sun_shadows = sun_shadows_.maps_around(view.anchor, shadow_cache_);
    }
    const std::span<const LampShadow> shadows =
        lamp_shadows_.update(lamps_.all(), plan_.views, moment.settle, shadow_cache_);
    shadow_cache_.refresh(plan_, moment.culling, culler_, batcher_);
    return shadows;
}

// Returns the other lamps.
std::span<const Lamp> Planner::take_out_torch() {
    const auto strength = [](const Lamp& lamp) {
        return lamp.is_held && lamp.cone > 0 && lamp.shines() ? brightness(lamp.color) : 0;
    };
    const std::span<const Lamp> all = lamps_.all();
    const auto torch = plan_.pipeline.torch ? std::ranges::max_element(all, {}, strength) : all.end();
    plan_.torch.reset();
    if (torch == all.end() || strength(*torch) == 0) return all;
    plan_.torch = *torch;
    lamps_but_torch_.assign(all.begin(), all.end());
    lamps_but_torch_[torch - all.begin()].color = vec3(0);
    return lamps_but_torch_;
}

View Planner::eye_view(const Moment& moment) const {
    const WorldBounds& bounds = scenery_.bounds;
    // Props, effects and portals may be outside the bounds.
    const Entities& entities = level_->entities;
    const bool is_still = scenery_.stirring.empty() && scenery_.resting.nodes.empty() && moment.lines.empty() &&
                          emitters_.all().empty() && entities.all<Beam>().empty() && entities.all<Sprite>().empty() &&
                          !needs_.portals;
    const double clearance =
        bounds.empty() || !is_still ? 0 : std::sqrt(bounds.distance_squared(moment.camera.position));
    const bool is_modern = moment.look == Look::modern;
    View view = view_from(moment.camera,
                          is_modern ? glm::max(ivec2(glm::round(vec2(moment.size) * settings_.render_scale)), 1)
                                    : ps1_size(ps1(), moment.size),
                          clearance);
    if (!is_modern) view.purpose = ps1().ordering_table ? View::Purpose::unsorted_eye : View::Purpose::ps1_eye;
    // Against a background of its own colour, what is deep in the fog cannot be told from nothing.
    const Environment& sky = environment();
    if (sky.fog && sky.background && to_linear(sky.background->srgb) == plan_.lighting.fog) view.deepest = sky.fog->end;
    return view;
}

Pipeline Planner::pipeline_for(const Moment& moment) const {
    Pipeline pipeline{.fog = needs_.fog, .portals = needs_.portals, .is_scripted = needs_.is_scripted};
    if (needs_.lamps) pipeline.lamp_texels = needs_.spots ? 3 : 2;
    if (moment.look == Look::ps1) {
        pipeline.kind = Pipeline::Kind::ps1;
        pipeline.torch = needs_.torch;
        return pipeline;
    }
    if (lamp_shadow_layers() > 0) pipeline.lamp_texels = 4;
    if (has_sun(moment.hour) && casts_sun_shadows_) pipeline.sun_cascades = sun_shadows_.cascade_count();
    if (needs_.probes && !scenery_.bounds.empty()) pipeline.probe_grids = grid_count(scenery_.bounds);
    pipeline.headlamp = level_->is_bare_model && !needs_.lamps;
    return pipeline;
}

void Planner::light_indirectly(const Moment& moment) {
    if (plan_.pipeline.probe_grids == 0 || environment().ambient) {
        if (plan_.pipeline.probe_grids > 0) plan_.indirect = std::make_shared<LightVolume>(plan_.lighting, 1);
        return;
    }
    if (!indirect_) indirect_.emplace(cache_folder_);
    if (keeper_.take_settled_fixtures(moment.seconds, moment.settle) || !fixtures_)
        fixtures_ = std::make_shared<const Fixtures>(scenery_);
    plan_.indirect = indirect_->update(moment.camera.position, {fixtures_, lamps_.steady(), plan_.lighting},
                                       moment.settle, exits_near(portals_.openings(), moment.camera.position));
}

// What shows in a portal is exposed as it will be for an eye that has gone through, so crossing changes nothing.
void Planner::expose(const Moment& moment) {
    const bool is_measured = plan_.pipeline.probe_grids > 0 && !environment().ambient;
    const auto wanted = [&](const dvec3& at) {
        if (environment().exposure) return *environment().exposure;
        return is_measured && environment().tonemap ? exposure_for(plan_.indirect->at(at), plan_.lighting) : 1;
    };
    constexpr double adapting = 0.7;  // Seconds.
    const dvec3& eye = moment.camera.position;
    const bool is_sudden = has_crossed(portals_.openings(), std::exchange(last_eye_, eye), eye) || moment.settle ||
                           !is_measured || environment().exposure;
    const float share =
        is_sudden ? 1 : static_cast<float>(1 - std::exp(-std::abs(moment.seconds - plan_.seconds) / adapting));
    exposure_ = glm::mix(exposure_, wanted(eye), share);
    for (EyeView& view : plan_.views) view.exposure = view.depth == 0 ? exposure_ : wanted(view.threshold);
    if (!is_measured) return;
    // A model with no lamps may be a cave. Where it would be too dark to walk, the eye brings a light.
    plan_.headlamp = glm::mix(plan_.headlamp, 1 - glm::smoothstep(0.0f, 0.05f, plan_.indirect->at(eye).level), share);
}

}  // namespace firsthand
