#pragma once

#include "view/culler.h"

namespace firsthand {

// Copies a piece's triangles into a view's loose mesh, without those that cannot show, and halves long edges on the
// way. Whether an edge is halved depends on its two ends alone, so neighbours always agree and no crack opens.
// A skin's edges are never halved, since no one set of weights would keep a new vertex on its edge.
class Splitter {
public:
    struct Triangle {
        std::array<std::uint32_t, 3> corners;  // Into the loose mesh.
        float depth;                           // The mean of its corners'.
    };

    explicit Splitter(const Skins& skins) : skins_(skins) {}

    // Edges a few metres from the eye end up no longer than `longest`; nearer ones shorter, and farther ones longer.
    // 0 splits nothing.
    void begin(const View& view, float longest, Mesh& loose);

    // Whether any edge of the piece would be halved.
    [[nodiscard]] bool would_split(const Item& item, const Visible& visible) const;

    // The result lasts until the next call.
    std::span<const Triangle> split(const Item& item, const Visible& visible);

private:
    struct Corner {
        std::uint32_t index;  // Into the loose mesh.
        vec3 from_eye;
        float depth;
        unsigned outside;  // A bit for each side of the view that it is beyond.
    };

    [[nodiscard]] float allowed(float distance) const;
    [[nodiscard]] float excess(const Corner& a, const Corner& b) const;
    Corner add_corner(const vec3& position, const Attributes& attributes, const vec3& posed);
    Corner copy_corner(const Item& item, std::uint32_t vertex);
    void add(const Corner& a, const Corner& b, const Corner& c, int depth);

    const Skins& skins_;
    View view_;
    bool is_narrowed_ = false;
    float longest_ = 0;
    Mesh* loose_ = nullptr;
    mat4 transform_{1};
    float slack_ = 0;
    bool halves_ = false;
    std::array<std::pair<std::uint32_t, Corner>, 256>
        recent_{};  // By the mesh's index, so that triangles share corners.
    std::vector<Triangle> triangles_;
};

}  // namespace firsthand
