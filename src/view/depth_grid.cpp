#include "view/depth_grid.h"

#include <algorithm>
#include <utility>

#include "core/polygon.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "view/depth_grid.cpp"
#include <hwy/foreach_target.h>

#include "core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace firsthand::HWY_NAMESPACE {

// Raises cells first to last of a row to at least start + slope·x. The row has lane_count spare cells after it.
void fill_span(float* row, int first, int last, float start, float slope) {
    for (int x = first; x <= last; x += lane_step) {
        const Floats at = hn::Iota(Tag(), static_cast<float>(x));
        const Floats depth =
            hn::IfThenElseZero(at <= splat(static_cast<float>(last)), splat(start) + at * splat(slope));
        hn::StoreU(hn::Max(hn::LoadU(Tag(), row + x), depth), Tag(), row + x);
    }
}

bool box_may_show(const View& view, const Bounds& bounds, const float* cells, ivec2 size) {
    static constexpr std::array<Lanes, 3> is_high{
        {{0, 1, 0, 1, 0, 1, 0, 1}, {0, 0, 1, 1, 0, 0, 1, 1}, {0, 0, 0, 0, 1, 1, 1, 1}}};
    const auto axis = [&](int i)
                          HWY_ATTR { return splat(vec3(view.to_clip[i].x, view.to_clip[i].y, view.to_clip[i].w)); };
    Points low = splat(vec3(infinity));  // On the screen, and in depth.
    Points high = splat(vec3(-infinity));
    std::array<unsigned, 5> inside{};  // For each side of the frustum, the corners that are within it.
    for (std::size_t i = 0; i < lane_count; i += lane_step) {
        const Points corner = splat(bounds.low) + load(is_high, i) * splat(bounds.size());
        const auto [x, y, w] = axis(0) * corner.x + axis(1) * corner.y + axis(2) * corner.z + axis(3);
        inside[0] |= bits(x <= w);
        inside[1] |= bits(hn::Neg(x) <= w);
        inside[2] |= bits(y <= w);
        inside[3] |= bits(hn::Neg(y) <= w);
        inside[4] |= bits(w >= splat(view.near));
        const Floats inverse = splat(1) / w;
        low = lowest(low, {x * inverse, y * inverse, w});
        high = highest(high, {x * inverse, y * inverse, w});
    }
    if (std::ranges::count(inside, 0U) > 0) return false;
    const auto least = [](Floats v) HWY_ATTR { return hn::GetLane(hn::MinOfLanes(Tag(), v)); };
    const auto most = [](Floats v) HWY_ATTR { return hn::GetLane(hn::MaxOfLanes(Tag(), v)); };
    const float nearest = least(low.z);
    if (cells == nullptr || nearest < view.near) return true;

    const auto cell = [&](vec2 screen) {
        return ivec2(glm::clamp((screen + 1.0f) / 2.0f * vec2(size), vec2(0), vec2(size - 1)));
    };
    const ivec2 first = cell({least(low.x), least(low.y)});
    const ivec2 last = cell({most(high.x), most(high.y)});
    // The allowance covers the depth buffer's rounding, and an occluder drawn at a lower level of detail.
    const Floats limit = splat(1.01f / nearest + 3e-7f / view.near);
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; x += lane_step) {
            const Mask open = hn::LoadU(Tag(), cells + static_cast<std::ptrdiff_t>(y) * size.x + x) <= limit;
            if (!hn::AllFalse(Tag(), hn::And(open, hn::FirstN(Tag(), last.x - x + 1)))) return true;
        }
    }
    return false;
}

}  // namespace firsthand::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace firsthand {

HWY_EXPORT(fill_span);
HWY_EXPORT(box_may_show);

namespace {

// Where the line at height y is inside the polygon.
dvec2 span_at(const Polygon& polygon, double y) {
    dvec2 span(infinity, -infinity);
    for (std::size_t i = 0; i < polygon.count; ++i) {
        const dvec3& from = polygon.corners[i];
        const dvec3& to = polygon.after(i);
        if ((from.y <= y) == (to.y <= y)) continue;
        const double x = from.x + (y - from.y) * (to.x - from.x) / (to.y - from.y);
        span = {std::min(span.x, x), std::max(span.y, x)};
    }
    return span;
}

}  // namespace

void DepthGrid::reset(const View& view) {
    constexpr int widest = 640;
    const int cell_pixels = std::max(2, (std::max(view.size.x, view.size.y) + widest - 1) / widest);
    view_ = cropped(view, view.region());
    size_ = glm::max(view_.size / cell_pixels, 1);
    margin_ = (view.purpose == View::Purpose::ps1_eye ? 1.5f : 1.0f) /
              static_cast<float>(cell_pixels);  // Snapping adds a half.
    if (std::exchange(has_occluders_, false)) cells_.clear();
    cells_.resize(static_cast<std::size_t>(size_.x) * size_.y + lane_count);
}

void DepthGrid::add_occluder(std::span<const vec3> corners) {
    Polygon polygon;
    for (const vec3& corner : corners) polygon.add(corner);
    for (const auto& [plane, skin] : {std::pair(view_.exit, view_.skins.x), {view_.doorway, view_.skins.z}}) {
        if (plane != no_plane) polygon.clip(vec3(plane), skin - plane.w);
    }
    for (dvec3& corner : std::span(polygon.corners).first(polygon.count)) corner = view_.project(corner);
    constexpr double guard = 1.5;  // Past the picture's edge, so that the cells along it can be covered whole.
    polygon.clip({0, 0, 1}, view_.near * 1.1);
    for (const dvec2 side : {dvec2(1, 0), dvec2(-1, 0), dvec2(0, 1), dvec2(0, -1)}) polygon.clip({side, guard}, 0);

    WorldBounds extent;
    for (dvec3& corner : std::span(polygon.corners).first(polygon.count)) {
        corner = {(dvec2(corner) / corner.z + 1.0) / 2.0 * dvec2(size_), 1 / corner.z};
        extent.include(corner);
    }
    const dvec3 normal = polygon.normal();
    if (std::abs(normal.z) < 8) return;  // It covers too few cells to matter.

    // One over the depth is a plane on the screen. `depth` is its least over the cell at (0, 0) and that cell's margin.
    const dvec2 slope = -dvec2(normal) / normal.z;
    const double depth = polygon.corners[0].z + glm::dot(slope, 0.5 - dvec2(polygon.corners[0])) -
                         (std::abs(slope.x) + std::abs(slope.y)) * (0.5 + margin_);
    const int top = std::min(size_.y - 1, static_cast<int>(std::floor(extent.high.y - margin_)) - 1);
    for (int y = std::max(0, static_cast<int>(std::ceil(extent.low.y + margin_))); y <= top; ++y) {
        const dvec2 below = span_at(polygon, y - double{margin_});
        const dvec2 above = span_at(polygon, y + 1 + double{margin_});
        const double first = std::max(0.0, std::ceil(std::max(below.x, above.x) + margin_));
        const double last = std::min(size_.x - 1.0, std::floor(std::min(below.y, above.y) - margin_) - 1);
        if (first > last) continue;
        HWY_DYNAMIC_DISPATCH(fill_span)(&cells_[static_cast<std::size_t>(y) * size_.x], static_cast<int>(first),
                                        static_cast<int>(last), static_cast<float>(depth + slope.y * y),
                                        static_cast<float>(slope.x));
        has_occluders_ = true;
    }
}

void DepthGrid::keep_inside(std::span<const vec3> outline) {
    const auto cell_at = [&](std::size_t i) {
        return (vec2(outline[i % outline.size()]) - view_.low) / (view_.high - view_.low) * vec2(size_);
    };
    std::vector<ivec2> spans(size_.y, {size_.x, 0});  // The cells of each row that any edge may touch.
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const ivec2 low = glm::max(glm::min(cell_at(i), cell_at(i + 1)) - margin_, 0.0f);
        const ivec2 high = glm::min(glm::max(cell_at(i), cell_at(i + 1)) + margin_ + 1.0f, vec2(size_));
        for (int y = low.y; y < high.y; ++y) spans[y] = {std::min(spans[y].x, low.x), std::max(spans[y].y, high.x)};
    }
    for (int y = 0; y < size_.y; ++y) {
        const auto row = cells_.begin() + static_cast<std::ptrdiff_t>(y) * size_.x;
        std::fill(row, row + spans[y].x, infinity);
        std::fill(row + spans[y].y, row + size_.x, infinity);
    }
    has_occluders_ = true;
}

bool DepthGrid::may_show(const Bounds& bounds) const {
    return HWY_DYNAMIC_DISPATCH(box_may_show)(view_, bounds, has_occluders_ ? cells_.data() : nullptr, size_);
}

}  // namespace firsthand
#endif
