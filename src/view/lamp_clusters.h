#pragma once

#include <span>
#include <vector>

#include "scenery/lamps.h"
#include "view/view.h"

namespace firsthand {

// Where a lamp's shadow is, if it has one this frame.
struct LampShadow {
    int first_layer = -1;
    vec3 right{0};  // For a spot's one map: its x axis, over the tangent of its half angle. 0 for a cube's six.
};

// Each of a frame's views cut into tiles and slices of depth, each with a chain of the lamps that reach it.
// shaders/lamps.glsl reads it. A cluster's first lamp is stored in the cluster itself, so a pixel under one lamp
// follows no index.
class LampClusters {
public:
    static constexpr glm::ivec3 size{16, 9, 44};
    static constexpr int entries_a_row = 1024;

    // One view's clusters. It has only the tiles that its region touches.
    struct Part {
        Region tiles;
        glm::ivec3 steps{
            0};  // The entry that tile (0, 0) of the first slice would have, and those to a row and to a slice.
    };

    void begin(int texels_each);

    // `shadows` has one for each lamp, and `gain` scales their light.
    Part add_view(const View& view, std::span<const Lamp> lamps, std::span<const LampShadow> shadows, float gain);

    void finish();

    // For each entry: position and 1/range²; colour and the next entry, or 0; the beam; the shadow.
    [[nodiscard]] std::span<const vec4> texels() const { return texels_; }
    [[nodiscard]] ivec2 texture_size() const;

private:
    void add(const View& view, const Part& part, const Lamp& lamp, const std::array<vec4, 4>& entry);
    void link(std::size_t cluster, const std::array<vec4, 4>& entry);

    std::size_t stride_ = 0;
    std::vector<vec4> texels_;
};

}  // namespace firsthand
