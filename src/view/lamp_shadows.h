#pragma once

#include "view/frame_plan.h"
#include "view/settings.h"

namespace firsthand {

// Gives the preset's few shadow slots to the lamps that matter most to the eye. A lamp keeps its maps, undrawn, for as
// long as it keeps its slot. One that has no slot shines without a shadow.
class LampShadows {
public:
    static constexpr int layers_each = 6;

    // The lamps must outlive it.
    LampShadows(std::span<const Lamp> lamps, const Preset& preset);

    [[nodiscard]] int slot_count() const { return static_cast<int>(slots_.size()); }

    // One for each lamp. Unless `all_at_once`, at most one slot changes hands, so that no frame takes long.
    std::span<const LampShadow> update(const View& eye, bool all_at_once, ShadowViews& views);

private:
    void give(std::size_t slot, std::uint32_t lamp, ShadowViews& views);

    std::span<const Lamp> lamps_;
    int map_size_;
    std::vector<std::pair<float, std::uint32_t>> ranked_;  // Those that want a shadow, the neediest first.
    std::vector<std::uint32_t> slots_;
    std::vector<LampShadow> shadows_;
};

}  // namespace firsthand
