#pragma once

#include <list>

#include "audio/echo.h"
#include "audio/voice.h"
#include "world/level.h"
#include "world/show.h"

namespace firsthand {

struct Ear {
    dvec3 position{0};
    dquat orientation{1, 0, 0, 0};
    vec3 velocity{0};
    bool underwater = false;
};

struct Volumes {
    float master = 1;
    float music = 1;
    float effects = 1;
    float voice = 1;
};

// All that is sounding. Only the most audible have voices; the rest keep time, in case they come to be among those.
// It needs a SoundDevice for as long as it lives.
class Soundscape {
public:
    static constexpr std::size_t most_voices = 32;

    struct Moment {
        const Level& level;
        const Show& show;
        Ear ear;
        Volumes volumes;
        double seconds;  // Since the last.
        bool paused;     // Only the music goes on.
    };

    void play(const SoundEvent& event);
    void update(const Moment& moment);

    // With `only_placed`, what comes from no place goes on, as it should from one level into the next.
    void stop_sounds(bool only_placed);

    // These files have been saved.
    void reload(std::span<const Path> files);

private:
    enum class Kind : std::uint8_t { once, loop, music };

    struct Emitter {
        Kind kind;
        SoundEvent sound;
        std::shared_ptr<const Clip> clip;
        double seconds = 0;  // Into the clip.
        float fade = 1;
        float fade_rate = 0;  // A second.
        std::optional<float> muffle;
        Reception reception;
        bool ended = false;
        std::unique_ptr<Voice> voice;
    };

    void follow_loops(const Moment& moment);
    void follow_music(const Moment& moment);
    static void hear(Emitter& emitter, const Moment& moment);
    void share_voices(const Moment& moment);

    Clips clips_;
    Echo echo_;
    std::list<Emitter> emitters_;
    std::map<std::uint32_t, Emitter*> loops_;  // By their entities' serials.
    std::string music_;
};

}  // namespace firsthand
