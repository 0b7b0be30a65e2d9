#pragma once

#include <deque>
#include <map>
#include <memory>

#include "assets/import_cache.h"
#include "world/components.h"
#include "world/entities.h"

namespace firsthand {

struct ContentRequest {
    Path scene;  // Names are looked up from here.
    Resolver resolver;
    std::shared_ptr<ImportCache> cache;
    bool decode_images = true;  // A run with no picture only checks that they exist.
};

// The files of one level, each once. The lists only grow, and nothing in them moves or changes: a file that is saved
// again is added anew. Materials' maps index `images`.
class Content {
public:
    static constexpr std::uint32_t box = 0;  // The first model is the one that Box uses.

    // A loose scene may name a file anywhere, but its scripts may not.
    enum class Reach : std::uint8_t { as_scenes, confined };

    explicit Content(ContentRequest request = {});

    std::deque<Model> models;
    std::deque<Image> images;
    std::deque<Path> files;  // Sounds, shaders and scripts, which their users read.

    // Loads every file that these entities name, and writes each one's index into its FileName. Problems name `origin`.
    void load(Entities& entities, std::span<const EntityId> ids, const Path& origin, Problems& problems,
              Reach reach = Reach::as_scenes);

    // The index in `files` of a file that has been found.
    std::uint32_t add_file(const Path& path);

    // The next load looks for every name again, and reads these files again. Returns whether any of them was in use.
    bool forget(std::span<const Path> changed);

    [[nodiscard]] const ContentRequest& request() const { return request_; }

    // Every file that has been read.
    [[nodiscard]] std::vector<Path> sources() const;

private:
    class Loader;

    struct Loaded {
        std::uint32_t index;
        std::vector<Path> sources;  // A model's include its textures.
    };

    ContentRequest request_;
    std::map<std::string, Lookup> lookups_;  // Most scenes name a few files many times.
    std::map<ImportRequest, Loaded> loaded_;
    std::map<Path, std::uint32_t> file_indices_;
    std::vector<Path> wanted_;  // The files that were missing or broken.
};

// One mesh of a model or a box, where an entity puts it.
struct PlacedMesh {
    EntityId entity;
    const Surface& surface;
    std::uint32_t model;
    std::uint32_t mesh;
    dmat4 transform;
    dmat4 local;     // In the entity's frame.
    bool is_in_rig;  // The rig's mesh has it too.
};

// Each light of each model, with the transform of the entity that places the model.
void visit_model_lights(const Entities& entities, const Content& content,
                        FunctionRef<void(const ModelLight&, const dmat4&)> visit);

// Of one entity, or of all. Neither asks whether they are enabled or visible. A mesh that follows a bone is where its
// clip has it, and a skin is at rest.
void visit_meshes(const Entities& entities, EntityId id, const Content& content,
                  FunctionRef<void(const PlacedMesh&)> visit);
void visit_meshes(const Entities& entities, const Content& content, FunctionRef<void(const PlacedMesh&)> visit);

}  // namespace firsthand
