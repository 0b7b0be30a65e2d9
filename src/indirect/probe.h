#pragma once

#include "indirect/grid.h"
#include "indirect/light_scene.h"

namespace firsthand {

// Ambient light at a point: a matte surface with normal n is lit by mean + slope·n.
struct Ambience {
    vec3 mean{0};
    mat3 slope{0};
    // What an eye here would adapt to: how brightly the things around are lit, and how bright that makes them.
    float level = 0;
    float glare = 0;

    void add(const Ambience& other, float weight) {
        mean += other.mean * weight;
        slope += other.slope * weight;
        level += other.level * weight;
        glare += other.glare * weight;
    }
};

struct Probe {
    Ambience light;
    float sky = 0;          // The share of its rays that left the level.
    bool buried = false;    // It is inside something, or under the ground.
    std::uint8_t open = 0;  // A bit for each axis along which the way to the next probe is clear.
};

struct Survey {
    const LightScene& scene;
    const Lighting& lighting;
    int rays;            // For a probe that needs them all.
    bool counts_burial;  // False where the eye is itself behind the level's faces.
};

// The same point and survey always give the same probe.
[[nodiscard]] Probe measure_probe(const Survey& survey, const dvec3& position, double spacing, std::uint64_t seed);

// Whether nothing stands between a probe and the next along an axis.
[[nodiscard]] bool share_a_space(const Probe& probe, const Probe& next, int axis);

// Each probe's light, mixed with that of the neighbours that it shares a space with, to even out the noise.
[[nodiscard]] std::vector<Ambience> smoothed(const std::vector<Probe>& probes, const ivec3& size);

}  // namespace firsthand
