#pragma once

#include <cstdint>

namespace firsthand {

// An index that has not been set.
inline constexpr std::uint32_t no_index = UINT32_MAX;

// Names an entity. An id outlives its entity safely: the slot's next user has another generation.
struct EntityId {
    std::uint32_t index = no_index;
    std::uint32_t generation = 0;

    explicit operator bool() const { return index != no_index; }
    bool operator==(const EntityId&) const = default;
};

}  // namespace firsthand
