#include "navigation/wayfinding.h"

#include <algorithm>
#include <queue>

namespace firsthand {
namespace {

// Where one stands to go into a portal, and where one then comes out.
struct Doorway {
    dvec3 before;
    dvec3 inside;
    dvec3 beyond;
    bool is_reached = false;
};

std::vector<Doorway> doorways_in(const Space& space, const WalkerSize& size) {
    constexpr float longest_drop = 3;  // m, from an exit.
    const auto floor_at = [&](const Opening& opening, float below) -> std::optional<dvec3> {
        const Ray down{opening.center() + opening.normal() * (size.radius + 0.4), -up,
                       static_cast<float>(opening.half.y) + below};
        const auto hit = opening.frame[1].y > 0.95 ? space.cast(down, {.bodies = false}) : std::nullopt;
        return hit && hit->passage.hops == 0 ? std::optional(hit->point) : std::nullopt;
    };
    std::vector<Doorway> doorways;
    for (const Opening& entry : space.openings()) {
        const std::optional<dvec3> before = floor_at(entry, size.step);
        if (!before || entry.half.x < size.radius || entry.center().y + entry.half.y - before->y < size.height)
            continue;
        if (const std::optional<dvec3> beyond = floor_at(space.openings()[entry.exit], longest_drop))
            doorways.push_back({*before, *before - entry.normal() * (size.radius + 1.0), *beyond});
    }
    return doorways;
}

// From the start or a doorway's far side, to a doorway or the goal. Its path is found only when its turn comes.
struct Stage {
    double estimate;  // Of the whole way. It is never too much.
    double so_far;
    dvec3 from;
    std::size_t target;  // The goal comes after the doorways.
    std::size_t first;   // The target of the way's first stage.
    bool is_measured = false;

    bool operator<(const Stage& other) const {
        return std::tie(estimate, target, first) > std::tie(other.estimate, other.target, other.first);
    }
};

}  // namespace

Waypoints find_way(NavMesh& mesh, const Ground& ground, const WalkerSize& size, const dvec3& from, const dvec3& to) {
    std::vector<Doorway> doorways = doorways_in(ground.space, size);
    if (doorways.empty()) return mesh.find(ground, from, to);
    const std::size_t goal = doorways.size();
    double nearest_exit = infinity;
    for (const Doorway& doorway : doorways) nearest_exit = std::min(nearest_exit, glm::distance(doorway.beyond, to));

    std::priority_queue<Stage> stages;
    const auto set_out = [&](const dvec3& place, double so_far, std::optional<std::size_t> first) {
        stages.push({so_far + glm::distance(place, to), so_far, place, goal, first.value_or(goal)});
        for (std::size_t i = 0; i < goal; ++i)
            stages.push({so_far + glm::distance(place, doorways[i].before) + nearest_exit, so_far, place, i,
                         first.value_or(i)});
    };
    set_out(from, 0, std::nullopt);
    std::vector<Waypoints> firsts(goal + 1);
    constexpr int most_paths = 64;
    for (int paths = 0; !stages.empty() && paths < most_paths;) {
        Stage stage = stages.top();
        stages.pop();
        if (stage.target != goal && doorways[stage.target].is_reached) continue;
        if (!stage.is_measured) {
            const Waypoints way =
                mesh.find(ground, stage.from, stage.target == goal ? to : doorways[stage.target].before);
            ++paths;
            if (stage.so_far == 0) firsts[stage.target] = way;
            stage.so_far += way.length;
            stage.estimate = stage.so_far + (stage.target == goal ? 0 : nearest_exit);
            stage.is_measured = true;
            if (way.is_whole) stages.push(stage);
        } else if (stage.target != goal) {
            doorways[stage.target].is_reached = true;
            set_out(doorways[stage.target].beyond, stage.so_far + 2 * size.radius, stage.first);
        } else {
            Waypoints& way = firsts[stage.first];
            if (stage.first != goal) way.points.push_back(doorways[stage.first].inside);
            way.length = stage.so_far;
            return way;
        }
    }
    return firsts[goal].points.empty() ? mesh.find(ground, from, to) : firsts[goal];
}

}  // namespace firsthand
