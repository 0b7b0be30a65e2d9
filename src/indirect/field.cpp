#include "indirect/field.h"

#include <algorithm>

#include "core/jobs.h"

namespace firsthand {
namespace {

// Calls work(place) for each place in a box, a row to a job.
void for_each_place(const ivec3& size, const std::stop_token& stop, FunctionRef<void(const ivec3&)> work) {
    parallel_for(static_cast<std::size_t>(size.y) * size.z, [&](std::size_t row) {
        for (int x = 0; x < size.x && !stop.stop_requested(); ++x) work(place_in(size, row * size.x + x));
    });
}

Layer measure_layer(const Survey& survey, const Grid& grid, const Layer* earlier, bool relight,
                    const std::stop_token& stop) {
    Layer layer{grid, std::vector<Probe>(volume_of(grid.probes())), std::vector<Cell>(volume_of(grid.cells))};
    const ivec3 shift = earlier != nullptr ? grid.first - earlier->grid.first : ivec3(0);
    for_each_place(grid.probes(), stop, [&](const ivec3& at) {
        Probe& probe = layer.probes[index_in(grid.probes(), at)];
        const bool is_known = earlier != nullptr && is_in(grid.probes(), at + shift);
        if (is_known) probe = earlier->probes[index_in(grid.probes(), at + shift)];
        if (is_known && (!relight || probe.buried)) return;
        Hasher seed;
        seed.add(grid.first + at);
        probe = measure_probe(survey, grid.position(at), grid.spacing, seed.value());
    });
    for_each_place(grid.cells, stop, [&](const ivec3& at) {
        Cell& cell = layer.cells[index_in(grid.cells, at)];
        if (earlier != nullptr && is_in(grid.cells, at + shift)) {
            cell = earlier->cells[index_in(grid.cells, at + shift)];
            return;
        }
        cell = survey_cell(survey.scene, grid, at, [&](const ivec3& offset) {
            return is_in(grid.probes(), at + offset) && !layer.probes[index_in(grid.probes(), at + offset)].buried;
        });
    });
    return layer;
}

// Of those on the same lattice.
const Layer* nearest_to(const Grid& grid, const LightField& field) {
    const auto gap = [&](const Layer& layer) {
        return layer.grid.spacing == grid.spacing ? glm::length(vec3(layer.grid.first - grid.first)) : infinity;
    };
    const auto nearest = std::ranges::min_element(field, {}, gap);
    return nearest != field.end() && gap(*nearest) < infinity ? &*nearest : nullptr;
}

}  // namespace

LightField measure_field(const Survey& survey, const std::vector<Grid>& grids, const LightField& earlier, bool relight,
                         const std::stop_token& stop) {
    LightField field;
    for (const Grid& grid : grids)
        field.push_back(measure_layer(survey, grid, nearest_to(grid, earlier), relight, stop));
    return field;
}

std::string encode_field(const LightField& field) {
    std::string bytes;
    for (const Layer& layer : field) (bytes += bytes_in(layer.probes)) += bytes_in(layer.cells);
    return with_checksum(std::move(bytes));
}

std::optional<LightField> decode_field(std::string_view bytes, const std::vector<Grid>& grids) {
    std::optional<std::string_view> rest = without_checksum(bytes);
    const auto take = [&](auto& list) {
        const std::size_t size = bytes_in(list).size();
        const bool is_whole = rest && rest->copy(reinterpret_cast<char*>(list.data()), size) == size;
        rest = is_whole ? std::optional(rest->substr(size)) : std::nullopt;
    };
    LightField field;
    for (const Grid& grid : grids) {
        Layer& layer = field.emplace_back(
            Layer{grid, std::vector<Probe>(volume_of(grid.probes())), std::vector<Cell>(volume_of(grid.cells))});
        take(layer.probes);
        take(layer.cells);
    }
    return rest == "" ? std::optional(std::move(field)) : std::nullopt;
}

}  // namespace firsthand
