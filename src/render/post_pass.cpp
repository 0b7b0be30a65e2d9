#include "render/post_pass.h"

#include "render/variants.h"

namespace firsthand {

bool PostPass::antialiases() const {
    return planner_.environment().antialias && planner_.settings().preset().edge_filter;
}

Target::Format PostPass::scene_format(const FramePlan& plan) const {
    const ivec2 size = plan.views[0].list.view.size;
    if (plan.pipeline.kind == Pipeline::Kind::ps1) return {size, GL_RGBA8, true};
    if (!plan.is_hdr) return {size, GL_SRGB8_ALPHA8, true};
    return {size, GL_RGBA16F, true};
}

std::size_t PostPass::draw(const Target& scene, const FramePlan& plan, const Destination& destination) {
    draws_ = 0;
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_FRAMEBUFFER_SRGB);
    const bool has_games = !plan.post_shader.empty();
    if (plan.pipeline.kind == Pipeline::Kind::ps1) {
        if (has_games) run_games(scene, scene, plan, games_.reset({scene.destination().size}));
        run(Step::ps1, has_games ? games_ : scene, destination);
    } else {
        const Destination finished = has_games ? games_.reset({destination.size}) : destination;
        plan.is_hdr ? develop(scene, finished) : scene.copy_to(finished);
        if (has_games) run_games(games_, scene, plan, destination);
    }
    if (plan.hurt > 0) {
        glEnable(GL_BLEND);
        glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
        run(Step::hurt, scene, destination);
        glDisable(GL_BLEND);
    }
    destination.bind();
    return draws_;
}

void PostPass::develop(const Target& scene, const Destination& destination) {
    if (planner_.environment().bloom) {
        spread_bloom(scene);
        bind(Unit::bloom, {bloom_[0][0].texture(), sampler_});
    }
    // The last step draws straight to the destination, unless there is scaling to do after it.
    const ivec2 size = scene.destination().size;
    const Destination last = size == destination.size ? destination : developed_[1].reset({size});
    run(Step::develop, scene, antialiases() ? developed_[0].reset({size}) : last);
    if (antialiases()) run(Step::antialias, developed_[0], last);
    if (size != destination.size) developed_[1].copy_to(destination);
}

// Blurs what is bright at a quarter of the size, then again at each half of that, and adds them all up.
void PostPass::spread_bloom(const Target& scene) {
    const Target* source = &scene;
    for (auto& [ping, pong] : bloom_) {
        const Target::Format format{glm::max(source->destination().size / (source == &scene ? 4 : 2), 1), GL_RGBA16F};
        run(source == &scene ? Step::bright : Step::copy, *source, ping.reset(format));
        run(Step::across, ping, pong.reset(format));
        run(Step::down, pong, ping.destination());
        source = &ping;
    }
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    for (std::size_t size = bloom_.size() - 1; size > 0; --size)
        run(Step::copy, bloom_[size][0], bloom_[size - 1][0].destination());
    glDisable(GL_BLEND);
}

void PostPass::run(Step step, const Target& source, const Destination& destination) {
    destination.bind();
    bind(Unit::picture, {source.texture(), sampler_});
    programs_.fill_screen(program_for(step));
    ++draws_;
}

void PostPass::run_games(const Target& source, const Target& scene, const FramePlan& plan,
                         const Destination& destination) {
    const bool is_ps1 = plan.pipeline.kind == Pipeline::Kind::ps1;
    destination.bind();
    bind(Unit::picture, {source.texture(), is_ps1 ? sharp_ : sampler_});
    bind(Unit::bloom, {scene.depth_texture(), sharp_});
    programs_.fill_screen(
        programs_.screen("game_post.frag", is_ps1 ? ps1_color_defines(planner_.ps1()) : Defines{}, plan.post_shader));
    ++draws_;
}

GLuint PostPass::program_for(Step step) {
    const Environment& environment = planner_.environment();
    switch (step) {
        case Step::bright: return programs_.screen("bloom.frag", {"TEXEL", "BRIGHT"});
        case Step::across: return programs_.screen("bloom.frag", {"TEXEL", "ALONG vec2(1.0, 0.0)"});
        case Step::down: return programs_.screen("bloom.frag", {"TEXEL", "ALONG vec2(0.0, 1.0)"});
        case Step::copy: return programs_.screen("bloom.frag", {"TEXEL"});
        case Step::develop:
            return programs_.screen("develop.frag", {environment.bloom ? "BLOOM" : "NO_BLOOM",
                                                     environment.tonemap ? "TONEMAP" : "NO_TONEMAP"});
        case Step::antialias: return programs_.screen("antialias.frag", {"TEXEL"});
        case Step::ps1: return programs_.screen("ps1_screen.frag", ps1_color_defines(planner_.ps1()));
        case Step::hurt: break;
    }
    return programs_.screen("hurt.frag");
}

}  // namespace firsthand
