#pragma once

#include <span>

#include "importer/raw_model.h"

// Cleaning and classifying the triangles of one material.
namespace firsthand {

// Throws if an index is out of range or a position is not a number.
void validate(const RawSurface& surface);

// Adds `source`, mapped by `transform`, to the end of `target`.
void append(RawSurface& target, const RawSurface& source, const dmat4& transform);

// Gives normals to faces with none, and merges equal vertices. In formats that do not say which side is the
// front, a triangle that is wound against its own normals is turned over.
void weld(RawSurface& surface, const Material& material);

// Gives a tangent to each vertex that has none, from one set of texture coordinates. A vertex on the line where the
// texture is mirrored becomes two.
void add_tangents(RawSurface& surface, std::uint32_t uv_set);

// For each vertex, the first one at the same position.
[[nodiscard]] std::vector<std::uint32_t> first_at_position(std::span<const vec3> positions);

// Groups of things that are joined to one another.
class Groups {
public:
    explicit Groups(std::size_t count);

    std::uint32_t leader(std::uint32_t member);
    void join(std::uint32_t leading, std::uint32_t following) { leaders_[leader(following)] = leader(leading); }

private:
    std::vector<std::uint32_t> leaders_;
};

}  // namespace firsthand
