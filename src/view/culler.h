#pragma once

#include "scenery/scenery.h"
#include "view/depth_grid.h"
#include "view/draw_list.h"
#include "view/settings.h"

namespace firsthand {

// A piece of an item that is to be drawn.
struct Visible {
    const Item* item;
    std::uint32_t piece;
    Bounds bounds;  // Relative to the eye.
    Faces faces;
};

// A flat convex polygon that is not scenery, relative to the eye.
using Blind = std::array<vec3, 8>;

// What hides things from a view, besides the scenery.
struct Blinds {
    std::span<const Blind> polygons;
    std::span<const vec3> outline;  // On the screen. If there is one, nothing outside it shows.
};

// Finds what a view can see, and at which level of detail. It keeps its memory from one view to the next.
class Culler {
public:
    // What the player holds is neither still nor a prop, and so casts no shadow. `all_but_hands` keeps any of it that
    // has come out of a portal.
    enum class Among : std::uint8_t { all, still, props, all_but_held, all_but_hands, hands };

    explicit Culler(const Scenery& scenery) : scenery_(scenery) {}

    // The result lasts until the next call.
    [[nodiscard]] std::span<const Visible> cull(const View& view, const CullOptions& options, Among among = Among::all,
                                                const Blinds& blinds = {});

    // False if the last view culled cannot see this box, which is relative to its eye.
    [[nodiscard]] bool may_show(const Bounds& bounds) const;

private:
    struct Seen;

    template <class Wanted, class Visit>
    void visit_items(const BoxTree& tree, std::uint32_t node, const Wanted& wanted, const Visit& visit) const;

    [[nodiscard]] Seen see(const Item& item) const;
    [[nodiscard]] bool is_behind_exit(const Bounds& bounds) const;
    [[nodiscard]] Faces faces_of(const Seen& seen) const;
    void find_item(const Item& item);
    void draw_occluders();
    void find_occluders(const Seen& seen, std::uint32_t piece);
    void draw_occluders_of(const Visible& candidate);
    void find_pieces(const Seen& seen, std::uint32_t piece, const Bounds& bounds);

    const Scenery& scenery_;
    View view_;
    CullOptions options_;
    DepthGrid grid_;
    std::vector<Visible> candidates_;
    std::vector<Visible> visible_;
};

}  // namespace firsthand
