#pragma once

#include <string>
#include <string_view>

#include "assets/image.h"
#include "core/result.h"

namespace firsthand {

// A Radiance file is HDR whatever its kind. TGA has no signature, so it is known by `extension`. The problem names no
// file.
Result<Image> decode_image(std::string_view bytes, const std::string& extension, ImageKind kind);

// From RGBA bytes.
[[nodiscard]] Image image_of(ivec2 size, std::vector<std::uint32_t> pixels, ImageKind kind);

}  // namespace firsthand
