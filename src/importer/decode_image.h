#pragma once

#include <string>
#include <string_view>

#include "assets/image.h"
#include "core/result.h"

namespace firsthand {

// `format` says how to take 8-bit pixels; a Radiance file is always HDR. TGA has no signature, so it is known by
// `extension`. The problem names no file.
Result<Image> decode_image(std::string_view bytes, const std::string& extension, PixelFormat format);

}  // namespace firsthand
