#pragma once

#include <optional>
#include <string>
#include <vector>

#include "assets/model.h"
#include "core/files.h"

// What the importer writes and the engine reads: one file of the import cache.
namespace firsthand {

enum class AssetKind : std::uint8_t { color_image, data_image, bump_image, model };  // The images as in ImageKind.

// A file that an import read, or looked for and did not find.
struct Source {
    std::string name;   // As the model names it. Empty for the imported file itself.
    std::string found;  // From the imported file's folder. Empty if it was missing.
    std::uint64_t hash = 0;

    bool operator==(const Source&) const = default;
};

// The files that problems name are relative to the imported file's folder, and empty for the file itself.
struct Cooked {
    std::vector<Source> sources;
    std::vector<Problem> warnings;
    std::optional<Problem> error;
    Model model;  // One of these two is filled, by the kind of asset.
    Image image;
};

[[nodiscard]] std::string encode_cooked(const Cooked& cooked);

// Nothing if the bytes are damaged in any way.
[[nodiscard]] std::optional<Cooked> decode_cooked(std::string_view bytes);

}  // namespace firsthand
