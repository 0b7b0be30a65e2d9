#include "importer/occluders.h"

#include <algorithm>
#include <unordered_map>

#include "importer/surface.h"

namespace firsthand {
namespace {

struct Region {
    std::vector<vec3> corners;  // Empty once merged into another.
    vec3 normal{0};
    float area = 0;
};

// Twice the area of the triangle, positive if it turns anticlockwise about the normal.
float turn(const vec3& a, const vec3& b, const vec3& c, const vec3& normal) {
    return glm::dot(glm::cross(b - a, c - a), normal);
}

float area_of(const std::vector<vec3>& corners, const vec3& normal) {
    float twice = 0;
    for (std::size_t i = 2; i < corners.size(); ++i) twice += turn(corners[0], corners[i - 1], corners[i], normal);
    return twice / 2;
}

// Andrew's monotone chain, in the plane of `normal`.
std::vector<vec3> convex_hull(std::vector<vec3> points, const vec3& normal) {
    const int axis = largest_axis(glm::abs(normal));
    std::ranges::sort(points, {}, [&](const vec3& p) { return std::pair(p[(axis + 1) % 3], p[(axis + 2) % 3]); });
    std::vector<vec3> hull;
    for (int side = 0; side < 2; ++side) {
        const std::size_t floor = hull.size() + 1;
        for (const vec3& point : points) {
            while (hull.size() > floor && turn(hull[hull.size() - 2], hull.back(), point, normal) <= 0) hull.pop_back();
            hull.push_back(point);
        }
        hull.pop_back();
        std::ranges::reverse(points);
    }
    return hull;
}

// Two regions in one plane make a convex one if their hull is no larger than they are.
bool try_merge(Region& a, Region& b) {
    const auto is_in_plane = [&](const vec3& corner) {
        return std::abs(glm::dot(corner - a.corners[0], a.normal)) < 1e-4f * std::sqrt(a.area + b.area);
    };
    if (glm::dot(a.normal, b.normal) < 0.9999f || !std::ranges::all_of(b.corners, is_in_plane)) return false;
    std::vector<vec3> points = a.corners;
    points.insert(points.end(), b.corners.begin(), b.corners.end());
    std::vector<vec3> hull = convex_hull(std::move(points), a.normal);
    if (std::abs(area_of(hull, a.normal) - a.area - b.area) > 1e-4f * (a.area + b.area)) return false;
    a.corners = std::move(hull);
    a.area += b.area;
    b = {};
    return true;
}

// The pairs of triangles that share an edge, longest edge first, so that the halves of a quad meet first.
std::vector<std::pair<std::uint32_t, std::uint32_t>> neighbours(const Patch& patch) {
    std::unordered_map<std::uint64_t, std::uint32_t> owners;
    owners.reserve(patch.indices.size());
    std::vector<std::tuple<float, std::uint32_t, std::uint32_t>> shared;
    for (std::uint32_t i = 0; i < patch.indices.size(); ++i) {
        const std::uint64_t from = patch.welded[patch.indices[i]];
        const std::uint64_t to = patch.welded[patch.indices[i - i % 3 + (i + 1) % 3]];
        if (const auto other = owners.find(to << 32 | from); other != owners.end()) {
            shared.emplace_back(-glm::distance(patch.positions[from], patch.positions[to]), other->second, i / 3);
        } else {
            owners.emplace(from << 32 | to, i / 3);
        }
    }
    std::ranges::sort(shared);
    std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs;
    pairs.reserve(shared.size());
    for (const auto& [length, a, b] : shared) pairs.emplace_back(a, b);
    return pairs;
}

// Cutting a corner off a convex region leaves one that is inside it, and so still safe.
Occluder as_occluder(Region region) {
    std::vector<vec3>& corners = region.corners;
    while (corners.size() > Occluder::most_corners) {
        const auto ear = [&](const vec3& corner) {
            const std::size_t i = &corner - corners.data() + corners.size();
            return turn(corners[(i - 1) % corners.size()], corner, corners[(i + 1) % corners.size()], region.normal);
        };
        corners.erase(std::ranges::min_element(corners, {}, ear));
    }
    Occluder occluder{.corner_count = static_cast<std::uint32_t>(corners.size()),
                      .area = area_of(corners, region.normal)};
    std::ranges::copy(corners, occluder.corners.begin());
    return occluder;
}

}  // namespace

std::vector<Occluder> find_occluders(const Patch& patch) {
    constexpr std::size_t most_occluders = 48;
    constexpr float least_share = 1.0f / 200;  // Of the patch's area.

    std::vector<Region> regions;
    float total = 0;
    for (std::size_t i = 0; i < patch.indices.size(); i += 3) {
        const auto corner = [&](std::size_t j) { return patch.positions[patch.indices[i + j]]; };
        const vec3 across = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
        regions.push_back({{corner(0), corner(1), corner(2)}, direction_or(across, vec3(0)), glm::length(across) / 2});
        total += regions.back().area;
    }

    auto pairs = neighbours(patch);
    Groups groups(regions.size());
    for (std::size_t before = 0; before != pairs.size();) {
        before = pairs.size();
        std::erase_if(pairs, [&](const auto& pair) {
            const std::uint32_t a = groups.leader(pair.first);
            const std::uint32_t b = groups.leader(pair.second);
            if (a != b && !try_merge(regions[a], regions[b])) return false;
            groups.join(a, b);
            return true;
        });
    }

    std::erase_if(regions, [&](const Region& region) { return region.area <= total * least_share; });
    std::ranges::stable_sort(regions, std::greater{}, &Region::area);
    regions.resize(std::min(regions.size(), most_occluders));
    std::vector<Occluder> occluders;
    std::ranges::transform(regions, std::back_inserter(occluders), as_occluder);
    return occluders;
}

}  // namespace firsthand
