#include "physics/routes.h"

namespace firsthand {
namespace {

// Tries each chain of portals in turn.
class RouteFinder {
public:
    RouteFinder(std::span<const Opening> openings, const dvec3& from, const dvec3& to, double reach,
                FunctionRef<void(const Route&)> visit)
        : openings_(openings), from_(from), to_(to), reach_(reach), visit_(visit) {}

    // `start` is where the route's start seems to be, from beyond the portals so far.
    void search(std::size_t depth, const dvec3& start) {
        const Opening* exit = depth > 0 ? &openings_[chain_[depth - 1]->exit] : nullptr;
        if ((exit == nullptr || exit->height_of(to_) >= 0) && glm::distance(start, to_) <= reach_) finish(depth);
        if (depth == Route::most_portals) return;
        for (const Opening& opening : openings_) {
            const double radius = glm::length(opening.half);
            if (&opening == exit || opening.height_of(start) < 0 ||
                glm::distance(start, opening.center()) - radius > reach_ ||
                (exit != nullptr && exit->height_of(opening.center()) < -radius))
                continue;
            chain_[depth] = &opening;
            search(depth + 1, transform_point(opening.link, start));
        }
    }

private:
    void finish(std::size_t depth) const {
        Route route;
        dvec3 target = to_;
        for (std::size_t i = depth; i-- > 0;) target = transform_point(openings_[chain_[i]->exit].link, target);
        dvec3 here = from_;
        for (std::size_t i = 0; i < depth; ++i) {
            const Opening& opening = *chain_[i];
            const double height = opening.height_of(here);
            if (height < 0) return;
            dvec3 crossing = glm::mix(here, target, height / std::max(height - opening.height_of(target), 1e-9));
            crossing -= opening.normal() * opening.height_of(crossing);
            if (const double extent = opening.extent_of(crossing); extent > 1) {
                constexpr double clear_of_rim = 0.9;
                crossing = glm::mix(opening.center(), crossing, clear_of_rim / extent);
                route.is_straight = false;
            }
            route.all_legs[i] = {here, crossing};
            route.passage.add(opening);
            here = opening.out_from(crossing);
            target = transform_point(opening.link, target);
        }
        route.all_legs[depth] = {here, to_};
        for (const Route::Leg& leg : route.legs()) route.length += glm::distance(leg.from, leg.to);
        route.heading = direction_or(route.all_legs[0].to - from_, depth > 0 ? -chain_[0]->normal() : dvec3(0, 0, -1));
        if (route.length <= reach_) visit_(route);
    }

    std::span<const Opening> openings_;
    dvec3 from_;
    dvec3 to_;
    double reach_;
    FunctionRef<void(const Route&)> visit_;
    std::array<const Opening*, Route::most_portals> chain_{};
};

}  // namespace

void visit_routes(std::span<const Opening> openings, const dvec3& from, const dvec3& to, double reach,
                  FunctionRef<void(const Route&)> visit) {
    RouteFinder(openings, from, to, reach, visit).search(0, from);
}

}  // namespace firsthand
