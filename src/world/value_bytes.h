#pragma once

#include "world/value.h"

// Values as bytes, exactly. docs/saves.md has the format, which every later version must go on reading.
namespace firsthand {

[[nodiscard]] std::string encode_value(const Value& value);

// Nothing if the bytes are damaged in any way.
[[nodiscard]] std::optional<Value> decode_value(std::string_view bytes);

}  // namespace firsthand
