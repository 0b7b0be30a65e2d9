#pragma once

#include <array>
#include <cstddef>

namespace firsthand {

// Milliseconds, on the CPU. A graphics card's own time shows up in the wait for the display.
struct FrameTiming {
    float whole = 0;
    float ticks = 0;
    float picture = 0;
    float pages = 0;
    float display = 0;
    std::size_t draw_calls = 0;
    std::size_t triangles = 0;
};

// The last few seconds of frames.
class Timings {
public:
    void add(const FrameTiming& frame) { frames_[count_++ % frames_.size()] = frame; }
    void show() const;

private:
    std::array<FrameTiming, 240> frames_;
    std::size_t count_ = 0;
};

}  // namespace firsthand
