// Vectors of 3D points for Highway. Like Highway's own headers, this is included once for each CPU target.
#if defined(FIRSTHAND_CORE_SIMD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FIRSTHAND_CORE_SIMD_INL_H
#undef FIRSTHAND_CORE_SIMD_INL_H
#else
#define FIRSTHAND_CORE_SIMD_INL_H
#endif

#include <hwy/highway.h>

#include "core/box_tree.h"

HWY_BEFORE_NAMESPACE();
namespace firsthand::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Narrow CPUs cover the eight lanes in several steps. Nothing here fuses a multiply with an add, so every target
// computes the same bits.
using Tag = hn::CappedTag<float, lane_count>;
using Floats = hn::Vec<Tag>;
using Mask = hn::Mask<Tag>;
inline constexpr std::size_t lane_step = hn::MaxLanes(Tag());

HWY_INLINE Floats splat(float value) {
    return hn::Set(Tag(), value);
}

HWY_INLINE Floats load(const Lanes& lanes, std::size_t first) {
    return hn::LoadU(Tag(), lanes.data() + first);
}

HWY_INLINE void store(Floats values, Lanes& lanes, std::size_t first) {
    hn::StoreU(values, Tag(), lanes.data() + first);
}

HWY_INLINE Floats clamp(Floats value, Floats low, Floats high) {
    return hn::Min(hn::Max(value, low), high);
}

// One bit a lane.
HWY_INLINE unsigned bits(Mask mask) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(Tag(), mask, bytes.data());
    return bytes[0];
}

struct Points {
    Floats x, y, z;
};

HWY_INLINE Points splat(const vec3& point) {
    return {splat(point.x), splat(point.y), splat(point.z)};
}

HWY_INLINE Points load(const std::array<Lanes, 3>& lanes, std::size_t first) {
    return {load(lanes[0], first), load(lanes[1], first), load(lanes[2], first)};
}

HWY_INLINE void store(const Points& points, std::array<Lanes, 3>& lanes, std::size_t first) {
    store(points.x, lanes[0], first);
    store(points.y, lanes[1], first);
    store(points.z, lanes[2], first);
}

HWY_INLINE Points operator+(const Points& a, const Points& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

HWY_INLINE Points operator-(const Points& a, const Points& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

HWY_INLINE Points operator*(const Points& a, Floats scale) {
    return {a.x * scale, a.y * scale, a.z * scale};
}

HWY_INLINE Points operator*(const Points& a, const Points& b) {
    return {a.x * b.x, a.y * b.y, a.z * b.z};
}

HWY_INLINE Floats dot(const Points& a, const Points& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

HWY_INLINE Points cross(const Points& a, const Points& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

HWY_INLINE Points choose(Mask mask, const Points& yes, const Points& no) {
    return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.y, no.y), hn::IfThenElse(mask, yes.z, no.z)};
}

HWY_INLINE Points lowest(const Points& a, const Points& b) {
    return {hn::Min(a.x, b.x), hn::Min(a.y, b.y), hn::Min(a.z, b.z)};
}

HWY_INLINE Points highest(const Points& a, const Points& b) {
    return {hn::Max(a.x, b.x), hn::Max(a.y, b.y), hn::Max(a.z, b.z)};
}

// Which of the boxes from `low` to `high` touch `bounds`.
HWY_INLINE Mask overlap(const Points& low, const Points& high, const Bounds& bounds) {
    const Points gap = highest(low - splat(bounds.high), splat(bounds.low) - high);
    return hn::Max(gap.x, hn::Max(gap.y, gap.z)) <= splat(0);
}

}  // namespace firsthand::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
