#pragma once

#include "view/culler.h"
#include "view/draw_list.h"

namespace firsthand {

// Puts visible pieces in the order to draw them, and joins runs of the same piece into instanced draws. A piece's
// place does not depend on what else is visible, so culling cannot change which of two coincident surfaces shows.
class Batcher {
public:
    explicit Batcher(const Scenery& scenery) : scenery_(scenery) {}

    // Fills the list's instances and draws.
    void batch(std::span<const Visible> visible, DrawList& list);

private:
    struct Entry {
        std::uint64_t group;  // Entries that can share a draw have the same group, and groups are drawn in order.
        std::uint64_t rank;   // Within the group.
        const Visible* visible;
    };

    [[nodiscard]] Entry entry_for(const Visible& visible) const;
    void add(const Visible& visible, Faces faces, std::vector<Draw>& draws, DrawList& list) const;

    const Scenery& scenery_;
    std::vector<Entry> entries_;
};

}  // namespace firsthand
