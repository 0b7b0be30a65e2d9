#pragma once

#include <future>

#include "audio/sound_device.h"
#include "audio/soundscape.h"
#include "gameplay/simulation.h"

namespace firsthand {

// Plays what a simulation sounds like. With no device, it does nothing.
class Hearing {
public:
    // The speakers are opened on another thread, since that can take longer than loading a level.
    [[nodiscard]] static std::future<std::unique_ptr<SoundDevice>> open_speakers(bool headphones);

    Hearing(const Simulation& simulation, std::future<std::unique_ptr<SoundDevice>> device);

    void after_tick();

    // `seconds` is the time since the last call.
    void update(const dvec3& ear, const dquat& orientation, double seconds);

    void set_preferences(const Volumes& volumes, bool headphones);
    void reload(std::span<const Path> files);

    // Null until it is open.
    [[nodiscard]] SoundDevice* device() { return is_ready() ? device_.get() : nullptr; }

private:
    bool is_ready();
    void follow_level(bool has_travelled);

    const Simulation& simulation_;
    std::future<std::unique_ptr<SoundDevice>> opening_;
    std::unique_ptr<SoundDevice> device_;
    std::optional<Soundscape> soundscape_;
    std::vector<SoundEvent> waiting_;  // For the device.
    std::shared_ptr<const Content> content_;
    Volumes volumes_;
    std::optional<bool> headphones_;
};

}  // namespace firsthand
