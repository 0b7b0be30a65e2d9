#include "indirect/cell.h"

#include <algorithm>
#include <bit>

#include "core/polygon.h"

namespace firsthand {
namespace {

constexpr std::size_t most_facets = 32;
constexpr unsigned sees_none = 1U << 8;

// The part of a surface that is inside the cell, which runs from 0 to 1.
struct Facet {
    Polygon polygon;
    vec3 normal;
    float area;
};

struct Sample {
    vec3 point;
    unsigned sees;  // A bit for each corner, or `sees_none` alone.
    float weight;
    std::uint8_t borrows = 0;
};

std::vector<Facet> largest_facets(const Space& space, const dvec3& origin, float spacing) {
    std::vector<Facet> facets;
    space.gather(origin, {vec3(0), vec3(spacing)}, [&](const Triangle& triangle, const Collider&) {
        Polygon polygon;
        for (const vec3& corner : triangle) polygon.add(corner / spacing);
        for (int axis = 0; axis < 3; ++axis) {
            dvec3 inward(0);
            inward[axis] = 1;
            polygon.clip(inward, 0);
            polygon.clip(-inward, -1);
        }
        const vec3 across = polygon.normal();
        if (glm::length(across) > 1e-5f) facets.push_back({polygon, glm::normalize(across), glm::length(across) / 2});
    });
    std::vector<const Facet*> order;
    for (const Facet& facet : facets) order.push_back(&facet);
    std::ranges::sort(order,
                      [](const Facet* a, const Facet* b) { return std::pair(-a->area, a) < std::pair(-b->area, b); });
    std::vector<Facet> largest;
    for (std::size_t i = 0; i < std::min(order.size(), most_facets); ++i) largest.push_back(*order[i]);
    return largest;
}

// Takes points in a cell, each with the usable probes that it can see.
struct Sampler {
    const LightScene& scene;
    dvec3 origin;
    double spacing;
    FunctionRef<bool(const ivec3&)> is_usable;
    std::vector<Sample> samples;

    [[nodiscard]] bool can_see(const vec3& point, const ivec3& probe) const {
        return is_usable(probe) && scene.is_clear(origin + dvec3(point) * spacing, origin + dvec3(probe) * spacing);
    }

    bool take(const vec3& point, float weight) {
        unsigned sees = 0;
        for (int corner = 0; corner < 8; ++corner) sees |= can_see(point, corner_offset(corner)) ? 1U << corner : 0;
        if (sees != 0) samples.push_back({point, sees, weight});
        return sees != 0;
    }

    void take_borrowing(const vec3& point, const vec3& normal, float weight) {
        const std::optional<RayHit> ahead =
            scene.space().cast({origin + dvec3(point) * spacing, normal, static_cast<float>(4 * spacing)});
        if (ahead && !ahead->front) return;  // It is inside something.
        float nearest = 3.5f;                // Cells, squared.
        std::optional<std::uint8_t> borrowed;
        for (std::uint8_t probe = 0; probe < 64; ++probe) {
            const float distance = length_squared(vec3(Cell::offset_of(probe)) - point);
            if (distance >= nearest || is_in(ivec3(2), Cell::offset_of(probe)) ||
                !can_see(point, Cell::offset_of(probe)))
                continue;
            std::tie(nearest, borrowed) = std::pair(distance, probe);
        }
        if (borrowed) samples.push_back({point, sees_none, weight, *borrowed});
    }

    // Its middle and, if it is large, near its corners, on both sides.
    void take(const Facet& facet) {
        const auto& [polygon, normal, area] = facet;
        dvec3 middle(0);
        for (const dvec3& corner : polygon.all()) middle += corner / static_cast<double>(polygon.count);
        const std::size_t extra = area > 0.05f ? polygon.count : 0;
        const float weight = area / static_cast<float>(extra + 1);
        for (std::size_t i = 0; i <= extra; ++i) {
            const vec3 point = i == extra ? middle : glm::mix(middle, polygon.corners[i], 0.85);
            if (!take(point + normal * surface_offset, weight))
                take_borrowing(point + normal * surface_offset, normal, weight);
            take(point - normal * surface_offset, weight / 10);
        }
    }
};

// For each part of the cell: the weight of its samples, and of those that see each corner.
struct Votes {
    std::array<float, 8> total{};
    std::array<std::array<float, 9>, 8> seeing{};

    Votes(const Cell& cell, const std::vector<Sample>& samples) {
        for (const Sample& sample : samples) {
            const unsigned part = cell.part_at(sample.point);
            total[part] += sample.weight;
            for (unsigned sees = sample.sees; sees != 0; sees &= sees - 1)
                seeing[part][std::countr_zero(sees)] += sample.weight;
        }
    }

    // 0 when the samples in each part all agree.
    [[nodiscard]] float dissent() const {
        float sum = 0;
        for (int part = 0; part < 8; ++part) {
            for (const float yes : seeing[part]) sum += total[part] > 0 ? yes * (total[part] - yes) / total[part] : 0;
        }
        return sum;
    }

    [[nodiscard]] unsigned majority(unsigned part) const {
        const float most = std::ranges::max(std::span(seeing[part]).first(8));
        if (seeing[part][8] > most) return 0;
        const float needed = std::min(total[part] * 0.7f, most * 0.9f);
        unsigned sees = 0;
        for (int corner = 0; corner < 8; ++corner) sees |= seeing[part][corner] > needed ? 1U << corner : 0;
        return sees;
    }
};

// Adds whichever facet's plane best sorts the samples. Returns false if none helps.
bool add_plane(Cell& cell, const std::vector<Facet>& facets, const std::vector<Sample>& samples) {
    const Cell before = cell;
    float least = Votes(cell, samples).dissent() - 1e-3f;
    for (const Facet& facet : facets) {
        // It lies just behind the face, so that rounding cannot put the face's own side on the other.
        const float offset = surface_offset / 3 - glm::dot(facet.normal, vec3(facet.polygon.corners[0]) - 0.5f);
        Cell trial = before;
        trial.planes[trial.plane_count++] = glm::round(vec4(facet.normal, offset) * 127.0f);
        const float dissent = Votes(trial, samples).dissent();
        if (dissent >= least) continue;
        least = dissent;
        cell = trial;
    }
    return cell.plane_count > before.plane_count;
}

}  // namespace

unsigned Cell::part_at(const vec3& point) const {
    unsigned part = 0;
    for (unsigned i = 0; i < plane_count; ++i)
        part |= glm::dot(vec4(planes[i]), vec4(point - 0.5f, 1)) > 0 ? 1U << i : 0;
    return part;
}

Cell survey_cell(const LightScene& scene, const Grid& grid, const ivec3& at,
                 FunctionRef<bool(const ivec3&)> is_usable) {
    unsigned usable = 0;
    for (int corner = 0; corner < 8; ++corner) usable |= is_usable(corner_offset(corner)) ? 1U << corner : 0;
    Cell cell;
    cell.sees.fill(usable != 0 ? usable : 255);
    Sampler sampler{scene, grid.position(at), grid.spacing, is_usable};
    const std::vector<Facet> facets = largest_facets(scene.space(), sampler.origin, static_cast<float>(grid.spacing));
    for (const Facet& facet : facets) sampler.take(facet);
    const std::vector<Sample>& samples = sampler.samples;
    if (samples.empty()) return cell;
    for (int corner = 0; corner < 8; ++corner) {
        if (((usable >> corner) & 1) != 0) sampler.take(corner_offset(corner), 0.02f);
    }

    while (cell.plane_count < cell.planes.size() && add_plane(cell, facets, samples)) {
    }
    const Votes votes(cell, samples);
    for (unsigned part = 0; part < cell.sees.size(); ++part) {
        // A part with no sample is a sliver. It goes with the nearest one.
        const auto distance = [&](unsigned other) { return votes.total[other] > 0 ? std::popcount(part ^ other) : 9; };
        const unsigned nearest = std::ranges::min(std::array{0U, 1U, 2U, 3U, 4U, 5U, 6U, 7U}, {}, distance);
        cell.sees[part] = votes.majority(nearest);
        for (const Sample& sample : samples) {
            if (sample.sees == sees_none && cell.part_at(sample.point) == nearest) cell.borrows[part] = sample.borrows;
        }
    }
    return cell;
}

}  // namespace firsthand
