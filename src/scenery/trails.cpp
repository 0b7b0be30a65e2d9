#include "scenery/trails.h"

#include <algorithm>

#include "physics/mover.h"
#include "scenery/pose.h"

namespace firsthand {
namespace {

constexpr double tick = 1.0 / ticks_per_second;

// A Catmull-Rom curve between the samples at `last` - 1 and `last`. Where a neighbour is missing, it bends as the rest
// do.
template <class Of>
dvec3 along_curve(const std::deque<Ribbon::Sample>& samples, std::size_t last, double t, Of of) {
    const bool has_before = last >= 2 && samples[last - 1].is_joined;
    const bool has_after = last + 1 < samples.size() && samples[last + 1].is_joined;
    const dvec3 start = of(samples[last - 1]);
    const dvec3 end = of(samples[last]);
    const dvec3 early = has_before ? of(samples[last - 2]) - 2.0 * start + end : dvec3(0);
    const dvec3 late = has_after ? start - 2.0 * end + of(samples[last + 1]) : early;
    return glm::mix(start, end, t) - glm::mix(has_before ? early : late, late, t) * (t * (1 - t) / 2);
}

// The line keeps its length, so that a fast swing is an arc.
Ribbon::Rung rung_at(const std::deque<Ribbon::Sample>& samples, std::size_t last, double t) {
    const auto line = [](const Ribbon::Sample& sample) { return sample.to - sample.from; };
    const dvec3 from = along_curve(samples, last, t, [](const Ribbon::Sample& sample) { return sample.from; });
    const double length = glm::mix(glm::length(line(samples[last - 1])), glm::length(line(samples[last])), t);
    return {from, from + direction_or(along_curve(samples, last, t, line), dvec3(0)) * length};
}

void add_sample(Ribbon& ribbon, const Entities& entities, EntityId id, const Trail& trail, double seconds) {
    const bool is_held = entities.descends_from(id, eye_entity);
    if (std::exchange(ribbon.is_held, is_held) != is_held) ribbon.samples.clear();
    const dmat4 world = entities.world_transform(id);
    const dmat4 pose = is_held ? inverse_affine(entities.world_transform(eye_entity)) * world : world;
    Ribbon::Sample sample{seconds, transform_point(pose, trail.from), transform_point(pose, trail.to)};
    if (const Ribbon::Sample* last = ribbon.samples.empty() ? nullptr : &ribbon.samples.back()) {
        // A portal or a cut takes its earlier place along with it.
        const dvec3 was = transform_point(entities.earlier_transform(id), ribbon.settings.from);
        sample.is_joined = seconds - last->seconds < 1.5 * tick &&
                           glm::distance(last->from, sample.from) < longest_stride &&
                           (is_held || glm::distance(was, last->from) < 1e-3);
        sample.is_laid = sample.is_joined && trail.emitting;
    }
    ribbon.settings = trail;
    ribbon.samples.push_back(sample);
}

}  // namespace

void Ribbon::add_rungs(double seconds, std::vector<Rung>& rungs) const {
    constexpr int steps = 8;  // In a tick.
    for (std::size_t i = 1; i < samples.size(); ++i) {
        const double start = samples[i - 1].seconds;
        const double span = samples[i].seconds - start;
        const double low = std::max((seconds - settings.life - start) / span, 0.0);
        const double high = std::min((seconds - start) / span, 1.0);
        for (int step = 0; samples[i].is_laid && low < high && step <= steps; ++step) {
            const double t = glm::mix(low, high, static_cast<double>(step) / steps);
            Rung& rung = rungs.emplace_back(rung_at(samples, i, t));
            rung.age = std::clamp(static_cast<float>(seconds - start - t * span) / settings.life, 0.0f, 1.0f);
            rung.is_first = step == 0;
        }
    }
}

void Trails::follow(const Entities& entities, double seconds) {
    if (seconds < seconds_ + tick / 2) return;
    seconds_ = seconds;
    for (const auto& [id, trail] : entities.all<Trail>()) {
        if (entities.enabled(id)) add_sample(ribbons_[id.serial], entities, id, trail, seconds);
    }
    // A frame may be a tick behind, and a curve needs two samples from before that.
    for (auto& [serial, ribbon] : ribbons_) {
        while (!ribbon.samples.empty() && ribbon.samples.front().seconds < seconds - ribbon.settings.life - 3.5 * tick)
            ribbon.samples.pop_front();
    }
    std::erase_if(ribbons_, [](const auto& entry) { return entry.second.samples.empty(); });
}

}  // namespace firsthand
