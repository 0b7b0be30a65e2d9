#pragma once

#include "assets/model.h"
#include "view/view.h"

namespace firsthand {

// The triangles of a view's effects, relative to its eye.
struct Flats {
    enum class Order : std::uint8_t {
        exact,  // By depth, among the blended surfaces.
        rough,  // The same, but those at about one depth may swap places to share a draw.
        under,  // Before all else that is blended.
    };

    struct Run {
        float depth;
        std::uint32_t shading;
        float gain;  // Of its vertices' colours.
        Order order;
        vec4 cut = no_plane;
        std::uint32_t first_index = 0;
        std::uint32_t index_count = 0;
    };

    Mesh mesh;
    std::vector<Run> runs;

    void clear();
    void add_vertex(const vec3& position, const vec3& normal, const vec2& uv, const vec4& color);

    // Of the last four vertices.
    void join_quad();

    // It has the triangles that have been added since the last.
    void end_run(Run run);

    [[nodiscard]] std::span<const std::uint32_t> indices_of(const Run& run) const {
        return std::span(mesh.indices).subspan(run.first_index, run.index_count);
    }
    [[nodiscard]] Bounds bounds_of(const Run& run) const;
};

}  // namespace firsthand
