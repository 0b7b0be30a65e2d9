#pragma once

#include <stop_token>

#include "indirect/cell.h"
#include "indirect/probe.h"

namespace firsthand {

// One grid's probes and cells.
struct Layer {
    Grid grid;
    std::vector<Probe> probes;
    std::vector<Cell> cells;
};

// The indirect light of a level, as measured.
using LightField = std::vector<Layer>;

// Measures on the worker threads. What `earlier` has for the same places is kept: its cells always, and its probes
// unless `relight`. The result is incomplete if a stop was requested.
[[nodiscard]] LightField measure_field(const Survey& survey, const std::vector<Grid>& grids, const LightField& earlier,
                                       bool relight, const std::stop_token& stop);

[[nodiscard]] std::string encode_field(const LightField& field);

// Nothing if the bytes are damaged, or are not of these grids.
[[nodiscard]] std::optional<LightField> decode_field(std::string_view bytes, const std::vector<Grid>& grids);

}  // namespace firsthand
