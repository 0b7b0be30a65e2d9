#pragma once

#include <functional>

#include "assets/cooked.h"
#include "assets/resolver.h"

namespace firsthand {

// Reads and cooks one file. Whatever goes wrong short of a crash is the result's error.
[[nodiscard]] Cooked import_file(AssetKind kind, const Path& file, const Resolver& resolver,
                                 const std::function<void(float)>& progress);

}  // namespace firsthand
