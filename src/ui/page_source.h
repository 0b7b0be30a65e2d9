#pragma once

#include "ui/expression.h"
#include "ui/styles.h"

// A page as it has been read: its HTML with the bindings picked out, and its styles.
namespace firsthand {

// Text with {{ }} in it. Each piece is what was written, and then what is bound after that.
struct BoundText {
    struct Piece {
        std::string written;
        std::optional<Expression> bound;
    };

    std::vector<Piece> pieces;
};

struct PageNode {
    struct Loop {
        std::string key;  // Empty if it is not wanted.
        std::string item;
        Expression list;
    };

    std::string tag;  // Empty for text.
    BoundText text;
    std::vector<std::pair<std::string, BoundText>> attributes;
    std::vector<std::pair<std::string, BoundText>> style;
    std::vector<std::pair<std::string, Expression>> classes;
    std::optional<Expression> condition;
    bool is_else = false;
    std::optional<Loop> loop;
    std::vector<PageNode> children;
};

struct PageSource {
    Path file;
    PageNode body;
    Styles styles;
};

// `stylesheets` come before the page's own. Gives nothing after an error.
[[nodiscard]] std::optional<PageSource> read_page(const Path& file, std::span<const Path> stylesheets,
                                                  PageFiles& files);

}  // namespace firsthand
