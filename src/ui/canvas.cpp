#include "ui/canvas.h"

#include <algorithm>
#include <array>

namespace firsthand {
namespace {

std::array<vec2, 4> corners_of(const Rect& box) {
    return {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}};
}

bool keeps_pixels(const Pen& pen) {
    return vec2(pen.transform[0]) == vec2(1, 0) && vec2(pen.transform[1]) == vec2(0, 1);
}

}  // namespace

Rect Pen::bounds_of(const Rect& box) const {
    Rect bounds{vec2(infinity), vec2(-infinity)};
    for (const vec2 corner : corners_of(box))
        bounds = {glm::min(bounds.low, map(corner)), glm::max(bounds.high, map(corner))};
    return bounds;
}

float Pen::zoom() const {
    return std::max({glm::length(vec2(transform[0])), glm::length(vec2(transform[1])), 1e-3f});
}

mat3 mapping(const Rect& from, const Rect& to) {
    const vec2 scale = to.size() / from.size();
    return {vec3(scale.x, 0, 0), vec3(0, scale.y, 0), vec3(to.low - from.low * scale, 1)};
}

void Canvas::fill(const Pen& pen, const RoundedBox& shape, const Paint& paint) {
    fill_part(pen, shape, shape.box.grown(keeps_pixels(pen) ? shape.blur : shape.blur + 1 / pen.zoom()), paint);
}

void Canvas::fill_part(const Pen& pen, const RoundedBox& shape, const Rect& part, const Paint& paint) {
    if (shape.box.empty()) return;
    const vec2 half = shape.box.size() * 0.5f;
    const OverlayShape cut{half, shape.ring, std::max(2 * shape.blur, 1 / pen.zoom()),
                           glm::clamp(shape.radii, 0.0f, std::min(half.x, half.y))};
    constexpr float worth_a_batch = 20000;  // Pixels.
    const bool is_flat = !paint.texture && keeps_pixels(pen) && shape.radii == vec4(0) && shape.blur == 0 &&
                         shape.ring > std::min(half.x, half.y) && part.size().x * part.size().y > worth_a_batch;
    add_quad(pen, part, paint, {.position = shape.box.center(), .shape = cut}, is_flat);
}

void Canvas::add_quad(const Pen& pen, const Rect& box, const Paint& paint, const OverlayVertex& middle, bool is_flat) {
    Rgba8 color = paint.color;
    color.a = static_cast<std::uint8_t>(std::lround(static_cast<float>(color.a) * pen.opacity));
    if (color.a == 0 || box.empty() || pen.bounds_of(box).within(pen.clip).empty()) return;
    const glm::ivec4 clip(glm::round(pen.clip.low), glm::round(pen.clip.high));
    batch_for({paint.texture, paint.sampling, is_flat, clip}).count += 6;
    const std::array<vec2, 4> corners = corners_of(box);
    for (const int index : {0, 1, 2, 0, 2, 3}) {
        const vec2 corner = corners[index];
        const vec2 uv = paint.texture ? vec2(paint.to_uv * vec3(corner, 1)) : OverlayVertex::untextured;
        list_.vertices.push_back({pen.map(corner), uv, corner - middle.position, color, middle.shape});
    }
}

// A quad with no texture can share a batch with any.
OverlayBatch& Canvas::batch_for(const OverlayBatch& wanted) {
    if (!list_.batches.empty()) {
        OverlayBatch& last = list_.batches.back();
        const bool is_alike = last.clip == wanted.clip && last.is_flat == wanted.is_flat;
        if (is_alike && !last.texture)
            std::tie(last.texture, last.sampling) = std::tie(wanted.texture, wanted.sampling);
        if (is_alike && (!wanted.texture || (last.texture == wanted.texture && last.sampling == wanted.sampling)))
            return last;
    }
    OverlayBatch& added = list_.batches.emplace_back(wanted);
    added.first = static_cast<std::uint32_t>(list_.vertices.size());
    return added;
}

}  // namespace firsthand
