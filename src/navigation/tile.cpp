#include "navigation/tile.h"

#include <recastnavigation/DetourAlloc.h>
#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/Recast.h>

#include <memory>
#include <vector>

namespace firsthand {
namespace {

constexpr float cell_height = 0.05f;  // m. Recast has 8,191 of them.
constexpr int erosion = 3;            // Cells. A wall also takes the whole of any cell that it touches.

template <class T>
std::unique_ptr<T, void (*)(T*)> owned(T* made, void (*release)(T*)) {
    return {made, release};
}

std::string detour_data(const rcPolyMesh& mesh, const rcPolyMeshDetail& detail, ivec2 place, const WalkerSize& size) {
    const std::vector<unsigned short> flags(mesh.npolys, 1);
    dtNavMeshCreateParams given{.verts = mesh.verts,
                                .vertCount = mesh.nverts,
                                .polys = mesh.polys,
                                .polyFlags = flags.data(),
                                .polyAreas = mesh.areas,
                                .polyCount = mesh.npolys,
                                .nvp = mesh.nvp,
                                .detailMeshes = detail.meshes,
                                .detailVerts = detail.verts,
                                .detailVertsCount = detail.nverts,
                                .detailTris = detail.tris,
                                .detailTriCount = detail.ntris,
                                .tileX = place.x,
                                .tileY = place.y,
                                .bmin = {mesh.bmin[0], mesh.bmin[1], mesh.bmin[2]},
                                .bmax = {mesh.bmax[0], mesh.bmax[1], mesh.bmax[2]},
                                .walkableHeight = size.height,
                                .walkableRadius = size.radius,
                                .walkableClimb = size.step,
                                .cs = mesh.cs,
                                .ch = mesh.ch,
                                .buildBvTree = true};
    unsigned char* data = nullptr;
    int length = 0;
    if (!dtCreateNavMeshData(&given, &data, &length)) return "";
    const auto keeper = owned<void>(data, dtFree);
    return {reinterpret_cast<const char*>(data), static_cast<std::size_t>(length)};
}

}  // namespace

std::string build_tile(std::span<const Triangle> triangles, ivec2 place, const WalkerSize& size) {
    if (triangles.empty()) return "";
    Bounds bounds;
    std::vector<unsigned char> areas;
    const double flattest = sin_cos(size.max_slope).cos;
    for (const Triangle& triangle : triangles) {
        for (const vec3& corner : triangle) bounds.include(corner);
        const vec3 normal = direction_or(glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]), vec3(0));
        areas.push_back(std::abs(normal.y) >= flattest ? RC_WALKABLE_AREA : RC_NULL_AREA);
    }
    const vec2 corner = vec2(place) * size.tile() - size.border();
    const vec3 low(corner.x, std::floor(bounds.low.y) - cell_height / 2, corner.y);
    const vec3 high(corner.x + size.tile() + 2 * size.border(), bounds.high.y + 1,
                    corner.y + size.tile() + 2 * size.border());
    constexpr int cells = WalkerSize::tile_cells + 2 * WalkerSize::border_cells;
    const auto headroom = static_cast<int>(std::lround(size.height / cell_height));
    const auto climb = static_cast<int>(std::lround(size.step / cell_height));

    rcContext context(false);
    const auto solid = owned(rcAllocHeightfield(), rcFreeHeightField);
    if (!rcCreateHeightfield(&context, *solid, cells, cells, &low.x, &high.x, size.cell(), cell_height) ||
        !rcRasterizeTriangles(&context, &triangles[0][0].x, areas.data(), static_cast<int>(areas.size()), *solid, 1))
        return "";
    rcFilterLowHangingWalkableObstacles(&context, climb, *solid);
    rcFilterLedgeSpans(&context, headroom, climb, *solid);
    rcFilterWalkableLowHeightSpans(&context, headroom, *solid);

    constexpr int least_island = 8;     // Cells.
    constexpr float outline_error = 1;  // Cells.
    const auto open = owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    const auto outlines = owned(rcAllocContourSet(), rcFreeContourSet);
    const auto mesh = owned(rcAllocPolyMesh(), rcFreePolyMesh);
    const auto detail = owned(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    const bool is_built = rcBuildCompactHeightfield(&context, headroom, climb, *solid, *open) &&
                          rcErodeWalkableArea(&context, erosion, *open) &&
                          rcBuildLayerRegions(&context, *open, WalkerSize::border_cells, least_island) &&
                          rcBuildContours(&context, *open, outline_error, 0, *outlines) && outlines->nconts > 0 &&
                          rcBuildPolyMesh(&context, *outlines, DT_VERTS_PER_POLYGON, *mesh) &&
                          rcBuildPolyMeshDetail(&context, *mesh, *open, size.cell() * 12, size.step, *detail);
    return is_built ? detour_data(*mesh, *detail, place, size) : "";
}

}  // namespace firsthand
