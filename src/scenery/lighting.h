#pragma once

#include <optional>

#include "scenery/sky.h"
#include "world/content.h"

namespace firsthand {

// The light from outside the level at one moment, in linear colour.
struct Lighting {
    vec3 to_sun{0, 1, 0};  // By night, to the moon.
    vec3 sun{0};
    vec3 from_above{0};  // Ambient light in the open, on a surface that faces straight up and one that faces down.
    vec3 from_below{0};
    vec3 fog{0};
    Sky sky;

    bool operator==(const Lighting&) const = default;
};

// A level's sun and sky, at any time of day.
class Daylight {
public:
    // The content must outlive it.
    Daylight(const Entities& entities, const Content& content, bool has_lamps);

    // With no hour, the level as its scene lights it.
    [[nodiscard]] Lighting at(std::optional<double> hour) const;

    [[nodiscard]] bool has_sun(std::optional<double> hour) const { return hour || has_sun_; }
    [[nodiscard]] bool casts_shadows() const { return casts_shadows_; }

private:
    Environment environment_;
    Sky sky_;
    vec3 to_sun_;
    vec3 noon_;
    bool has_sun_;
    bool casts_shadows_;
};

// Where the day starts in a level that names no Time.
inline constexpr double default_hour = 10;

}  // namespace firsthand
