#include "importer/raw_model.h"

#include <algorithm>

namespace firsthand {

Lookup Import::find(const std::string& kind, const std::string& name, int line) {
    const Lookup lookup = reader.find(name);
    const Lookup as_stored{lookup.outcome, lookup ? reader.stored_name(lookup.path) : ""};
    if (std::string remark = as_stored.remark(kind, name); !remark.empty())
        problems.warn({"", line, std::move(remark)});
    return lookup;
}

std::uint32_t RawSurface::copy_vertex(const RawSurface& source, std::uint32_t vertex) {
    positions.push_back(source.positions[vertex]);
    attributes.push_back(source.attributes[vertex]);
    if (!source.influences.empty()) influences.push_back(source.influences[vertex]);
    return static_cast<std::uint32_t>(positions.size() - 1);
}

std::uint32_t RawModel::add_texture(RawTexture texture) {
    const auto listed = std::ranges::find_if(textures, [&](const RawTexture& other) {
        return other.texture.name == texture.texture.name && other.texture.kind == texture.texture.kind;
    });
    const auto index = static_cast<std::uint32_t>(listed - textures.begin());
    if (listed == textures.end()) textures.push_back(std::move(texture));
    return index;
}

void drop_false_bump(Material& material, const RawModel& model) {
    const auto name = [&](Slot slot) {
        return material.map(slot) ? model.textures[material.map(slot).texture].texture.name : "";
    };
    if (name(Slot::normal) == name(Slot::color)) material.map(Slot::normal) = {};
}

mat3 flip_uv_transform(const mat3& transform) {
    const mat3 flip(1, 0, 0, 0, -1, 0, 0, 1, 1);
    return flip * transform * flip;
}

float roughness_of_shininess(float exponent) {
    return std::pow(2 / (std::max(exponent, 0.0f) + 2), 0.25f);
}

}  // namespace firsthand
