#pragma once

#include "view/culler.h"

// A portal as one view sees it.
namespace firsthand {

// An oval is drawn with this many sides.
inline constexpr int outline_steps = 40;

// A rectangle has a corner at this step, and at each quarter of the way round from there.
inline constexpr int first_corner = outline_steps / 8;

// A point of the outline of a portal whose half size is 1.
[[nodiscard]] dvec2 outline_point(bool oval, int step);

// Relative to the view's eye.
[[nodiscard]] vec4 plane_of(const Opening& opening, const View& view);

// Whether the view is of its front, and it does not lie behind or on the portal that the view looks out of.
[[nodiscard]] bool faces(const Opening& opening, const View& view);

// Inside its outline.
[[nodiscard]] Blind blind_of(const Opening& opening, const View& view);

// What lies on a portal's wall, from the wall outward. The aperture is last so that no pixel of it is painted twice.
enum class Coat : std::uint8_t { face, rim, aperture };

// m in front of a portal at which a coat is sure to be in front of those before it, in this view's depth buffer.
[[nodiscard]] double clearance_of(const Opening& opening, const View& view, Coat coat);

struct Aperture {
    std::vector<vec3>
        outline;          // On the screen. Its depths are at the clearance, and may be nearer than the near plane.
    float area = 0;       // As a share of the picture.
    float clearance = 0;  // Infinite where there is no depth buffer.
    View before;          // Of what is in front of it.
    View beyond;          // Out of its exit.
};

// Nothing if it covers none of the view.
[[nodiscard]] std::optional<Aperture> aperture_of(const Opening& opening, const View& view);

}  // namespace firsthand
