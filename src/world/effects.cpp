#include "world/effects.h"

namespace firsthand {

Fields Particles::fields() {
    static constexpr std::array table{field<&Particles::texture>("texture"), field<&Particles::color>("color")};
    return table;
}

Fields Beam::fields() {
    static constexpr std::array table{field<&Beam::to>("to"), field<&Beam::color>("color")};
    return table;
}

Fields Sprite::fields() {
    static constexpr std::array table{field<&Sprite::texture>("texture"), field<&Sprite::color>("color")};
    return table;
}

Fields Decal::fields() {
    static constexpr std::array table{field<&Decal::texture>("texture"), field<&Decal::color>("color")};
    return table;
}

}  // namespace firsthand
