#pragma once

#include <functional>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "assets/model.h"
#include "assets/sources.h"

namespace firsthand {

// The importer's libraries throw, so it does too. import_file turns every exception into the asset's error.
struct ImportError : std::runtime_error {
    explicit ImportError(Problem what) : std::runtime_error(what.message), problem(std::move(what)) {}
    explicit ImportError(const std::string& message) : ImportError(Problem{.message = message}) {}

    Problem problem;
};

template <class T>
T or_throw(Result<T> result) {
    if (!result) throw ImportError(result.problem());
    return std::move(*result);
}

// One file's import: what it reads through, and what it reports to.
struct Import {
    SourceReader reader;
    std::function<void(float)> progress;  // From 0 to 1. Any thread may call it.
    Problems problems;

    // Warns of a file that is missing or spelt otherwise.
    Lookup find(const std::string& kind, const std::string& name, int line = 0);
};

// Triangles with one material, as a file gives them. A normal of zero is one that the file lacks.
struct RawSurface {
    std::uint32_t material = 0;
    std::vector<vec3> positions;
    std::vector<Attributes> attributes;
    std::vector<std::uint32_t> indices;
    std::vector<Influence> influences;  // None, or one for each vertex.

    // Adds a copy of a vertex of `source`, which may be this surface, and returns its index.
    std::uint32_t copy_vertex(const RawSurface& source, std::uint32_t vertex);
};

using RawMesh = std::vector<RawSurface>;

// A placement's mesh before any pose. A vertex with no weight follows the placement's bone.
struct RawSkin {
    RawMesh mesh;
    std::vector<Joint> joints;
};

struct RawTexture {
    ModelTexture texture;
    std::string encoded;  // An embedded image file, not yet decoded.
};

// What every format's reader yields, and all that cooking needs.
struct RawModel {
    std::vector<RawMesh> meshes;
    std::vector<Placement> placements;
    std::vector<Material> materials;
    std::vector<RawTexture> textures;
    std::vector<ModelLight> lights;

    // A file with clips gives its bones and clips here, and gives every placement its bone.
    Rig rig;
    std::map<std::size_t, RawSkin> skins;  // By placement.

    // Returns its index, which is an earlier one's if that has the same name and kind.
    std::uint32_t add_texture(RawTexture texture);
};

// Old formats often give the colour image again as the bump map, which says nothing of the surface's shape.
void drop_false_bump(Material& material, const RawModel& model);

// For formats whose v runs up from an image's bottom: the same transform for our v, which runs down.
[[nodiscard]] mat3 flip_uv_transform(const mat3& transform);

// The roughness that gives a Phong highlight of this exponent.
[[nodiscard]] float roughness_of_shininess(float exponent);

}  // namespace firsthand
