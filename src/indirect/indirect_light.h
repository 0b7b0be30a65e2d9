#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "indirect/volume.h"

namespace firsthand {

// All that indirect light comes from. Fixtures and lamps count as changed when they are other objects.
struct LightSources {
    std::shared_ptr<const Fixtures> fixtures;
    std::shared_ptr<const std::vector<Lamp>> lamps;
    Lighting lighting;

    bool operator==(const LightSources&) const = default;
};

// Keeps a level's indirect light up to date in the background, as the eye moves and the sources change. The first
// measurement goes into the cache folder. Nothing here touches the simulation.
class IndirectLight {
public:
    explicit IndirectLight(Path cache_folder);
    ~IndirectLight() { abandon_.request_stop(); }

    // Says what is wanted, and returns the latest that there is. With `wait`, that is what was asked for.
    // `exits` are of the portals that the eye may look out of, the likeliest first.
    [[nodiscard]] std::shared_ptr<const LightVolume> update(const dvec3& eye, LightSources sources, bool wait,
                                                            std::span<const dvec3> exits = {});

private:
    struct Request {
        dvec3 eye{0};
        std::vector<dvec3> exits;
        std::vector<Grid> grids;
        LightSources sources;
    };

    void work(const std::stop_token& stop);
    [[nodiscard]] std::shared_ptr<const LightVolume> measure(const Request& request, const std::stop_token& stop);
    [[nodiscard]] Path cache_entry(const Request& request) const;

    Path cache_folder_;

    // The worker's own.
    LightSources measured_;
    std::optional<LightScene> scene_;
    LightField field_;
    bool counts_burial_ = true;

    std::mutex mutex_;
    std::condition_variable_any changed_;
    Request request_;
    std::uint64_t requested_ = 0;
    std::uint64_t served_ = 0;
    std::stop_source abandon_;  // Stops the measurement of fixtures that have been replaced.
    std::shared_ptr<const LightVolume> volume_;
    std::jthread worker_;  // Last, so that it stops first.
};

}  // namespace firsthand
