#include "ui/unicode.h"

#include <array>
#include <bit>

namespace firsthand {
namespace {

constexpr char32_t replacement = 0xFFFD;

// A run of capitals, each `step` after the last, whose small letters lie `distance` on.
struct Capitals {
    char32_t first;
    char32_t last;
    char32_t distance;
    char32_t step = 1;

    [[nodiscard]] bool has(char32_t c) const { return c >= first && c <= last && (c - first) % step == 0; }
};

constexpr std::array<Capitals, 12> capitals{{{'A', 'Z', 32},
                                             {0xC0, 0xD6, 32},
                                             {0xD8, 0xDE, 32},
                                             {0x100, 0x12E, 1, 2},
                                             {0x139, 0x147, 1, 2},
                                             {0x14A, 0x176, 1, 2},
                                             {0x179, 0x17D, 1, 2},
                                             {0x391, 0x3A1, 32},
                                             {0x3A3, 0x3AB, 32},
                                             {0x400, 0x40F, 80},
                                             {0x410, 0x42F, 32},
                                             {0x48A, 0x4BE, 1, 2}}};

}  // namespace

char32_t take_character(std::string_view& text) {
    const auto lead = static_cast<unsigned char>(text.front());
    text.remove_prefix(1);
    const int length = std::countl_one(lead);
    if (length == 0) return lead;
    if (length == 1 || length > 4) return replacement;
    char32_t character = lead & (0x7F >> length);
    for (int i = 1; i < length; ++i) {
        if (text.empty() || (text.front() & 0xC0) != 0x80) return replacement;
        character = character << 6 | (text.front() & 0x3F);
        text.remove_prefix(1);
    }
    return character <= 0x10FFFF ? character : replacement;
}

void append_character(std::string& text, char32_t character) {
    const int more = character < 0x80 ? 0 : (character < 0x800 ? 1 : (character < 0x10000 ? 2 : 3));
    text += static_cast<char>(more == 0 ? character : (0xFF80 >> more) | (character >> 6 * more));
    for (int i = more - 1; i >= 0; --i) text += static_cast<char>(0x80 | ((character >> 6 * i) & 0x3F));
}

char32_t to_upper(char32_t character) {
    for (const Capitals& run : capitals) {
        if (run.has(character - run.distance)) return character - run.distance;
    }
    return character;
}

char32_t to_lower(char32_t character) {
    for (const Capitals& run : capitals) {
        if (run.has(character)) return character + run.distance;
    }
    return character;
}

}  // namespace firsthand
