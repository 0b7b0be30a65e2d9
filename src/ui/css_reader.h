#pragma once

#include "core/files.h"

namespace firsthand {

struct Declaration {
    std::string name;
    std::string value;
    int line = 0;
};

struct CssRule {
    std::string selector;  // Or an at-rule, from its @ to its brace or semicolon.
    std::vector<Declaration> declarations;
    std::vector<std::string> media;  // The queries around it.
    Path file;
    int line = 0;
};

// Broken structure, such as a brace that is never closed, is an error. `line` is that of the text's start.
[[nodiscard]] std::vector<CssRule> read_css(std::string_view text, const Path& file, int line, Problems& problems);

// What is between a rule's braces, or in a style attribute.
[[nodiscard]] std::vector<Declaration> read_declarations(std::string_view text, const Path& file, int line,
                                                         Problems& problems);

}  // namespace firsthand
