#pragma once

#include <map>
#include <memory>

#include "core/files.h"
#include "navigation/tile.h"
#include "physics/space.h"

// NOLINTBEGIN(readability-identifier-naming): they are Detour's names.
class dtNavMesh;
class dtNavMeshQuery;
// NOLINTEND(readability-identifier-naming)

namespace firsthand {

struct Waypoints {
    std::vector<dvec3> points;  // The corners after the start.
    double length = 0;
    bool is_whole = false;  // If not, it ends as near to the goal as it can.
};

// What a navmesh is made from.
struct Ground {
    const Space& space;
    FunctionRef<bool(const Collider&)> is_at_rest;  // The others are left out until they are.
};

// Where one size of walker can go. Its tiles are built around wherever a path is asked for, and again where a solid has
// changed, so a door needs no code of its own.
class NavMesh {
public:
    // Tiles are cached in `cache_folder`, if there is one.
    NavMesh(const WalkerSize& size, const dvec3& origin, const Path& cache_folder);
    NavMesh(const NavMesh&) = delete;
    NavMesh& operator=(const NavMesh&) = delete;
    ~NavMesh();

    // Builds what is lacking near a place.
    void cover(const Ground& ground, const dvec3& place);

    // It goes through no portal.
    [[nodiscard]] Waypoints find(const Ground& ground, const dvec3& from, const dvec3& to);

    void disturb(const WorldBounds& bounds);

    // Call it once a tick. It builds at most one tile again, and returns whether that has changed.
    bool refresh(const Ground& ground);

private:
    using Key = std::pair<int, int>;

    struct Tile {
        std::uint64_t source = 0;  // A hash of what it was built from.
        std::string data;
        bool is_stale = false;
    };

    [[nodiscard]] Key key_at(const dvec3& place) const;
    [[nodiscard]] std::optional<Tile> make_tile(const Ground& ground, const Key& key, const Tile* former) const;
    void put(const Key& key, Tile tile);
    void start_afresh();

    WalkerSize size_;
    dvec3 origin_;
    Path cache_folder_;
    std::map<Key, Tile> tiles_;
    std::map<Key, bool> covered_;             // The tiles whose surroundings have been built.
    std::vector<std::pair<Key, int>> stale_;  // In the order that they became so, with the tick.
    int tick_ = 0;
    std::unique_ptr<dtNavMesh> mesh_;
    std::unique_ptr<dtNavMeshQuery> query_;
};

}  // namespace firsthand
