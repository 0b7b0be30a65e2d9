#include "view/planner.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

#include "view/portal_painter.h"

namespace firsthand {
namespace {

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
    trails_ = Trails();
    trails_.follow(level.entities, seconds);
    decals_.clear();
    portals_.load(level);
    figure_.load(level, keeper_);
    mood_.load(level, has_lamps(level), is_edit);
    fixtures_ = nullptr;
    if (!is_edit) {
        needs_ = {};
        indirect_.reset();
        plan_.indirect = nullptr;
        exposure_ = Exposure();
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
    trails_.follow(entities, seconds);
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
    plan_.seconds = moment.seconds;
    plan_.hurt = moment.hurt;
    plan_.lighting = mood_.lighting_at(moment.hour);
    const bool reflects = is_modern && scenery_.catalog.has_had(Feature::reflective);
    plan_.reflections = reflects ? mood_.reflections(moment.seconds, moment.settle) : nullptr;
    light_indirectly(moment);

    scenery_.skins.begin_frame();
    plan_views(moment, poser);
    expose(moment);
    light_views(moment);
    plan_.joints =
        scenery_.catalog.has_had(Feature::skinned) ? scenery_.skins.finish_frame() : std::span<const JointRows>();
    return plan_;
}

void Planner::plan_views(const Moment& moment, const Poser& poser) {
    const BatchOptions batching =
        moment.look == Look::modern ? BatchOptions{} : BatchOptions{ps1().split, ps1().ordering_table};
    const bool has_hands = moment.shows_held && moment.is_players_eye && !level_->entities.children(eye_entity).empty();
    const Viewer::Frame frame{*level_,        poser,    portals_,       halves_,           settings_.preset().portals,
                              moment.culling, batching, moment.seconds, moment.shows_held, has_hands,
                              moment.lines};
    const View eye = eye_view(moment);
    viewer_.plan(eye, frame, plan_.views);

    View& hands = plan_.hands.view =
        view_from({moment.camera.position, moment.camera.orientation, moment.hand_fov}, eye.size);
    hands.purpose = eye.purpose;
    hands.is_hands = true;
    viewer_.plan_hands(frame, plan_.hands);
}

void Planner::pose(const Moment& moment, const Poser& poser) {
    halves_.mend();
    shadow_cache_.disturb(keeper_.pose(poser, moment.seconds));
    lamps_.pose(*level_, poser, moment.seconds, moment.settle);
    portals_.pose(*level_, poser, moment.seconds, moment.camera.position);
    std::optional<Halves::Wearer> wearer;
    if (const std::optional<Bearing>& bearing = moment.bearing;
        bearing && moment.is_players_eye && !portals_.openings().empty()) {
        const auto [feet, eye] = posture_of(poser, *bearing, moment.camera.position, portals_.openings());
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
                          emitters_.all().empty() && trails_.all().empty() && entities.all<Beam>().empty() &&
                          entities.all<Sprite>().empty() && !needs_.portals;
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
                                       moment.settle, portals_.exits_near(moment.camera.position));
}

void Planner::expose(const Moment& moment) {
    const bool is_measured = plan_.pipeline.probe_grids > 0 && !environment().ambient;
    exposure_.adapt(environment(), is_measured ? plan_.indirect.get() : nullptr, portals_.openings(), moment.settle,
                    plan_);
}

}  // namespace firsthand
