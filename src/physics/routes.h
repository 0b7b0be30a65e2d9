#pragma once

#include <array>

#include "core/function_ref.h"
#include "physics/opening.h"

namespace firsthand {

// One way from a place to another, through portals or not, whatever solids are on it.
struct Route {
    static constexpr std::size_t most_portals = 2;

    struct Leg {
        dvec3 from;
        dvec3 to;
    };

    std::array<Leg, most_portals + 1> all_legs;
    Passage passage;
    dvec3 heading{0};  // Of unit length, as it sets out.
    double length = 0;
    bool is_straight = true;  // If not, it bends at a portal's rim, as sound can and sight cannot.

    [[nodiscard]] std::span<const Leg> legs() const { return std::span(all_legs).first(passage.hops + 1); }

    // Where its end seems to be.
    [[nodiscard]] dvec3 image() const { return all_legs[0].from + heading * length; }
};

// Those no longer than `reach`, with the direct one first.
void visit_routes(std::span<const Opening> openings, const dvec3& from, const dvec3& to, double reach,
                  FunctionRef<void(const Route&)> visit);

}  // namespace firsthand
