#include "scenery/catalog.h"

namespace firsthand {

void Catalog::reset(const std::shared_ptr<const Content>& content) {
    if (std::exchange(content_, content) != content) {
        meshes_.clear();
        mesh_indices_.clear();
        features_ = {};
    }
    shadings_.clear();
    uses_.clear();
    free_.clear();
    shading_indices_.clear();
}

std::uint32_t Catalog::index_of(const Mesh& mesh) {
    const auto [entry, is_new] = mesh_indices_.try_emplace(&mesh, meshes_.size());
    if (is_new) meshes_.push_back(&mesh);
    return entry->second;
}

std::uint32_t Catalog::use_shading(std::uint64_t key, FunctionRef<Shading()> make) {
    const auto [entry, is_new] = shading_indices_.try_emplace(key, free_.empty() ? shadings_.size() : free_.back());
    const std::uint32_t index = entry->second;
    if (is_new) {
        if (!free_.empty()) free_.pop_back();
        shadings_.resize(std::max<std::size_t>(shadings_.size(), index + 1));
        uses_.resize(shadings_.size());
        shadings_[index] = make();
        shadings_[index].serial = ++serial_;
        features_.flags |= shadings_[index].features.flags;
        uses_[index] = {key};
    }
    ++uses_[index].count;
    return index;
}

void Catalog::release_shading(std::uint32_t index) {
    if (--uses_[index].count > 0) return;
    shading_indices_.erase(uses_[index].key);
    free_.push_back(index);
}

const Image& Catalog::image(std::uint32_t texture) const {
    if (texture < first_effect_texture) return content_->images[texture];
    std::optional<Image>& image = own_images_[texture - first_effect_texture];
    if (!image) image = make_effect_image(static_cast<EffectImage>(texture - first_effect_texture));
    return *image;
}

}  // namespace firsthand
