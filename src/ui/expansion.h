#pragma once

#include "ui/control.h"
#include "ui/page_source.h"

namespace firsthand {

// A page with its bindings filled in.
struct Expansion {
    std::string html;
    std::vector<Control> controls;  // Those that are not disabled, in the page's order.
};

// The control whose number is `focus`, and its label, get the attribute `focused`.
[[nodiscard]] Expansion expand_page(const PageSource& page, Scope scope, const Viewport& viewport,
                                    std::optional<std::size_t> focus);

}  // namespace firsthand
