#pragma once

#include "core/files.h"

namespace firsthand {

struct HtmlAttribute {
    std::string name;
    std::string value;
    int line = 0;
};

struct HtmlNode {
    std::string tag;   // Empty for text.
    std::string text;  // As it was written, with its entities.
    std::vector<HtmlAttribute> attributes;
    std::vector<HtmlNode> children;
    int line = 0;

    [[nodiscard]] const HtmlAttribute* find(std::string_view name) const;
};

// A node whose children are the file's. It is stricter than a browser: a tag that is not closed is an error, unless
// HTML lets it be left open.
Result<HtmlNode> read_html(std::string_view text, const Path& file);

[[nodiscard]] bool is_void_tag(std::string_view tag);

// Only the five entities that escape HTML's own signs.
[[nodiscard]] std::string unescape_html(std::string_view text);

// Whatever the bytes, the result is text and no markup.
[[nodiscard]] std::string escape_html(std::string_view text);

}  // namespace firsthand
