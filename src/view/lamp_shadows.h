#pragma once

#include "view/shadow_cache.h"

namespace firsthand {

// Gives the preset's few shadow slots to the lamps that matter most to a frame's views. A lamp keeps its maps for as
// long as it keeps its slot and its place. One that has no slot shines without a shadow.
class LampShadows {
public:
    static constexpr int layers_each = 6;

    LampShadows() = default;
    LampShadows(int slot_count, int map_size) : map_size_(map_size), slots_(slot_count) {}

    [[nodiscard]] int slot_count() const { return static_cast<int>(slots_.size()); }

    // One for each lamp. Unless `all_at_once`, at most one slot changes hands, so that no frame takes long.
    std::span<const LampShadow> update(std::span<const Lamp> lamps, const Pool<EyeView>& eyes, bool all_at_once,
                                       ShadowCache& cache);

private:
    struct Slot {
        std::uint32_t holder = no_index;
        Lamp aimed;  // As it was when its maps were.
        LampShadow shadow;
    };

    void rank(std::span<const Lamp> lamps, const Pool<EyeView>& eyes);
    void aim(std::size_t slot, const Lamp& lamp, ShadowCache& cache);

    int map_size_ = 0;
    std::vector<std::pair<float, std::uint32_t>> chosen_;  // Of those that want a shadow, the neediest first.
    std::vector<Slot> slots_;
    std::vector<LampShadow> shadows_;
};

}  // namespace firsthand
