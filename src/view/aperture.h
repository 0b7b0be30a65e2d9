#pragma once

#include "view/culler.h"

// A portal as one view sees it.
namespace firsthand {

// An oval is drawn with this many sides.
inline constexpr int outline_steps = 40;

// A point of the outline of a portal whose half size is 1. A rectangle's corners fall on whole steps.
[[nodiscard]] dvec2 outline_point(bool oval, int step);

// Relative to the view's eye.
[[nodiscard]] vec4 plane_of(const Opening& opening, const View& view);

// Whether the view is of its front, and it does not lie behind or on the portal that the view looks out of.
[[nodiscard]] bool faces(const Opening& opening, const View& view);

// Inside its outline.
[[nodiscard]] Blind blind_of(const Opening& opening, const View& view);

// m in front of a portal that is sure to be in front of its wall, in this view's depth buffer.
[[nodiscard]] double clearance_of(const Opening& opening, const View& view);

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
