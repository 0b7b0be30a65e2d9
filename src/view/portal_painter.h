#pragma once

#include "scenery/catalog.h"
#include "scenery/portal_keeper.h"
#include "view/flats.h"

namespace firsthand {

// m that a portal's glow reaches beyond its outline.
[[nodiscard]] double glow_reach(const Opening& opening);

// Adds a portal's rim, if it has a colour, and its swirling face, which hides what is beyond as far as `veil` says.
void paint_portal(const PosedPortal& portal, float veil, const View& view, double seconds, Catalog& catalog,
                  Flats& flats);

// Adds to the catalog the shadings that that may use.
void add_portal_samples(Catalog& catalog);

}  // namespace firsthand
