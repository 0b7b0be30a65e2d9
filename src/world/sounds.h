#pragma once

#include "world/fields.h"

// The components that are only to be heard.
namespace firsthand {

// Loops at its entity's place for as long as that is enabled.
struct Sound {
    static constexpr std::string_view type_name = "sound";

    FileName file;
    float volume = 1;
    float pitch = 1;
    float range = 30;  // m. It fades to nothing there. At 0 it comes from no place, and is heard everywhere.

    static Fields fields();
};

enum class Room : std::uint8_t { room, hall, cave, cellar, forest, underwater };
inline constexpr std::array<std::string_view, 6> room_names{"room", "hall", "cave", "cellar", "forest", "underwater"};

// How things echo while the listener is in its BoxShape.
struct Reverb {
    static constexpr std::string_view type_name = "reverb";

    Room room = Room::room;
    float amount = 1;

    static Fields fields();
};

}  // namespace firsthand
