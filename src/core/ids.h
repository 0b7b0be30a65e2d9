#pragma once

#include <cstdint>

namespace firsthand {

// An index that has not been set.
inline constexpr std::uint32_t no_index = UINT32_MAX;

// Names an entity. An id outlives its entity safely: no two entities of a game, in any level, share a serial.
struct EntityId {
    std::uint32_t index = no_index;  // Where to find it quickly. Only the serial is saved and hashed.
    std::uint32_t serial = 0;

    explicit operator bool() const { return serial != 0; }
    bool operator==(const EntityId& other) const { return serial == other.serial; }
};

}  // namespace firsthand
