#include "view/effect_painter.h"

#include <algorithm>

#include "core/random.h"
#include "view/aperture.h"

namespace firsthand {
namespace {

// Where one of a texture's frames starts and ends.
vec2 span_of(const Appearance& appearance, std::int64_t frame) {
    return (vec2(0, 1) + static_cast<float>(frame % appearance.frames)) / static_cast<float>(appearance.frames);
}

float opacity_of(const Appearance& appearance, const Entities& entities, EntityId id) {
    const auto* lifetime = appearance.fade > 0 ? entities.find<Lifetime>(id) : nullptr;
    if (lifetime == nullptr || !lifetime->seconds) return appearance.opacity;
    return appearance.opacity * std::clamp(*lifetime->seconds / appearance.fade, 0.0f, 1.0f);
}

// Judged by what shows of it, since a faint glow is mostly clear too.
bool has_sharp_outline(const Image& image) {
    if (image.transparency != Transparency::cutout) return image.transparency == Transparency::none;
    const auto count_above = [&](std::uint32_t alpha) {
        return std::ranges::count_if(image.levels[0], [&](std::uint32_t texel) { return texel >> 24 > alpha; });
    };
    return count_above(240) * 3 >= count_above(4) * 2;
}

vec3 right_of(const View& view) {
    return glm::normalize(vec3(view.to_clip[0].x, view.to_clip[1].x, view.to_clip[2].x));
}

// How much to widen what would be too thin to be sure of any pixel. It is then made fainter by as much.
float widening(const View& view, float width, float depth) {
    constexpr float least_pixels = 2.5f;
    return std::max(least_pixels * depth / (view.focal_pixels * std::max(width, 1e-6f)), 1.0f);
}

bool is_shown(const EffectPainter::Frame& frame, EntityId id) {
    return frame.level.entities.enabled(id) && (frame.among != Culler::Among::all_but_held || !frame.poser.is_held(id));
}

// Whether the view is the one for it: the hands' has what is held, and the eye's then has the rest.
bool belongs(const EffectPainter::Frame& frame, bool is_held) {
    return frame.among == Culler::Among::all || is_held == (frame.among == Culler::Among::hands);
}

// Around all that is within `reach` of a pose, in its own frame.
std::pair<vec3, float> ball_of(const View& view, const dmat4& pose, float reach) {
    const float scale =
        std::sqrt(largest(vec3(length_squared(pose[0]), length_squared(pose[1]), length_squared(pose[2]))));
    return {dvec3(pose[3]) - view.eye, reach * scale};
}

// A quick test, which does not need its pose between ticks.
bool may_be_in_view(const EffectPainter::Frame& frame, EntityId id, float reach) {
    const auto [center, radius] = ball_of(frame.view, frame.level.entities.world_transform(id), reach);
    return frame.view.may_see(center, radius + float{longest_stride}) || frame.poser.is_held(id);
}

// Its pose in this frame, and a second if it is part of the way through a portal, each with the plane that cuts it.
// Those are left out of which nothing within `reach` can be seen.
void visit_poses(const EffectPainter::Frame& frame, EntityId id, float reach,
                 FunctionRef<void(const dmat4&, const vec4&)> visit) {
    const Opening* opening = frame.halves.opening_around(id);
    if (!is_shown(frame, id) || (opening == nullptr && !may_be_in_view(frame, id, reach))) return;
    const auto visit_if_seen = [&](const dmat4& pose, const Opening* cut) {
        const auto [center, radius] = ball_of(frame.view, pose, reach);
        if (frame.culler.may_show({center - radius, center + radius}))
            visit(pose, cut != nullptr ? plane_of(*cut, frame.view) : no_plane);
    };
    const dmat4 pose = frame.poser.pose(id);
    const bool is_held = frame.poser.is_held(id);
    if (belongs(frame, is_held)) visit_if_seen(pose, frame.view.is_hands ? nullptr : opening);
    if (opening == nullptr || frame.view.is_hands) return;
    // The hands' view has all of what is held, so a look through that same portal must not show its far half too.
    const dvec3 holder = transform_point(opening->link, frame.poser.pose(eye_entity)[3]);
    if (!is_held || glm::distance(holder, frame.view.eye) > 1e-3)
        visit_if_seen(opening->link * pose, &frame.openings[opening->exit]);
}

}  // namespace

Flats& EffectPainter::paint(const Frame& frame, std::span<const DebugLine> lines) {
    const Entities& entities = frame.level.entities;
    flats_.clear();
    // Particles and beams reach out into the world, wherever they start.
    if (!frame.view.is_hands) {
        for (const auto& [serial, emitter] : emitters_.all()) paint_particles(frame, emitter);
        for (const auto& [id, beam] : entities.all<Beam>()) paint_beam(frame, id, beam);
    }
    for (const auto& [serial, ribbon] : trails_.all()) paint_trail(frame, ribbon);
    for (const auto& [id, sprite] : entities.all<Sprite>()) paint_sprite(frame, id, sprite);
    // Oldest first, so that a new one goes over them and none changes places when another is destroyed.
    std::vector<EntityId> decals;
    for (const auto& row : entities.all<Decal>()) {
        if (!frame.view.is_hands || frame.poser.is_held(row.id)) decals.push_back(row.id);
    }
    std::ranges::sort(decals, {}, &EntityId::serial);
    for (const EntityId id : decals) paint_decal(frame, id, *entities.find<Decal>(id));
    if (!frame.view.is_hands) paint_lines(frame.view, lines);
    return flats_;
}

void EffectPainter::paint_particles(const Frame& frame, const Emitter& emitter) {
    const View& view = frame.view;
    const Particles& settings = emitter.settings;
    const WorldBounds bounds = emitter.bounds().moved(-view.eye);
    if (!frame.culler.may_show({bounds.low, bounds.high})) return;
    particles_.clear();
    emitter.visit(frame.seconds, [&](const Particle& particle) {
        const vec3 center = particle.position - view.eye;
        const float depth = glm::dot(center, view.forward());
        if (depth > view.near &&
            view.may_see(center, particle.size + glm::length(particle.velocity) * settings.stretch))
            particles_.emplace_back(depth, particle);
    });
    if (particles_.empty()) return;
    if (settings.blend <= Blend::average)
        std::ranges::stable_sort(particles_, {}, [](const auto& each) { return -each.first; });

    const vec3 screen_right = right_of(view);
    const vec3 screen_top = glm::cross(screen_right, view.forward());
    const float aspect = aspect_of(settings);
    float depths = 0;
    for (const auto& [depth, particle] : particles_) {
        const vec3 center = particle.position - view.eye;
        const float wider = widening(view, particle.size, depth);
        const float half = particle.size * wider / 2;
        vec3 top = (screen_top * std::cos(particle.angle) + screen_right * std::sin(particle.angle)) * half;
        vec3 right = glm::cross(view.forward(), top) * aspect;
        if (settings.stretch > 0) {
            right = direction_or(glm::cross(center, particle.velocity), screen_right) * half;
            top =
                direction_or(glm::cross(right, center), screen_top) * half + particle.velocity * (settings.stretch / 2);
        }
        // It comes and goes gently, and thins before it would fill the picture. A burst is there at once.
        const float birth = settings.burst > 0 ? 1 : std::min(particle.age * 10, 1.0f);
        const float presence = birth * (1 - glm::smoothstep(0.5f, 1.0f, particle.age)) *
                               glm::smoothstep(0.0f, particle.size + 1e-6f, depth - view.near) / wider;
        const vec3 color =
            glm::mix(settings.color.srgb, settings.end_color.value_or(settings.color).srgb, particle.age);
        const auto picture = static_cast<std::int64_t>(particle.age * static_cast<float>(settings.frames));
        add_quad(center, right, top, span_of(settings, picture), {color, settings.opacity * presence});
        depths += depth;
    }
    flats_.end_run({depths / static_cast<float>(particles_.size()), shading_of(settings, Kind::particles),
                    settings.glow, Flats::Order::rough});
}

void EffectPainter::paint_beam(const Frame& frame, EntityId id, const Beam& beam) {
    const float girth = std::max(beam.width, beam.end_width.value_or(0)) + beam.jitter;
    const auto reach = static_cast<float>(glm::length(beam.to)) + girth;
    if (!is_shown(frame, id) || (frame.openings.empty() && !may_be_in_view(frame, id, reach))) return;
    const dmat4 pose = frame.poser.pose(id);
    const dvec3 whole = dmat3(pose) * beam.to;
    const double length = std::max(glm::length(whole), 1e-6);
    // Each leg runs a little way into its portals, or the corners of its square end would leave a notch there.
    const double overlap = beam.width / 2 / length;
    double done = 0;
    follow(frame.openings, pose[3], whole, [&](const dvec3&, const dvec3& move, const Passage& passage) {
        const double start = std::exchange(done, done + glm::length(move) / length);
        const Leg leg{passage.point(pose[3]) - frame.view.eye, passage.vector(whole),
                      glm::clamp(dvec2(start - overlap, done + overlap), 0.0, 1.0)};
        Bounds bounds;
        for (const float share : {leg.shares.x, leg.shares.y}) bounds.include(leg.start + leg.along * share);
        // A thin one is widened, by up to a few pixels.
        const float slack = girth + 2 * glm::length(glm::max(-bounds.low, bounds.high)) / frame.view.focal_pixels;
        if (frame.culler.may_show(bounds.grown(slack))) paint_leg(frame, id, beam, leg);
    });
}

// It is cut into short lengths, so that fog and light at vertices, and the PlayStation's warp, stay near the truth.
void EffectPainter::paint_leg(const Frame& frame, EntityId id, const Beam& beam, const Leg& leg) {
    const View& view = frame.view;
    const auto& [from, along, shares] = leg;
    const float length = glm::length(along);
    const int steps =
        static_cast<int>(std::clamp(length * (shares.y - shares.x) * (beam.jitter > 0 ? 4.0f : 2.0f), 4.0f, 128.0f));
    const vec3 side = direction_or(glm::cross(from, along), right_of(view));
    const float opacity = opacity_of(beam, frame.level.entities, id);
    const auto slid = static_cast<float>(glm::fract(frame.seconds * beam.scroll));
    constexpr double leaps_a_second = 20;
    Random random{scramble(id.serial) + scramble(std::llround(frame.seconds * leaps_a_second))};
    float nearest = infinity;
    for (int step = 0; step <= steps; ++step) {
        const float part = static_cast<float>(step) / static_cast<float>(steps);
        const float share = glm::mix(shares.x, shares.y, part);
        const vec3 leap = random.direction() * (beam.jitter * std::min(6 * part * (1 - part), 1.0f));
        const vec3 center = from + along * share + leap;
        const float depth = glm::dot(center, view.forward());
        const float width = glm::mix(beam.width, beam.end_width.value_or(beam.width), share);
        const float wider = widening(view, width, depth);
        const vec4 color(glm::mix(beam.color.srgb, beam.end_color.value_or(beam.color).srgb, share), opacity / wider);
        const float u = (beam.tile > 0 ? share * length / beam.tile : share) - slid;
        for (const float v : {0.0f, 1.0f})
            flats_.add_vertex(center + side * (width * wider * (v - 0.5f)), direction_or(-center, up), {u, v}, color);
        if (step > 0) flats_.join_quad();
        if (depth > 0) nearest = std::min(nearest, depth);
    }
    const float middle = glm::dot(from + along * ((shares.x + shares.y) / 2), view.forward());
    flats_.end_run({std::max(middle, nearest < infinity ? nearest : 0), shading_of(beam, Kind::beam), beam.glow,
                    Flats::Order::rough});
}

void EffectPainter::paint_trail(const Frame& frame, const Ribbon& ribbon) {
    if (!belongs(frame, ribbon.is_held)) return;
    rungs_.clear();
    ribbon.add_rungs(frame.seconds, rungs_);
    if (rungs_.empty()) return;
    dmat4 to_view = ribbon.is_held ? frame.poser.pose(eye_entity) : dmat4(1);
    to_view[3] -= dvec4(frame.view.eye, 0);
    Bounds bounds;
    for (Ribbon::Rung& rung : rungs_) {
        for (dvec3* end : {&rung.from, &rung.to}) bounds.include(vec3(*end = transform_point(to_view, *end)));
    }
    if (!frame.culler.may_show(bounds)) return;

    const Trail& trail = ribbon.settings;
    const vec2 span = span_of(trail, 0);
    for (const auto& [from, to, age, is_first] : rungs_) {
        const vec4 color(glm::mix(trail.color.srgb, trail.end_color.value_or(trail.color).srgb, age),
                         trail.opacity * (1 - age) * (1 - age));
        const vec3 normal = direction_or(-vec3(to), up);
        flats_.add_vertex(to, normal, {glm::mix(span.x, span.y, age), 0}, color);
        flats_.add_vertex(from, normal, {glm::mix(span.x, span.y, age), 1}, color);
        if (!is_first) flats_.join_quad();
    }
    flats_.end_run({glm::dot(bounds.center(), frame.view.forward()), shading_of(trail, Kind::trail), trail.glow,
                    Flats::Order::rough});
}

void EffectPainter::paint_sprite(const Frame& frame, EntityId id, const Sprite& sprite) {
    const View& view = frame.view;
    const vec2 half = vec2(aspect_of(sprite), 1) * (sprite.size / 2);
    visit_poses(frame, id, glm::length(half), [&](const dmat4& pose, const vec4& cut) {
        const vec3 center = dvec3(pose[3]) - view.eye;
        const vec3 right = sprite.upright ? direction_or(glm::cross(center, up), right_of(view)) : right_of(view);
        const vec3 top = sprite.upright ? up : glm::cross(right, view.forward());
        const vec2 scale(glm::length(pose[0]), glm::length(pose[1]));
        const auto picture = sprite.frame + static_cast<std::int64_t>(std::max(frame.seconds, 0.0) * sprite.frame_rate);
        add_quad(center, right * (half.x * scale.x), top * (half.y * scale.y), span_of(sprite, picture),
                 {sprite.color.srgb, opacity_of(sprite, frame.level.entities, id)});
        flats_.end_run({glm::dot(center, view.forward()), shading_of(sprite, Kind::sprite), sprite.glow,
                        sprite.blend <= Blend::average ? Flats::Order::exact : Flats::Order::rough, cut});
    });
}

void EffectPainter::paint_decal(const Frame& frame, EntityId id, const Decal& decal) {
    const dvec3 half(aspect_of(decal) * decal.size / 2, decal.size / 2, decal.depth.value_or(decal.size / 2));
    visit_poses(frame, id, static_cast<float>(glm::length(half)), [&](const dmat4& pose, const vec4& cut) {
        const dmat4 stretch = compose(dvec3(0), dvec3(0), half);
        const dmat4 box = pose * stretch;
        if (glm::dot(glm::cross(dvec3(box[0]), dvec3(box[1])), dvec3(box[2])) == 0) return;
        const dmat3 normals = normal_matrix(box);
        const vec2 span = span_of(decal, decal.frame);
        const vec4 color(decal.color.srgb, opacity_of(decal, frame.level.entities, id));
        const dmat4 on_carrier = cut == no_plane ? box : frame.poser.pose(id) * stretch;
        for (const auto& [position, normal] : decals_.cut(frame.level.entities, id, on_carrier, half)) {
            flats_.mesh.indices.push_back(static_cast<std::uint32_t>(flats_.mesh.positions.size()));
            flats_.add_vertex(transform_point(box, position) - frame.view.eye,
                              direction_or(normals * dvec3(normal), dvec3(up)),
                              {glm::mix(span.x, span.y, position.x / 2 + 0.5f), 0.5f - position.y / 2}, color);
        }
        const float depth = glm::dot(vec3(dvec3(box[3]) - frame.view.eye), frame.view.forward());
        flats_.end_run({depth, shading_of(decal, Kind::decal), decal.glow, Flats::Order::under, cut});
    });
}

void EffectPainter::paint_lines(const View& view, std::span<const DebugLine> lines) {
    constexpr float lead = 0.995f;  // Toward the eye, so that one that lies in a surface shows.
    const float half = std::max(static_cast<float>(view.size.y) / 960, 0.6f) / view.focal_pixels;
    const double near = view.near * 1.02;
    for (const DebugLine& line : lines) {
        std::array ends{line.from - view.eye, line.to - view.eye};
        const dvec2 depths(glm::dot(ends[0], dvec3(view.forward())), glm::dot(ends[1], dvec3(view.forward())));
        if (!(std::max(depths.x, depths.y) > near)) continue;
        if (std::min(depths.x, depths.y) < near)
            ends[depths.x < near ? 0 : 1] = glm::mix(ends[0], ends[1], (near - depths.x) / (depths.y - depths.x));
        const vec3 across = glm::cross(ends[0], ends[1] - ends[0]);
        const vec3 side = direction_or(across - view.forward() * glm::dot(across, view.forward()), right_of(view));
        for (const vec3 end : {vec3(ends[0]), vec3(ends[1])}) {
            for (const float way : {-half, half})
                flats_.add_vertex((end + side * (way * glm::dot(end, view.forward()))) * lead, up, {}, {line.color, 1});
        }
        flats_.join_quad();
    }
    if (!lines.empty()) flats_.end_run({0, line_shading(), 1, Flats::Order::exact});
}

std::uint32_t EffectPainter::shading_of(const Appearance& appearance, Kind kind) {
    constexpr std::array usual{EffectImage::glow, EffectImage::ray, EffectImage::glow, EffectImage::scorch,
                               EffectImage::sweep};
    constexpr int pixel_art = 16;
    const bool is_smoke = kind == Kind::particles && appearance.blend != Blend::add;
    const EffectImage own = is_smoke ? EffectImage::puff : usual[static_cast<std::size_t>(kind)];
    const bool has_texture = appearance.texture && appearance.texture.asset != no_index;
    const std::uint32_t texture =
        has_texture ? appearance.texture.asset : first_effect_texture + static_cast<std::uint32_t>(own);
    const bool is_plain =
        kind == Kind::sprite && appearance.opacity == 1 && appearance.fade == 0 && appearance.blend == Blend::alpha;

    Hasher key;
    key.add_all(texture, appearance.blend, appearance.filter, appearance.lit, is_plain, kind == Kind::beam,
                kind == Kind::decal);
    return catalog_.use_shading(key.value(), [&] {
        const Image& image = catalog_.image(texture);
        Sampling sampling{kind == Kind::beam ? Wrap::repeat : Wrap::clamp, Wrap::clamp, appearance.filter};
        if (sampling.filter == Filter::automatic)
            sampling.filter = image.size.y <= pixel_art ? Filter::nearest : Filter::linear;
        // A sharp picture is drawn with the solid things, and so needs no sorting.
        const AlphaMode mode = is_plain && has_sharp_outline(image) ? AlphaMode::mask : AlphaMode::blend;
        Shading shading = effect_shading(texture, sampling, mode, appearance.blend, appearance.lit);
        shading.is_decal = kind == Kind::decal;
        return shading;
    });
}

std::uint32_t EffectPainter::line_shading() {
    return catalog_.use_shading(hash_bytes("lines"),
                                [] { return effect_shading(no_index, {}, AlphaMode::mask, Blend::alpha, false); });
}

void EffectPainter::add_samples(const Entities& entities) {
    for (const auto& row : entities.all<Particles>()) shading_of(row.value, Kind::particles);
    for (const auto& row : entities.all<Beam>()) shading_of(row.value, Kind::beam);
    for (const auto& row : entities.all<Trail>()) shading_of(row.value, Kind::trail);
    for (const auto& row : entities.all<Decal>()) shading_of(row.value, Kind::decal);
    for (const auto& row : entities.all<Sprite>()) {
        Appearance faded = row.value;
        faded.opacity = 0.5f;
        shading_of(row.value, Kind::sprite);
        shading_of(faded, Kind::sprite);
    }
}

void EffectPainter::add_usual_samples() {
    shading_of(Particles(), Kind::particles);
    shading_of(Beam(), Kind::beam);
    shading_of(Trail(), Kind::trail);
    shading_of(Sprite(), Kind::sprite);
    shading_of(Decal(), Kind::decal);
    line_shading();
}

float EffectPainter::aspect_of(const Appearance& appearance) const {
    if (!appearance.texture || appearance.texture.asset == no_index) return 1;
    const vec2 size = catalog_.image(appearance.texture.asset).size;
    return size.x / static_cast<float>(appearance.frames) / size.y;
}

// It is lit as if it leant back, so that it takes light from above as well as from the eye's side.
void EffectPainter::add_quad(const vec3& center, const vec3& right, const vec3& top, const vec2& span,
                             const vec4& color) {
    const vec3 normal = direction_or(direction_or(-center, up) + up * 0.6f, up);
    flats_.add_vertex(center - right - top, normal, {span.x, 1}, color);
    flats_.add_vertex(center + right - top, normal, {span.y, 1}, color);
    flats_.add_vertex(center - right + top, normal, {span.x, 0}, color);
    flats_.add_vertex(center + right + top, normal, {span.y, 0}, color);
    flats_.join_quad();
}

}  // namespace firsthand
