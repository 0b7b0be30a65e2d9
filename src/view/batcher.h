#pragma once

#include "view/flats.h"
#include "view/splitter.h"

namespace firsthand {

struct BatchOptions {
    float longest_edge = 0;       // For Splitter.
    bool ordering_table = false;  // Every triangle is drawn as blended ones are, far ones first, by buckets of depth.
};

// Puts visible pieces in the order to draw them, and joins runs of the same piece into instanced draws. A piece's
// place does not depend on what else is visible, so culling cannot change which of two coincident surfaces shows.
class Batcher {
public:
    explicit Batcher(const Scenery& scenery) : scenery_(scenery), splitter_(scenery.skins) {}

    // Fills all of the list but its view.
    void batch(std::span<const Visible> visible, const BatchOptions& options, DrawList& list, const Flats& flats = {});

private:
    struct Entry {
        std::uint64_t group;  // Entries that can share a draw have the same group, and groups are drawn in order.
        std::uint64_t rank;   // Within the group.
        const Visible* visible;
    };

    // A triangle that is drawn by its depth, a whole piece that is too small on the screen to need that, or an effect.
    struct Sorted {
        std::uint64_t key;
        const Visible* visible;
        std::optional<std::array<std::uint32_t, 3>> corners;
        const Flats::Run* run = nullptr;  // In place of those two.
    };

    [[nodiscard]] Entry entry_for(const Visible& visible) const;
    void add_to_sort(const Visible& visible, const View& view, bool in_buckets);
    void add_flats(const Flats& flats, bool in_buckets, DrawList& list);
    void gather_rough_runs();
    void add_run(const Flats::Run& run, const Flats& flats, std::vector<Draw>& draws, DrawList& list);
    void add_piece(const Visible& visible, std::vector<Draw>& draws, DrawList& list);
    void add_triangle(const Visible& visible, const std::array<std::uint32_t, 3>& corners, std::vector<Draw>& draws,
                      DrawList& list);
    Draw start_draw(const Visible& visible, DrawList& list);

    const Scenery& scenery_;
    Splitter splitter_;
    std::vector<Entry> entries_;
    std::vector<Sorted> sorted_;
    std::uint32_t first_flat_vertex_ = 0;  // In the list's loose mesh.
    const Item* last_item_ = nullptr;      // Whose instance is last in the list.
};

}  // namespace firsthand
