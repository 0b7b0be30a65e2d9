#pragma once

#include "ui/container.h"
#include "ui/document.h"

// litehtml paints one element at a time. The walk over them is ours, so that opacity, transforms and scrolling can
// pass from an element to its children.
namespace firsthand {

// Measures again the text that has letter-spacing, which litehtml does not know. Call it before the layout.
void space_letters(litehtml::element& root, Container& container);

[[nodiscard]] Painting paint_document(litehtml::element& root, Container& container, float scroll);

}  // namespace firsthand
