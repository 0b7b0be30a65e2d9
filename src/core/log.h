#pragma once

#include <string_view>

namespace firsthand {

// Writes one line to standard error, which is where every message goes.
void log(std::string_view line);

}  // namespace firsthand
