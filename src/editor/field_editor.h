#pragma once

#include "world/fields.h"

namespace firsthand {

// Shows a field as a widget that suits it. Gives the new value if it has been edited; put_field checks that.
[[nodiscard]] std::optional<Value> edit_field(const Field& field, const void* owner);

}  // namespace firsthand
