#include "gameplay/spawn.h"

#include <algorithm>

namespace firsthand {
namespace {

constexpr int compass_points = 8;
constexpr double compass_step = 360.0 / compass_points;

vec3 heading(int point) {
    return orientation({compass_step * point, 0}) * dvec3(0, 0, -1);
}

// Looks down on the level from a grid of points, and rates each floor under them as a place to start.
class FloorSearch {
public:
    FloorSearch(const Space& space, const MoveTuning& tuning)
        : space_(space), tuning_(tuning), flattest_wall_(sin_cos(tuning.max_slope).cos) {}

    [[nodiscard]] std::optional<dvec3> best_floor(int columns) const {
        const WorldBounds& bounds = space_.bounds();
        std::vector<std::pair<double, dvec3>> floors;
        for (int i = 0; i < columns * columns; ++i) {
            const int row = i / columns;
            const dvec3 share = dvec3(i % columns + 0.5, 0, row + 0.5) / static_cast<double>(columns);
            dvec3 from = bounds.low + bounds.size() * share;
            from.y = bounds.high.y + 1;
            constexpr int most_storeys = 64;
            for (int storey = 0; storey < most_storeys; ++storey) {
                const std::optional<RayHit> floor =
                    space_.cast({from, -up, static_cast<float>(from.y - bounds.low.y + 1)});
                if (!floor) break;
                if (const std::optional<double> score = rate(*floor)) floors.emplace_back(-*score, floor->point);
                from = floor->point - dvec3(0, 0.05, 0);
            }
        }
        std::ranges::stable_sort(floors, {}, &std::pair<double, dvec3>::first);
        for (const auto& [score, feet] : floors) {
            const Mover mover = place_mover(feet, tuning_, space_);
            if (mover.grounded && !mover.crouched && glm::distance(mover.position, feet) < tuning_.radius) return feet;
        }
        return std::nullopt;
    }

    // Toward the longest view that stays inside the level.
    [[nodiscard]] double best_yaw(const dvec3& feet) const {
        const WorldBounds& bounds = space_.bounds();
        int best = 0;
        double longest = 0;
        for (int point = 0; point < compass_points; ++point) {
            const dvec3 direction = heading(point);
            double view = infinity;
            for (const int axis : {0, 2}) {
                const double edge = (direction[axis] > 0 ? bounds.high : bounds.low)[axis];
                if (std::abs(direction[axis]) > 0.1) view = std::min(view, (edge - feet[axis]) / direction[axis]);
            }
            view = clear_distance(feet, point, static_cast<float>(view)) *
                   (point % 2 == 0 ? 1 : 0.65);  // Square on looks best.
            if (view > longest * 1.001) std::tie(best, longest) = std::pair(point, view);
        }
        return wrap_degrees(compass_step * best);
    }

private:
    [[nodiscard]] float clear_distance(const dvec3& feet, int point, float reach) const {
        const std::optional<RayHit> wall = space_.cast({feet + dvec3(0, tuning_.height / 2, 0), heading(point), reach});
        return wall ? wall->distance : reach;
    }

    [[nodiscard]] bool has_floor(const dvec3& feet, int point, float away) const {
        const float slack = std::min(away, tuning_.height / 2);
        const auto floor = space_.cast({feet + dvec3(heading(point) * away + up * slack), -up, 2 * slack});
        return floor && floor->normal.y >= flattest_wall_;
    }

    // Higher is better: open, low down, near the middle, and not the inside of something solid.
    [[nodiscard]] std::optional<double> rate(const RayHit& floor) const {
        constexpr float least_width = 1.2f;
        constexpr float roomy = 6;
        if (floor.normal.y < flattest_wall_) return std::nullopt;
        const dvec3& feet = floor.point;
        const std::optional<RayHit> ceiling = space_.cast({feet + dvec3(0, 0.05, 0), up, 1000});
        if (ceiling && ceiling->distance < tuning_.height) return std::nullopt;

        double room = 0;
        float elbow_room = 1.5f;
        for (int point = 0; point < compass_points; ++point) {
            if (!has_floor(feet, point, least_width / 2)) return std::nullopt;
            const float clear = clear_distance(feet, point, roomy);
            elbow_room = std::min(elbow_room, clear);
            room += (has_floor(feet, point, clear * 0.8f) ? clear / roomy : 0) / compass_points;
        }
        const WorldBounds& bounds = space_.bounds();
        const dvec3 size = glm::max(bounds.size(), 4.0);
        const double off_centre = glm::length((feet - bounds.center()) / size * dvec3(1, 0, 1));
        const double height = (feet.y - bounds.low.y) / size.y;
        return 2 * room + elbow_room - 2 * off_centre - 3 * height - (floor.front ? 0 : 4) -
               (ceiling && !ceiling->front ? 3 : 0);
    }

    const Space& space_;
    const MoveTuning& tuning_;
    double flattest_wall_;
};

Spawn flying_spawn(const Level& level, const PlayerTuning& tuning) {
    WorldBounds bounds = measure_level(level).bounds;
    if (bounds.empty()) return {.fly_speed = tuning.move.walk_speed};
    const dvec3 size = bounds.size();
    const double distance = size.z / 2 + std::max({size.y, size.x * 0.6, 0.1}) * 1.1;
    return {.feet = bounds.center() + dvec3(0, -tuning.eye_height, distance),
            .fly_speed = static_cast<float>(std::clamp(largest(size), 0.2, 1000.0))};
}

}  // namespace

Spawn find_spawn(const Level& level, const PlayerTuning& tuning) {
    const auto on_foot = [&](const dvec3& feet, double yaw) {
        constexpr double fatal_drop = 50;
        return Spawn{feet, turned({}, {yaw, 0}), 0, std::min(feet.y, level.space.bounds().low.y) - fatal_drop};
    };
    if (const auto* start = level.entities.only<PlayerStart>()) return on_foot(start->position, start->yaw);
    if (!level.space.bounds().empty()) {
        const FloorSearch search(level.space, tuning.move);
        const int finest = static_cast<int>(std::min(largest(level.space.bounds().size()), 200.0)) | 1;
        for (const int columns : {std::min(finest, 15), finest}) {
            if (const std::optional<dvec3> feet = search.best_floor(columns))
                return on_foot(*feet, search.best_yaw(*feet));
        }
    }
    return flying_spawn(level, tuning);
}

}  // namespace firsthand
