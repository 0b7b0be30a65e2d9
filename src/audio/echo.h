#pragma once

#include <array>

#include "world/entities.h"

namespace firsthand {

// The reverb of wherever the ear is. It eases from one zone's to the next.
class Echo {
public:
    Echo();
    Echo(const Echo&) = delete;
    Echo& operator=(const Echo&) = delete;
    ~Echo();

    void update(const Entities& entities, const dvec3& ear, double seconds);

    [[nodiscard]] unsigned slot() const { return slot_; }

private:
    using Settings = std::array<float, 10>;

    unsigned slot_ = 0;
    unsigned effect_ = 0;
    std::optional<Settings> now_;
    float amount_ = -1;
};

}  // namespace firsthand
