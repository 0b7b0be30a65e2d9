#pragma once

#include "audio/clips.h"
#include "core/math.h"

namespace firsthand {

// How one sound reaches the ear just now.
struct Reception {
    std::optional<vec3> offset;  // From the ear, in the world's axes. With none, it comes from no place.
    vec3 velocity{0};
    float gain = 0;
    float falloff = 1;  // By distance, from 1 to 0. Echoes fade more slowly.
    float muffle = 0;   // From 0 to 1.
    float pitch = 1;
};

// One OpenAL source, fed from a clip a little ahead of what is heard.
class Voice {
public:
    Voice(ClipCursor cursor, unsigned echo_slot);
    Voice(const Voice&) = delete;
    Voice& operator=(const Voice&) = delete;
    ~Voice();

    // Returns false once all of it has been heard.
    bool update(const Reception& reception, bool paused);

private:
    void place(const Reception& reception);
    void feed(float pitch);

    ClipCursor cursor_;
    unsigned echo_slot_;
    unsigned source_ = 0;
    unsigned filter_ = 0;
    std::array<unsigned, 12> buffers_{};
    std::vector<unsigned> spare_;
};

}  // namespace firsthand
