#pragma once

#include <unordered_map>

#include "scenery/effect_images.h"
#include "scenery/shading.h"

namespace firsthand {

// Numbers the meshes and shadings that are in use, for draws to name. Meshes stay for as long as their content does.
class Catalog {
public:
    // Drops every shading, and the meshes too unless the content is the same.
    void reset(const std::shared_ptr<const Content>& content);

    [[nodiscard]] std::uint32_t index_of(const Mesh& mesh);

    // Counts a use of the shading with this key, and makes it if it is the first.
    std::uint32_t use_shading(std::uint64_t key, FunctionRef<Shading()> make);

    // After the last use its number is free, so a script that changes a material on every tick fills nothing up.
    void release_shading(std::uint32_t index);

    // Of a map: one of the content's, or of the engine's own.
    [[nodiscard]] const Image& image(std::uint32_t texture) const;

    [[nodiscard]] const std::shared_ptr<const Content>& content() const { return content_; }
    [[nodiscard]] std::span<const Mesh* const> meshes() const { return meshes_; }
    [[nodiscard]] std::span<const Shading> shadings() const { return shadings_; }
    [[nodiscard]] std::uint64_t serial() const { return serial_; }  // The newest shading's.
    [[nodiscard]] bool has_had(Feature feature) const { return features_.has(feature); }

private:
    struct Use {
        std::uint64_t key = 0;
        std::uint64_t count = 0;
    };

    std::shared_ptr<const Content> content_;
    std::vector<const Mesh*> meshes_;
    std::unordered_map<const Mesh*, std::uint32_t> mesh_indices_;
    std::vector<Shading> shadings_;
    std::vector<Use> uses_;
    std::vector<std::uint32_t> free_;
    std::unordered_map<std::uint64_t, std::uint32_t> shading_indices_;
    std::uint64_t serial_ = 0;
    Features features_;
    mutable std::array<std::optional<Image>, effect_image_count> own_images_;
};

}  // namespace firsthand
