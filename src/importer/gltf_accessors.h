#pragma once

#include <tiny_gltf.h>

#include <vector>

#include "importer/raw_model.h"

namespace firsthand {

// One of a glTF file's objects. The file's indices are not to be trusted.
template <class T>
const T& gltf_item(const std::vector<T>& items, int index, const char* kind) {
    if (index < 0 || static_cast<std::size_t>(index) >= items.size()) {
        throw ImportError(std::string("it refers to ") + kind + " " + std::to_string(index) +
                          ", which it does not have");
    }
    return items[index];
}

// An accessor's numbers, whatever their type, stride and sparseness.
struct Numbers {
    std::size_t width = 1;  // Numbers in an element.
    std::vector<double> values;

    [[nodiscard]] std::size_t size() const { return values.size() / width; }

    // Components that the element lacks are those of `rest`.
    [[nodiscard]] dvec4 vector(std::size_t element, dvec4 rest = dvec4(0)) const {
        for (std::size_t i = 0; i < std::min<std::size_t>(width, 4); ++i) {
            rest[static_cast<int>(i)] = values[element * width + i];
        }
        return rest;
    }
};

[[nodiscard]] Numbers read_accessor(const tinygltf::Model& gltf, int index);

}  // namespace firsthand
