#pragma once

#include <string>
#include <string_view>

namespace firsthand {

// Removes the first character from UTF-8 `text`, which must not be empty. A bad byte gives U+FFFD.
char32_t take_character(std::string_view& text);

void append_character(std::string& text, char32_t character);

// For the Latin, Greek and Cyrillic alphabets. Other characters stay as they are.
[[nodiscard]] char32_t to_upper(char32_t character);
[[nodiscard]] char32_t to_lower(char32_t character);

}  // namespace firsthand
