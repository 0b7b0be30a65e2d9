#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "indirect/volume.h"

namespace firsthand {

// Keeps a level's indirect light up to date in the background, as the eye moves and the sun does. The first
// measurement goes into the cache folder. Nothing here touches the simulation.
class IndirectLight {
public:
    // The scenery and the lamps must outlive it.
    IndirectLight(const Scenery& scenery, const std::vector<Lamp>& lamps, Path cache_folder);

    // Says what is wanted, and returns the latest that there is. With `wait`, that is what was asked for.
    [[nodiscard]] std::shared_ptr<const LightVolume> update(const dvec3& eye, const Lighting& lighting, bool wait);

private:
    struct Request {
        dvec3 eye{0};
        std::vector<Grid> grids;
        Lighting lighting;
    };

    void work(const std::stop_token& stop);
    void measure(const Request& request, const std::stop_token& stop);
    [[nodiscard]] Path cache_entry(const Request& request) const;

    const Scenery& scenery_;
    const std::vector<Lamp>& lamps_;
    Path cache_folder_;

    // The worker's own.
    std::optional<LightScene> scene_;
    LightField field_;
    Lighting measured_under_;
    bool counts_burial_ = true;

    std::mutex mutex_;
    std::condition_variable_any changed_;
    Request request_;
    std::uint64_t requested_ = 0;
    std::uint64_t served_ = 0;
    std::shared_ptr<const LightVolume> volume_;
    std::jthread worker_;  // Last, so that it stops first.
};

}  // namespace firsthand
