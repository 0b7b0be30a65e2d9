#include "render/renderer.h"

namespace firsthand {
namespace {

Pipeline depth_only(const FramePlan& plan) {
    return {.kind = Pipeline::Kind::depth, .portals = plan.pipeline.portals};
}

// Whether clearing can stand in for drawing the sky.
bool is_plain(const FramePlan& plan) {
    return plan.lighting.sky.kind == Sky::Kind::plain && plan.pipeline.kind == Pipeline::Kind::modern;
}

void keep_within(const View& view) {
    const Region region = view.region();
    set_enabled(GL_SCISSOR_TEST, view.is_narrowed());
    glScissor(region.low.x, region.low.y, region.size().x, region.size().y);
}

// Adds triangles of each material, shrunk to a point in the middle of the view, where they cover no pixel. There are
// several of each, because Mesa settles how vertices are laid out only after it has seen them move a few times.
void add_specks(DrawList& list, const Catalog& catalog) {
    const vec3 middle = list.view.forward() * (list.view.near * 2 + 1);
    const auto first = static_cast<std::uint32_t>(list.loose.indices.size());
    list.loose.indices.resize(first + 3, static_cast<std::uint32_t>(list.loose.positions.size()));
    list.loose.positions.emplace_back(0);
    list.loose.attributes.emplace_back();
    list.loose.influences.resize(list.loose.positions.size());
    const auto count = static_cast<std::uint32_t>(catalog.shadings().size());
    for (std::uint32_t speck = 0; count > 0 && speck < 2 * count + 8; ++speck) {
        const Features& features = catalog.shadings()[speck % count].features;
        const bool is_sorted = features.has(Feature::blended) || list.view.purpose == View::Purpose::unsorted_eye;
        std::vector<Draw>& draws =
            is_sorted ? list.blended : (features.has(Feature::masked) ? list.masked : list.opaque);
        const auto instance = static_cast<std::uint32_t>(list.instances.size());
        list.instances.push_back(
            {{vec4(0, 0, 0, middle.x), vec4(0, 0, 0, middle.y), vec4(0, 0, 0, middle.z)}, vec3(0)});
        draws.push_back({Draw::loose, speck % count, first, 3, instance, 1, Faces::both, false});
    }
}

// One that covers no pixel, and has nothing in it.
void add_empty_portal(FramePlan& plan) {
    EyeView& outer = plan.views[0];
    outer.beyond.push_back(static_cast<std::uint32_t>(plan.views.size()));
    plan.views.add() = {.list = {outer.list.view},
                        .sun_shadows = outer.sun_shadows,
                        .depth = 1,
                        .outline = std::vector(3, vec3(0)),
                        .foreground = {outer.list.view}};
}

}  // namespace

Renderer::Renderer(const Planner& planner, Output output) : planner_(planner), output_(output) {
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    glDisable(GL_DITHER);
}

void Renderer::follow_planner() {
    if (std::exchange(revision_, planner_.revision()) != planner_.revision()) programs_.forget_mistakes();
    const std::shared_ptr<const Content>& content = planner_.scenery().catalog.content();
    if (std::exchange(content_, content) != content) sky_.forget_images();
    surfaces_.follow();
    lights_.follow(planner_);
}

Result<FrameStats> Renderer::draw(const FramePlan& plan) {
    stats_ = {};
    follow_planner();
    surfaces_.set_joints(plan.joints);
    // Others draw over the frame, and may leave any of these set.
    glDisable(GL_BLEND);
    glDisable(GL_SCISSOR_TEST);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    draw_shadows(plan);

    scene_.reset(post_.scene_format(plan)).bind();
    glEnable(GL_FRAMEBUFFER_SRGB);
    const vec3& background = plan.lighting.sky.horizon;
    glClearColor(background.r, background.g, background.b, 1);
    glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT | (is_plain(plan) ? GL_COLOR_BUFFER_BIT : 0));
    lights_.bind_all(plan);
    // With an ordering table, only portals have any use for the depth buffer.
    set_enabled(GL_DEPTH_TEST, plan.views[0].list.view.purpose != View::Purpose::unsorted_eye || plan.pipeline.portals);
    if (plan.pipeline.portals) PortalPass::begin();
    draw_view(plan.views[0], plan);
    draw_hands(plan);
    PortalPass::end();

    const Destination destination =
        output_ == Output::window ? Destination{0, plan.output_size} : picture_.reset({plan.output_size});
    stats_.draw_calls += post_.draw(scene_, plan, destination);

    if (programs_.problem()) return *programs_.problem();
    const GLenum error = glGetError();
    if (error == GL_OUT_OF_MEMORY)
        return Problem{.message = "the graphics card is out of memory; try --quality low or a smaller --size"};
    if (error != GL_NO_ERROR)
        return Problem{.message = "the graphics driver refused to draw a frame, with error " + std::to_string(error)};
    return stats_;
}

Result<FrameStats> Renderer::warm_up(FramePlan& plan) {
    for (ShadowView& shadow : plan.shadows) add_specks(shadow.list, planner_.scenery().catalog);
    for (EyeView& view : plan.views) add_specks(view.list, planner_.scenery().catalog);
    if (plan.pipeline.portals) add_empty_portal(plan);
    plan.hurt = 1e-6f;
    warming_ = true;
    Result<FrameStats> drawn = draw(plan);
    warming_ = false;
    return drawn;
}

void Renderer::begin_list(const DrawList& list, const ViewBlock& block) {
    glBindBufferBase(GL_UNIFORM_BUFFER, static_cast<GLuint>(UniformBlock::view), view_block_);
    glBufferData(GL_UNIFORM_BUFFER, sizeof block, &block, GL_STREAM_DRAW);
    surfaces_.begin(list);
}

void Renderer::draw_surfaces(std::span<const Draw> draws, const Pipeline& pipeline) {
    surfaces_.draw(draws, pipeline);
    stats_.draw_calls += draws.size();
    for (const Draw& draw : draws) stats_.triangles += draw.triangles();
}

void Renderer::draw_shadows(const FramePlan& plan) {
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1.2f, 1);
    for (const auto& [place, list] : plan.shadows) {
        // Clearing part of a map takes a shader of the driver's own.
        if (warming_ && place.start == ShadowView::Start::clear)
            lights_.maps(place.maps).begin({place.maps, place.layer, {place.region.low, place.region.low + 1}});
        lights_.maps(place.maps).begin(place);
        // What has risen out of the level is nearer the sun than its maps start.
        set_enabled(GL_DEPTH_CLAMP, place.maps == ShadowView::Maps::sun);
        begin_list(list, shadow_block(list.view));
        draw_surfaces(list.opaque, depth_only(plan));
        draw_surfaces(list.masked, depth_only(plan));
        if (!warming_ || list.opaque.empty()) continue;
        glDisable(GL_DEPTH_CLAMP);  // As for a lamp, though none may be lit yet.
        draw_surfaces(std::span(list.opaque).last(1), depth_only(plan));
        draw_surfaces(list.masked, depth_only(plan));
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_DEPTH_CLAMP);
    glDisable(GL_SCISSOR_TEST);
}

void Renderer::draw_view(const EyeView& view, const FramePlan& plan) {
    keep_within(view.list.view);
    for (const std::uint32_t inner : view.beyond) portals_.reserve(plan.views[inner]);
    draw_list(view.list, view, plan);
    for (const std::uint32_t index : view.beyond) {
        const EyeView& inner = plan.views[index];
        keep_within(inner.list.view);
        portals_.enter(inner, is_plain(plan));
        draw_view(inner, plan);
        keep_within(inner.list.view);
        draw_list(inner.foreground, view, plan);
        portals_.leave(inner);
        stats_.draw_calls += PortalPass::draws_each;
    }
}

void Renderer::draw_list(const DrawList& list, const EyeView& view, const FramePlan& plan) {
    const Pipeline& pipeline = plan.pipeline;
    begin_list(list, view_block(list.view, view, plan, planner_));
    glDepthMask(GL_TRUE);

    // Where shading is costly, drawing the depth first means that each pixel is shaded once.
    if (pipeline.probe_grids > 0 || pipeline.lamp_texels > 3) {
        set_color_writes(false);
        draw_surfaces(list.opaque, depth_only(plan));
        set_color_writes(true);
        glDepthMask(GL_FALSE);
    }
    draw_surfaces(list.opaque, pipeline);
    glDepthMask(GL_TRUE);
    draw_surfaces(list.masked, pipeline);

    glDepthMask(GL_FALSE);
    if (&list == &view.list && !is_plain(plan)) draw_sky(plan);
    draw_surfaces(list.blended, pipeline);
}

// They take the nearest sliver of the depth buffer, where no wall can be. Clearing it would blind a game's post shader.
void Renderer::draw_hands(const FramePlan& plan) {
    if (plan.hands.instances.empty()) return;
    keep_within(plan.hands.view);
    glDepthRange(0, 1.0 / 64);
    draw_list(plan.hands, plan.views[0], plan);
    glDepthRange(0, 1);
}

void Renderer::draw_sky(const FramePlan& plan) {
    const bool is_night = plan.lighting.sky.night > 0;
    if (warming_) sky_.draw(plan.lighting.sky, plan.pipeline, !is_night);
    sky_.draw(plan.lighting.sky, plan.pipeline, is_night);
    ++stats_.draw_calls;
}

}  // namespace firsthand
