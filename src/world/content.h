#pragma once

#include <memory>
#include <vector>

#include "assets/import_cache.h"
#include "world/entities.h"

namespace firsthand {

// The models and images of one level, each once. Materials' maps index `images`.
struct Content {
    static constexpr std::uint32_t box = 0;  // The first model is the one that Box uses.

    std::vector<Model> models;
    std::vector<Image> images;
};

struct ContentRequest {
    Path scene;  // Names are looked up from here, and problems name it.
    const Resolver& resolver;
    ImportCache& cache;
    bool decode_images = true;  // A run with no picture only checks that they exist.
};

// Loads every file that the entities name, and writes each one's index into its FileName.
[[nodiscard]] Content load_content(Entities& entities, const ContentRequest& request, Problems& problems);

// One mesh of a model or a box, where an entity puts it.
struct PlacedMesh {
    EntityId entity;
    const Surface& surface;
    std::uint32_t model;
    std::uint32_t mesh;
    dmat4 transform;
};

// Each light of each model, with the transform of the entity that places the model.
void visit_model_lights(const Entities& entities, const Content& content,
                        FunctionRef<void(const ModelLight&, const dmat4&)> visit);

void visit_meshes(const Entities& entities, const Content& content, FunctionRef<void(const PlacedMesh&)> visit);

}  // namespace firsthand
