#include "indirect/volume.h"

#include <bit>

namespace firsthand {
namespace {

// The corners that can be reached from these along the cell's open edges.
unsigned reachable_from(unsigned corners, const std::array<const Probe*, 8>& probes) {
    for (unsigned before = 0; corners != before && corners != 255;) {
        before = corners;
        for (unsigned corner = 0; corner < 8; ++corner) {
            for (unsigned axis = 1; axis < 8; axis *= 2) {
                const unsigned ends = 1U << corner | 1U << (corner | axis);
                if ((corner & axis) == 0 && (probes[corner]->open & axis) != 0 && (corners & ends) != 0)
                    corners |= ends;
            }
        }
    }
    return corners;
}

Ambience mean_of_nearest(unsigned corner, unsigned sees, const std::array<const Probe*, 8>& probes) {
    unsigned nearest = 0;
    for (int steps = 1; nearest == 0 && steps <= 3; ++steps) {
        for (unsigned other = 0; other < 8; ++other)
            nearest |= std::popcount(corner ^ other) == steps ? sees & (1U << other) : 0;
    }
    const float weight = 1 / static_cast<float>(std::popcount(nearest));
    Ambience mean;
    for (; nearest != 0; nearest &= nearest - 1) mean.add(probes[std::countr_zero(nearest)]->light, weight);
    return mean;
}

// A corner that a part cannot see takes the mean of the nearest that it can. But that shows as a seam between cells, so
// one that is only round a pillar, or in it, keeps its own light where that is much the same.
std::array<Ambience, 8> corners_of(const Layer& layer, const ivec3& at, unsigned sees) {
    std::array<const Probe*, 8> probes{};
    for (int corner = 0; corner < 8; ++corner)
        probes[corner] = &layer.probes[index_in(layer.grid.probes(), at + corner_offset(corner))];
    const unsigned reachable = reachable_from(sees, probes);
    std::array<Ambience, 8> corners;
    for (unsigned corner = 0; corner < 8; ++corner) {
        const Ambience& own = corners[corner] = probes[corner]->light;
        if (((sees >> corner) & 1) != 0) continue;
        const Ambience seen = mean_of_nearest(corner, sees, probes);
        const float contrast = largest(glm::max(own.mean, seen.mean) / glm::max(glm::min(own.mean, seen.mean), 1e-9f));
        const bool is_near = ((reachable >> corner) & 1) != 0 || (probes[corner]->buried && probes[corner]->sky == 0);
        const float distrust = is_near ? glm::smoothstep(2.5f, 5.0f, contrast) : 1;
        Ambience mixed;
        mixed.add(own, 1 - distrust);
        mixed.add(seen, distrust);
        corners[corner] = mixed;
    }
    return corners;
}

// Rounds toward zero. Scaling moves a half's exponent into the lowest bits of a float's.
std::uint64_t to_halves(const vec4& values) {
    std::uint64_t packed = 0;
    for (int i = 0; i < 4; ++i) {
        const float size = std::abs(values[i]);
        const std::uint64_t half = size < 0x1p-14f ? static_cast<std::uint32_t>(size * 0x1p24f)
                                                   : std::bit_cast<std::uint32_t>(size * 0x1p-112f) >> 13;
        packed |= (half | (values[i] < 0 ? 0x8000 : 0)) << (16 * i);
    }
    return packed;
}

LightField even_field(const Lighting& lighting, std::size_t grid_count) {
    const Ambience light{(lighting.from_above + lighting.from_below) / 2.0f,
                         {vec3(0), (lighting.from_above - lighting.from_below) / 2.0f, vec3(0)},
                         1,
                         0};
    return {grid_count, Layer{Grid{}, std::vector(8, Probe{light}), std::vector<Cell>(1)}};
}

}  // namespace

LightVolume::LightVolume(const Lighting& lighting, std::size_t grid_count)
    : LightVolume(even_field(lighting, grid_count)) {}

LightVolume::LightVolume(const LightField& field) : field_(field) {
    std::size_t brick_count = 0;
    for (Layer& layer : field_) {
        const std::vector<Ambience> light = smoothed(layer.probes, layer.grid.probes());
        for (std::size_t i = 0; i < light.size(); ++i) layer.probes[i].light = light[i];
        grids.push_back(layer.grid);
        cells_size = {glm::max(ivec2(cells_size), ivec2(layer.grid.cells)), cells_size.z + layer.grid.cells.z};
        for (const Cell& cell : layer.cells) brick_count += 1U << cell.plane_count;
    }
    cells.resize(volume_of(cells_size));
    bricks_size = {6 * bricks_a_row, 2, 2 * ((brick_count + bricks_a_row - 1) / bricks_a_row)};
    bricks.resize(volume_of(bricks_size));

    std::uint32_t next_brick = 0;
    ivec3 base(0);
    for (const Layer& layer : field_) {
        for (std::size_t i = 0; i < layer.cells.size(); ++i) {
            const Cell& cell = layer.cells[i];
            const ivec3 place = place_in(layer.grid.cells, i);
            cells[index_in(cells_size, base + place)] = {cell.planes, next_brick};
            for (unsigned part = 0; part < 1U << cell.plane_count; ++part)
                add_brick(next_brick++, corners_of(layer, place, cell.sees[part]));
        }
        base.z += layer.grid.cells.z;
    }
}

void LightVolume::add_brick(std::uint32_t index, const std::array<Ambience, 8>& corners) {
    const ivec3 first(6 * (index % bricks_a_row), 0, 2 * (index / bricks_a_row));
    for (int corner = 0; corner < 8; ++corner) {
        const auto& [mean, slope, level, glare] = corners[corner];
        std::uint64_t* texel = &bricks[index_in(bricks_size, first + corner_offset(corner))];
        texel[0] = to_halves({mean, slope[1].r});
        texel[2] = to_halves({slope[0], slope[1].g});
        texel[4] = to_halves({slope[2], slope[1].b});
    }
}

Ambience LightVolume::at(const dvec3& position) const {
    const Layer& layer = *std::find_if(field_.begin(), field_.end() - 1, [&](const Layer& finer) {
        return is_in(finer.grid.cells, glm::clamp(glm::floor(finer.grid.local(position)), -1.0, 1e6));
    });
    const vec3 local = glm::clamp(layer.grid.local(position), dvec3(0), dvec3(layer.grid.cells) - 1e-3);
    const vec3 share = glm::fract(local);
    const Cell& cell = layer.cells[index_in(layer.grid.cells, local)];
    const std::array<Ambience, 8> corners = corners_of(layer, local, cell.sees[cell.part_at(share)]);
    Ambience light;
    for (int corner = 0; corner < 8; ++corner) {
        const vec3 weights = glm::mix(1.0f - share, share, vec3(corner_offset(corner)));
        light.add(corners[corner], weights.x * weights.y * weights.z);
    }
    return light;
}

}  // namespace firsthand
