#pragma once

#include <array>

#include "gameplay/simulation.h"

namespace firsthand {

// The list of entities, and the fields of the chosen one.
class Inspector {
public:
    // Returns whether a field was changed.
    bool show(Simulation& simulation);

    [[nodiscard]] EntityId chosen() const { return chosen_; }

private:
    void show_list(const Entities& entities);
    bool show_fields(Simulation& simulation);

    std::array<char, 64> filter_{};
    EntityId chosen_;
    std::string complaint_;
};

}  // namespace firsthand
