#include "navigation/nav_mesh.h"

#include <fmt/core.h>
#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshQuery.h>

#include "core/hash.h"
#include "core/jobs.h"

namespace firsthand {
namespace {

constexpr int most_tiles = 1 << 12;
constexpr int most_polygons = 1 << 10;    // In a tile. The two share 22 bits.
constexpr int surrounding_tiles = 3;      // Each way. A detour that goes farther afield may not be found.
constexpr std::uint64_t tile_format = 2;  // Changes with build_tile.

}  // namespace

NavMesh::NavMesh(const WalkerSize& size, const dvec3& origin, const Path& cache_folder)
    : size_(size), origin_(origin), cache_folder_(cache_folder.empty() ? Path() : cache_folder / "navigation") {
    start_afresh();
}

NavMesh::~NavMesh() = default;

void NavMesh::start_afresh() {
    constexpr int most_nodes = 8192;
    const dtNavMeshParams shape{{0, 0, 0}, size_.tile(), size_.tile(), most_tiles, most_polygons};
    mesh_ = std::make_unique<dtNavMesh>();
    query_ = std::make_unique<dtNavMeshQuery>();
    expect(dtStatusSucceed(mesh_->init(&shape)) && dtStatusSucceed(query_->init(mesh_.get(), most_nodes)),
           "Detour starts");
    tiles_.clear();
    covered_.clear();
    stale_.clear();
}

NavMesh::Key NavMesh::key_at(const dvec3& place) const {
    const dvec3 tile = glm::clamp(glm::floor((place - origin_) / double{size_.tile()}), -1e8, 1e8);
    return {static_cast<int>(tile.x), static_cast<int>(tile.z)};
}

// Nothing if it would be the same as `former`.
std::optional<NavMesh::Tile> NavMesh::make_tile(const Ground& ground, const Key& key, const Tile* former) const {
    constexpr float tallest = 400;  // m above and below the level's middle.
    const vec3 corner = vec3(key.first, 0, key.second) * size_.tile();
    const Bounds column =
        Bounds{corner - up * tallest, corner + vec3(size_.tile(), tallest, size_.tile())}.grown(size_.border());
    std::vector<Triangle> triangles;
    const auto add = [&](const Triangle& triangle, const Collider& collider) {
        if (ground.is_at_rest(collider)) triangles.push_back(triangle);
    };
    ground.space.gather(origin_, column, add, {.bodies = false, .portals = Sight::Portals::shut});
    Hasher source;
    source.add_all(tile_format, DT_NAVMESH_VERSION, size_, key.first, key.second);
    source.add_text(bytes_in(triangles));
    if (former != nullptr && former->source == source.value()) return std::nullopt;

    const Path file = cache_folder_ / fmt::format("{:016x}", source.value());
    const bool is_cached = !cache_folder_.empty() && !triangles.empty();
    if (const Result<std::string> kept = is_cached ? read_file(file) : Problem{}; kept && without_checksum(*kept))
        return Tile{source.value(), std::string(*without_checksum(*kept))};
    Tile tile{source.value(), build_tile(triangles, {key.first, key.second}, size_)};
    // What play has made of a tile is not kept, since there is no end to that.
    if (std::error_code ignored; is_cached && former == nullptr) {
        std::filesystem::create_directories(cache_folder_, ignored);
        static_cast<void>(write_file(file, with_checksum(tile.data)));
    }
    return tile;
}

void NavMesh::put(const Key& key, Tile tile) {
    if (const dtTileRef former = mesh_->getTileRefAt(key.first, key.second, 0))
        mesh_->removeTile(former, nullptr, nullptr);
    std::string& data = (tiles_[key] = std::move(tile)).data;
    if (!data.empty() && reinterpret_cast<const dtMeshHeader*>(data.data())->polyCount <= most_polygons)
        mesh_->addTile(reinterpret_cast<unsigned char*>(data.data()), static_cast<int>(data.size()), 0, 0, nullptr);
}

void NavMesh::cover(const Ground& ground, const dvec3& place) {
    const Key middle = key_at(place);
    if (!covered_.try_emplace(middle).second) return;
    std::vector<Key> lacking;
    for (int x = -surrounding_tiles; x <= surrounding_tiles; ++x) {
        for (int z = -surrounding_tiles; z <= surrounding_tiles; ++z) {
            if (const Key key(middle.first + x, middle.second + z); !tiles_.contains(key)) lacking.push_back(key);
        }
    }
    std::vector<Tile> made(lacking.size());
    parallel_for(lacking.size(),
                 [&](std::size_t i) { made[i] = make_tile(ground, lacking[i], nullptr).value_or(Tile{}); });
    for (std::size_t i = 0; i < lacking.size(); ++i) put(lacking[i], std::move(made[i]));
}

Waypoints NavMesh::find(const Ground& ground, const dvec3& from, const dvec3& to) {
    constexpr int most_corners = 128;
    constexpr int most_stops = 8;  // At which the way is covered. A farther goal is approached, and then found.
    if (tiles_.size() > most_tiles * 7 / 8) start_afresh();
    const double stride = size_.tile() * 2 * surrounding_tiles;
    for (int stop = 0; stop < most_stops && stop * stride < glm::distance(from, to) + stride; ++stop)
        cover(ground, from + clamp_length(to - from, stop * stride));

    const dtQueryFilter any;
    const auto nearest = [&](const dvec3& place, const vec3& reach, vec3& found) {
        found = place - origin_;
        const vec3 local = found;
        dtPolyRef polygon = 0;
        query_->findNearestPoly(&local.x, &reach.x, &any, &polygon, &found.x);
        return polygon;
    };
    const vec3 reach(size_.radius + 1, 2, size_.radius + 1);
    vec3 start(0);
    vec3 end(0);
    const dtPolyRef first = nearest(from, reach, start);
    dtPolyRef last = nearest(to, reach, end);
    if (last == 0) last = nearest(to, reach * 6.0f, end);
    std::array<dtPolyRef, 1024> polygons{};
    int count = 0;
    if (first == 0 || dtStatusFailed(query_->findPath(first, last != 0 ? last : first, &start.x, &end.x, &any,
                                                      polygons.data(), &count, polygons.size())))
        return {};
    std::array<vec3, most_corners> corners{};
    int corner_count = 0;
    query_->findStraightPath(&start.x, &end.x, polygons.data(), count, &corners[0].x, nullptr, nullptr, &corner_count,
                             most_corners);

    Waypoints way;
    dvec3 here = from;
    for (int i = std::min(1, corner_count - 1); i >= 0 && i < corner_count; ++i) {
        way.points.push_back(origin_ + dvec3(corners[i]));
        way.length += glm::distance(std::exchange(here, way.points.back()), way.points.back());
    }
    way.is_whole = polygons[count - 1] == last && largest(glm::abs(here - to) - dvec3(reach)) <= 0;
    return way;
}

void NavMesh::disturb(const WorldBounds& bounds) {
    const Key low = key_at(bounds.low - double{size_.border()});
    const Key high = key_at(bounds.high + double{size_.border()});
    for (auto each = tiles_.lower_bound(low); each != tiles_.end() && each->first <= high; ++each) {
        if (each->first.second >= low.second && each->first.second <= high.second &&
            !std::exchange(each->second.is_stale, true))
            stale_.emplace_back(each->first, tick_);
    }
}

bool NavMesh::refresh(const Ground& ground) {
    constexpr int patience = 12;  // Ticks. What keeps moving has its tile looked at no more often than this.
    if (++tick_; stale_.empty() || tick_ - stale_[0].second < patience) return false;
    const Key key = stale_[0].first;
    stale_.erase(stale_.begin());
    Tile& former = tiles_.at(key);
    former.is_stale = false;
    std::optional<Tile> tile = make_tile(ground, key, &former);
    if (tile) put(key, std::move(*tile));
    return tile.has_value();
}

}  // namespace firsthand
