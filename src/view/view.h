#pragma once

#include "core/bounds.h"

namespace firsthand {

struct Camera {
    dvec3 position{0};
    dquat orientation{1, 0, 0, 0};
    float fov = 70;  // Degrees, vertical.
};

// Pixels or texels from `low` up to, and without, `high`.
struct Region {
    ivec2 low{0};
    ivec2 high{0};

    [[nodiscard]] ivec2 size() const { return high - low; }
};

// A plane that has everything in front of it.
inline constexpr vec4 no_plane{0, 0, 0, 1};

// One look at the world. A frame is a list of these, and each is culled and drawn by the same code.
// Its matrices take positions relative to the eye, so that floats are as exact far from the origin as near it.
struct View {
    enum class Purpose : std::uint8_t {
        eye,
        ps1_eye,       // Vertices are snapped and lit one by one.
        unsorted_eye,  // The same, with no depth buffer, so that nothing is sure to hide anything.
        sun_shadow,    // The only one without perspective.
        lamp_shadow,
    };

    dvec3 eye{0};
    mat4 to_clip{1};
    ivec2 size{0};
    float near = 0;            // m. There is no far plane.
    float focal_pixels = 0;    // How many pixels a metre covers, one metre away in the middle of the picture.
    float edge_stretch = 1;    // Distance over depth, at the picture's corners.
    float reach = infinity;    // m beyond which nothing matters.
    float deepest = infinity;  // The same, straight ahead.
    Purpose purpose = Purpose::eye;
    bool is_hands = false;  // It has only what the player holds, and is drawn over the rest.

    // A portal narrows a view to part of the picture, which runs from -1 to 1, and to what is in front of a plane.
    vec2 low{-1};
    vec2 high{1};
    vec4 exit = no_plane;     // Of the portal that it looks out of.
    vec4 entry = no_plane;    // Of one that it looks at, if it is only of what is before that.
    vec4 doorway = no_plane;  // Of one whose skin the eye is in. Its wall, which may be behind the eye, is left out.
    vec3 skins{0};            // m in front of each of those three within which a face that lies along it is its wall.

    [[nodiscard]] bool is_narrowed() const { return exit != no_plane || entry != no_plane; }
    [[nodiscard]] Region region() const;

    [[nodiscard]] bool is_shadow() const { return purpose >= Purpose::sun_shadow; }

    // One over the tangent of half the angle across, and up.
    [[nodiscard]] vec2 zoom() const { return 2 * focal_pixels / vec2(size); }

    // False if a ball, or a box, is wholly outside the view.
    [[nodiscard]] bool may_see(const vec3& center, float radius) const;
    [[nodiscard]] bool may_see(const Bounds& bounds) const;

    // A point's place in the picture times its depth, and that depth.
    [[nodiscard]] dvec3 project(const dvec3& point) const {
        const dvec4 clip = dmat4(to_clip) * dvec4(point, 0);
        return {clip.x, clip.y, clip.w};
    }

    // How far a point is in front of the eye.
    [[nodiscard]] vec3 forward() const { return {to_clip[0].w, to_clip[1].w, to_clip[2].w}; }

    [[nodiscard]] float nearest_depth(const Bounds& bounds) const {
        return glm::dot(bounds.center(), forward()) - bounds.reach_along(forward());
    }

    // The most pixels that a metre inside `bounds` can cover.
    [[nodiscard]] float pixels_per_metre(const Bounds& bounds) const;
};

// The most that any of a box is in front of a plane.
[[nodiscard]] inline float highest_over(const vec4& plane, const Bounds& bounds) {
    return glm::dot(plane, vec4(bounds.center(), 1)) + bounds.reach_along(plane);
}

// A view whose whole picture is that region, at the same level of detail. It is only for culling.
[[nodiscard]] View cropped(View view, const Region& region);

// `clearance` is a distance within which there is nothing to see. The more there is, the finer the depth buffer.
[[nodiscard]] View view_from(const Camera& camera, ivec2 size, double clearance = 0);

}  // namespace firsthand
