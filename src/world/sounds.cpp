#include "world/sounds.h"

namespace firsthand {

Fields Sound::fields() {
    static constexpr std::array table{
        field<&Sound::file>("file", {.file = FileKind::sound}),
        field<&Sound::volume>("volume", {.least = 0, .most = 10}),
        field<&Sound::pitch>("pitch", {.least = 0.1, .most = 10}),
        field<&Sound::range>("range", {.least = 0, .most = 1e5}),
    };
    return table;
}

Fields Reverb::fields() {
    static constexpr std::array table{
        field<&Reverb::room>("room", {.choices = room_names}),
        field<&Reverb::amount>("amount", {.least = 0, .most = 1}),
    };
    return table;
}

}  // namespace firsthand
