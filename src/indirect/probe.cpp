#include "indirect/probe.h"

#include <glm/matrix.hpp>

#include <algorithm>

namespace firsthand {
namespace {

constexpr int batch = 32;

struct Tally {
    Ambience light;
    vec3 bounced{0};
    vec3 albedo{0};
    float nearest = infinity;
    int rays = 0;
    int hits = 0;
    int backs = 0;
    int insides = 0;

    // An even spread of directions, turned at random.
    void add_batch(const Survey& survey, const dvec3& position, Random& random) {
        static const auto directions = [] {
            std::array<vec3, batch> spread{};
            for (int i = 0; i < batch; ++i) spread[i] = spread_direction(i, batch);
            return spread;
        }();
        const mat3 turn(
            compose(dvec3(0), {random.between(0, 360), random.between(0, 360), random.between(0, 360)}, dvec3(1)));
        for (const vec3& unturned : directions) {
            const vec3 direction = turn * unturned;
            const Arrival arrival = survey.scene.trace(position, direction, survey.lighting, random);
            light.add({arrival.light, glm::outerProduct(arrival.light, direction * 2.0f), arrival.falling}, 1);
            if (arrival.distance == infinity) continue;
            bounced += arrival.light;
            albedo += arrival.albedo;
            nearest = std::min(nearest, arrival.distance);
            ++hits;
            insides += arrival.from_inside ? 1 : 0;
            backs += arrival.from_back ? 1 : 0;
        }
        rays += batch;
    }

    [[nodiscard]] float sky() const { return 1 - static_cast<float>(hits) / static_cast<float>(rays); }
    [[nodiscard]] bool is_buried() const { return 50 * insides > rays || (5 * backs > 3 * hits && 4 * backs > rays); }
};

}  // namespace

Probe measure_probe(const Survey& survey, const dvec3& position, double spacing, std::uint64_t seed) {
    Random random{seed};
    Tally tally;
    tally.add_batch(survey, position, random);
    // Light is even in the open and patchy in shelter, so that is where the rays go.
    const auto has_enough = [&] {
        if (survey.counts_burial && tally.is_buried()) return tally.backs == tally.hits || tally.rays >= 2 * batch;
        if (tally.sky() < 0.3f) return tally.rays >= survey.rays;
        return tally.nearest > 2 * spacing || tally.rays >= survey.rays / 4;
    };
    while (!has_enough()) tally.add_batch(survey, position, random);

    Probe probe{.sky = tally.sky(), .buried = survey.counts_burial && tally.is_buried()};
    const float share = 1 / static_cast<float>(tally.rays);
    probe.light.add(tally.light, share);
    // Later bounces are not traced. They are reckoned from the first, and from how pale the surroundings are.
    const vec3 kept = tally.albedo * (share * 0.7f);
    const vec3 later = tally.bounced * share * kept / (1.0f - kept);
    probe.light.mean += later;
    probe.light.level += brightness(tally.bounced * share + later) * (1 - probe.sky);
    probe.light.glare = brightness(tally.bounced * share + later) / std::max(1 - probe.sky, 0.2f);
    // An eye sees more in shade than a camera does, so dim daylight is lifted a little. Darkness stays dark.
    const float open = brightness(survey.lighting.from_above);
    const float lift =
        std::clamp(std::pow(open / std::max(brightness(probe.light.mean), 1e-6f) / 2, 0.45f), 1.0f, 2.2f);
    probe.light.mean *= lift;
    probe.light.slope *= lift;
    for (int axis = 0; axis < 3 && !probe.buried; ++axis) {
        dvec3 next = position;
        next[axis] += spacing;
        if (survey.scene.is_clear(position, next)) probe.open |= 1U << axis;
    }
    return probe;
}

bool share_a_space(const Probe& probe, const Probe& next, int axis) {
    constexpr float threshold = 0.15f;  // Of sky seen. Across more, as through a window, the light really does differ.
    return ((probe.open >> axis) & 1) != 0 && !next.buried && std::abs(probe.sky - next.sky) <= threshold;
}

std::vector<Ambience> smoothed(const std::vector<Probe>& probes, const ivec3& size) {
    std::vector<Ambience> light;
    for (const Probe& probe : probes) light.push_back(probe.light);
    const std::array<std::size_t, 3> steps{1, index_in(size, {0, 1, 0}), index_in(size, {0, 0, 1})};
    for (const int axis : {0, 2, 1, 0, 2}) {
        std::vector<Ambience> next = light;
        for (std::size_t a = 0; a < probes.size(); ++a) {
            const std::size_t b = a + steps[axis];
            if (place_in(size, a)[axis] + 1 == size[axis] || !share_a_space(probes[a], probes[b], axis)) continue;
            for (const auto& [to, from] : {std::pair(a, b), {b, a}}) {
                next[to].add(light[from], 0.25f);
                next[to].add(light[to], -0.25f);
            }
        }
        light = std::move(next);
    }
    return light;
}

}  // namespace firsthand
