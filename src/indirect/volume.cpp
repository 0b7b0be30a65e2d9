#include "indirect/volume.h"

#include <algorithm>
#include <bit>

namespace firsthand {
namespace {

// The light for a probe that part of a cell cannot see: the mean of those around it that are joined to what the part
// does see. Every cell on one side of a wall finds the same ones, so no seam shows between them. Behind a mere pillar,
// the probe itself is among them.
Ambience stand_in_for(const Layer& layer, const ivec3& hidden, std::span<const ivec3> seen) {
    constexpr float most_contrast = 3;
    const ivec3 size = layer.grid.probes();
    std::array<ivec3, 27> joined{};
    std::size_t count = 0;
    std::uint32_t visited = 0;
    const auto bit_of = [&](const ivec3& at) { return 1U << index_in(ivec3(3), at - hidden + 1); };
    const auto join = [&](const ivec3& at) {
        visited |= bit_of(at);
        joined[count++] = at;
    };
    if (!is_in(ivec3(3), seen[0] - hidden + 1))
        return layer.probes[index_in(size, seen[0])].light;  // Borrowed from afar.
    for (const ivec3& at : seen) join(at);

    Ambience sum;
    float total = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const Probe& probe = layer.probes[index_in(size, joined[i])];
        if (joined[i] == hidden) return probe.light;
        const float weight = 1 / std::pow(length_squared(vec3(joined[i] - hidden)), 2.0f);
        sum.add(probe.light, weight);
        total += weight;
        for (int side = 0; side < 6; ++side) {
            const int axis = side / 2;
            const ivec3 at = joined[i] + corner_offset(1 << axis) * (side % 2 == 0 ? 1 : -1);
            if (!is_in(ivec3(3), at - hidden + 1) || !is_in(size, at) || (visited & bit_of(at)) != 0) continue;
            const Probe& next = layer.probes[index_in(size, at)];
            const auto [dimmer, brighter] = std::minmax({brightness(probe.light.mean), brightness(next.light.mean)});
            const bool is_open = side % 2 == 0 ? share_a_space(probe, next, axis) : share_a_space(next, probe, axis);
            if (is_open && brighter <= dimmer * most_contrast) join(at);
        }
    }
    Ambience mean;
    mean.add(sum, 1 / total);
    return mean;
}

std::array<Ambience, 8> corners_of(const Layer& layer, const ivec3& place, unsigned part) {
    const Cell& cell = layer.cells[index_in(layer.grid.cells, place)];
    const unsigned sees = cell.sees[part];
    std::array<ivec3, 8> seen{};
    std::size_t count = 0;
    for (unsigned rest = sees; rest != 0; rest &= rest - 1)
        seen[count++] = place + corner_offset(std::countr_zero(rest));
    // The grid may have moved since a probe was borrowed.
    if (sees == 0) seen[count++] = glm::clamp(place + Cell::offset_of(cell.borrows[part]), ivec3(0), layer.grid.cells);

    std::array<Ambience, 8> corners;
    for (int corner = 0; corner < 8; ++corner) {
        const ivec3 at = place + corner_offset(corner);
        corners[corner] = ((sees >> corner) & 1) != 0 ? layer.probes[index_in(layer.grid.probes(), at)].light
                                                      : stand_in_for(layer, at, std::span(seen).first(count));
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
    // llvmpipe would compile every lit shader again when a size became a power of two, or stopped being one.
    cells_size = glm::max(cells_size | 1, 3);
    cells.resize(volume_of(cells_size));
    bricks_size = {6 * bricks_a_row, 2, 2 * std::max<std::size_t>((brick_count / bricks_a_row + 1) | 1, 3)};
    bricks.resize(volume_of(bricks_size));

    std::uint32_t next_brick = 0;
    ivec3 base(0);
    for (const Layer& layer : field_) {
        for (std::size_t i = 0; i < layer.cells.size(); ++i) {
            const Cell& cell = layer.cells[i];
            const ivec3 place = place_in(layer.grid.cells, i);
            cells[index_in(cells_size, base + place)] = {cell.planes, next_brick};
            for (unsigned part = 0; part < 1U << cell.plane_count; ++part)
                add_brick(next_brick++, corners_of(layer, place, part));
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

std::vector<std::size_t> LightVolume::grids_around(const dvec3& point) const {
    std::vector<std::size_t> chosen;
    for (std::size_t i = 0; i < grids.size(); ++i) {
        if (chosen.empty() || grids[chosen.back()].spacing != grids[i].spacing) chosen.push_back(i);
        if (grids[i].room_around(point) > grids[chosen.back()].room_around(point)) chosen.back() = i;
    }
    return chosen;
}

Ambience LightVolume::at(const dvec3& position) const {
    const Layer& layer = *std::find_if(field_.begin(), field_.end() - 1, [&](const Layer& finer) {
        return is_in(finer.grid.cells, glm::clamp(glm::floor(finer.grid.local(position)), -1.0, 1e6));
    });
    const vec3 local = glm::clamp(layer.grid.local(position), dvec3(0), dvec3(layer.grid.cells) - 1e-3);
    const vec3 share = glm::fract(local);
    const Cell& cell = layer.cells[index_in(layer.grid.cells, local)];
    const std::array<Ambience, 8> corners = corners_of(layer, local, cell.part_at(share));
    Ambience light;
    for (int corner = 0; corner < 8; ++corner) {
        const vec3 weights = glm::mix(1.0f - share, share, vec3(corner_offset(corner)));
        light.add(corners[corner], weights.x * weights.y * weights.z);
    }
    return light;
}

}  // namespace firsthand
