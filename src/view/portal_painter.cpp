#include "view/portal_painter.h"

#include "view/aperture.h"

namespace firsthand {
namespace {

constexpr vec3 haze{0.42f, 0.45f, 0.5f};  // The face of a portal that has no colour, where the budget has run out.

// One ring of vertices.
struct Row {
    float share;     // Of the portal's size.
    float offset;    // Beyond that, in widths of the rim.
    float paleness;  // Toward white above 0, and toward black below.
    float alpha;
};

// Rings with the swirl flowing over them.
struct Layer {
    std::span<const Row> rows;
    Coat coat;
    float gain;
    float repeats;  // Of the swirl, on the way round.
    float twist;    // Repeats that it turns, from the first row to the last.
    float spread;   // Repeats from the first row to the last.
    dvec2 flow;     // Repeats a second, round and across.
};

constexpr std::array<Row, 6> face_rows{{{0, 0, -0.8f, 1},
                                        {0.25f, 0, -0.68f, 1},
                                        {0.5f, 0, -0.48f, 1},
                                        {0.72f, 0, -0.28f, 1},
                                        {0.88f, 0, -0.12f, 1},
                                        {1, 0, 0, 1}}};
constexpr std::array<Row, 4> band_rows{
    {{1, -0.8f, 0, 0}, {1, -0.2f, 0, 1}, {1, 0.65f, -0.1f, 1}, {1, 1.05f, -0.3f, 0}}};
constexpr std::array<Row, 7> glow_rows{{{1, -2.2f, 0, 0},
                                        {1, -1.1f, 0, 0.12f},
                                        {1, -0.3f, 0, 0.4f},
                                        {1, 0.05f, 0.5f, 1},
                                        {1, 0.4f, 0, 0.3f},
                                        {1, 1.2f, 0, 0.07f},
                                        {1, 2.1f, 0, 0}}};

constexpr Layer face{face_rows, Coat::face, 1.3f, 2, 1.3f, 1.1f, {0.13, 0.16}};
constexpr Layer band{band_rows, Coat::rim, 1.5f, 4, 0.15f, 0.3f, {0.22, 0.11}};
constexpr Layer glow{glow_rows, Coat::rim, 3.5f, 6, -0.7f, 0.6f, {-0.3, -0.35}};

// Its solid part reaches past the corners of the twelve sides that an oval has in the space.
double rim_width(const Opening& opening) {
    return std::min(0.055 * std::max(opening.half.x, opening.half.y), 0.25 * std::min(opening.half.x, opening.half.y));
}

std::uint32_t shading_of(Catalog& catalog, AlphaMode mode, Blend blend) {
    Hasher key;
    key.add_all(hash_bytes("portal"), mode, blend);
    return catalog.use_shading(key.value(), [&] {
        constexpr std::uint32_t swirl = first_effect_texture + static_cast<std::uint32_t>(EffectImage::swirl);
        return effect_shading(swirl, {.filter = Filter::linear, .mipmaps = false}, mode, blend, false);
    });
}

struct Brush {
    const Opening& opening;
    const View& view;
    vec4 color;
    double seconds;
    Flats& flats;

    void paint(const Layer& layer, std::uint32_t shading) const;
};

void Brush::paint(const Layer& layer, std::uint32_t shading) const {
    // It is drawn toward the eye, clear of its wall and in the same place on the screen.
    const double nearer =
        std::max(1 - clearance_of(opening, view, layer.coat) / std::max(opening.height_of(view.eye), 1e-6), 0.2);
    const dmat3 axes(opening.frame);
    const dvec3 center = opening.center() - view.eye;
    const double width = rim_width(opening);
    const vec2 drift = glm::fract(layer.flow * seconds);
    // With no depth buffer, each slice is sorted ahead of its own piece of the wall. A veil has none under it.
    const bool is_sliced = view.purpose == View::Purpose::unsorted_eye && color.a == 1;
    const double pixels = glm::length(opening.half) * view.focal_pixels / std::max(glm::length(center), 1e-6);
    const int stride = pixels > 60 ? 1 : (pixels > 12 ? 2 : 5);
    for (int step = first_corner; step < first_corner + outline_steps; step += stride) {
        const std::array sides{outline_point(opening.oval, step), outline_point(opening.oval, step + stride)};
        for (std::size_t i = 0; i < layer.rows.size(); ++i) {
            const auto [share, offset, paleness, alpha] = layer.rows[i];
            const float across = static_cast<float>(i) / static_cast<float>(layer.rows.size() - 1);
            const vec4 tint(glm::mix(vec3(color), vec3(paleness > 0 ? 1 : 0), std::abs(paleness)), color.a * alpha);
            for (int side = 0; side < 2; ++side) {
                const dvec3 local(sides[side] * (opening.half * double{share} + offset * width), 0);
                const float round = layer.repeats * static_cast<float>(step + side * stride) / outline_steps;
                flats.add_vertex((center + axes * local) * nearer, opening.normal(),
                                 vec2(round + layer.twist * across, layer.spread * across) + drift, tint);
            }
            if (i > 0) flats.join_quad();
        }
        if (!is_sliced && step + stride < first_corner + outline_steps) continue;
        const vec3 middle = center + axes * dvec3(is_sliced ? sides[0] * opening.half : dvec2(0), 0);
        const float depth = std::min(glm::dot(middle, view.forward()), glm::dot(vec3(center), view.forward()));
        flats.end_run({depth * static_cast<float>(nearer), shading, layer.gain,
                       is_sliced ? Flats::Order::under : Flats::Order::exact});
    }
}

}  // namespace

double glow_reach(const Opening& opening) {
    return rim_width(opening) * glow_rows.back().offset;
}

void paint_portal(const PosedPortal& portal, float veil, const View& view, double seconds, Catalog& catalog,
                  Flats& flats) {
    const vec3 color = portal.color.value_or(haze);
    if (veil > 0) {
        Brush{portal.opening, view, {color, veil}, seconds, flats}.paint(
            face, shading_of(catalog, veil < 1 ? AlphaMode::blend : AlphaMode::mask, Blend::alpha));
    }
    if (!portal.color) return;
    const Brush brush{portal.opening, view, {color, 1}, seconds, flats};
    brush.paint(band, shading_of(catalog, AlphaMode::blend, Blend::alpha));
    brush.paint(glow, shading_of(catalog, AlphaMode::blend, Blend::add));
}

void add_portal_samples(Catalog& catalog) {
    shading_of(catalog, AlphaMode::mask, Blend::alpha);
    shading_of(catalog, AlphaMode::blend, Blend::alpha);
    shading_of(catalog, AlphaMode::blend, Blend::add);
}

}  // namespace firsthand
