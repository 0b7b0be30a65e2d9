#pragma once

#include "core/files.h"
#include "render/picture.h"

namespace firsthand {

Status write_png(const Path& path, const Picture& picture);

}  // namespace firsthand
