#pragma once

#include <string>

#include "gameplay/simulation.h"

namespace firsthand {

// Describes the state after each tick as a line of JSON. docs/input.md has the format.
class Tracer {
public:
    // The text lasts until the next call.
    [[nodiscard]] const std::string& line(const Simulation& simulation);

private:
    std::string line_;
    std::string entities_;  // Written again only when an entity, or its time in a state, has changed.
    std::optional<std::uint64_t> entities_hash_;
};

}  // namespace firsthand
