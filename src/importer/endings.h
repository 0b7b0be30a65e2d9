#pragma once

#include <string>
#include <string_view>

namespace firsthand {

// Whether a file stops before its format says that it should. This covers the formats of which Assimp would load the
// part that is there, or hang.
[[nodiscard]] bool ends_early(std::string_view bytes, const std::string& extension);

}  // namespace firsthand
