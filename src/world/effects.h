#pragma once

#include "world/fields.h"

// The components that are only to be seen. Each is at its entity's place.
namespace firsthand {

struct Particles {
    static constexpr std::string_view type_name = "particles";

    FileName texture;
    Color color;

    static Fields fields();
};

struct Beam {
    static constexpr std::string_view type_name = "beam";

    dvec3 to{0, 0, -1};  // Its far end, in its entity's frame.
    Color color;

    static Fields fields();
};

struct Sprite {
    static constexpr std::string_view type_name = "sprite";

    FileName texture;
    Color color;

    static Fields fields();
};

// Lies on what is behind it. Its own +Z is the surface's normal.
struct Decal {
    static constexpr std::string_view type_name = "decal";

    FileName texture;
    Color color;

    static Fields fields();
};

}  // namespace firsthand
