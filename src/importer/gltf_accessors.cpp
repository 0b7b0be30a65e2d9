#include "importer/gltf_accessors.h"

#include <algorithm>
#include <cstring>

namespace firsthand {
namespace {

struct Layout {
    int view;
    std::size_t offset;
    int component_type;
    std::size_t count;
    std::size_t width;
    bool normalized;
};

template <class T>
std::vector<double> read_as(const tinygltf::Model& gltf, const Layout& layout) {
    const tinygltf::BufferView& view = gltf_item(gltf.bufferViews, layout.view, "buffer view");
    const std::vector<unsigned char>& bytes = gltf_item(gltf.buffers, view.buffer, "buffer").data;
    const std::size_t element = sizeof(T) * layout.width;
    const std::size_t stride = view.byteStride != 0 ? view.byteStride : element;
    const bool plausible = std::max({layout.count, layout.offset, view.byteOffset}) <= bytes.size();
    const std::size_t start = view.byteOffset + layout.offset;
    if (layout.count > 0 && (!plausible || start + (layout.count - 1) * stride + element > bytes.size())) {
        throw ImportError("an accessor runs past the end of its buffer");
    }

    const double scale = layout.normalized && std::is_integral_v<T> ? 1.0 / std::numeric_limits<T>::max() : 1;
    std::vector<double> values(layout.count * layout.width);
    for (std::size_t i = 0; i < layout.count; ++i) {
        for (std::size_t j = 0; j < layout.width; ++j) {
            T value;
            std::memcpy(&value, &bytes[start + i * stride + j * sizeof value], sizeof value);
            values[i * layout.width + j] = value * scale;
        }
    }
    return values;
}

std::vector<double> read_values(const tinygltf::Model& gltf, const Layout& layout) {
    switch (layout.component_type) {
        case TINYGLTF_COMPONENT_TYPE_BYTE: return read_as<std::int8_t>(gltf, layout);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return read_as<std::uint8_t>(gltf, layout);
        case TINYGLTF_COMPONENT_TYPE_SHORT: return read_as<std::int16_t>(gltf, layout);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return read_as<std::uint16_t>(gltf, layout);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return read_as<std::uint32_t>(gltf, layout);
        case TINYGLTF_COMPONENT_TYPE_FLOAT: return read_as<float>(gltf, layout);
        default:
            throw ImportError("an accessor has the unknown component type " + std::to_string(layout.component_type));
    }
}

void apply_sparse(const tinygltf::Model& gltf, const tinygltf::Accessor& accessor, Numbers& numbers) {
    const auto& [count, indices, values] =
        std::tie(accessor.sparse.count, accessor.sparse.indices, accessor.sparse.values);
    const auto size = [](auto number) { return static_cast<std::size_t>(number); };
    const std::vector<double> targets =
        read_values(gltf, {indices.bufferView, size(indices.byteOffset), indices.componentType, size(count), 1, false});
    const std::vector<double> replacements =
        read_values(gltf, {values.bufferView, size(values.byteOffset), accessor.componentType, size(count),
                           numbers.width, accessor.normalized});
    for (std::size_t i = 0; i < targets.size(); ++i) {
        if (!std::isfinite(targets[i]) || targets[i] < 0 || size(targets[i]) >= numbers.size())
            throw ImportError("a sparse accessor's index is out of range");
        std::copy_n(&replacements[i * numbers.width], numbers.width, &numbers.values[size(targets[i]) * numbers.width]);
    }
}

}  // namespace

Numbers read_accessor(const tinygltf::Model& gltf, int index) {
    const tinygltf::Accessor& accessor = gltf_item(gltf.accessors, index, "accessor");
    Numbers numbers{static_cast<std::size_t>(std::max(tinygltf::GetNumComponentsInType(accessor.type), 1))};
    if (accessor.bufferView >= 0) {
        numbers.values = read_values(gltf, {accessor.bufferView, accessor.byteOffset, accessor.componentType,
                                            accessor.count, numbers.width, accessor.normalized});
    } else {
        numbers.values.resize(accessor.count * numbers.width);
    }
    if (accessor.sparse.isSparse) apply_sparse(gltf, accessor, numbers);
    return numbers;
}

}  // namespace firsthand
