#pragma once

#include "app/screen.h"
#include "platform/window.h"
#include "render/overlay_pass.h"

namespace firsthand {

// Fills the window while a frame is held up by a level that is loading.
class LoadingScreen {
public:
    LoadingScreen(Window& window, Screen& screen, OverlayPass& overlay)
        : window_(window), screen_(screen), overlay_(overlay) {}

    // For the simulation's Progress. A short import, as of a texture that has just been saved, shows nothing.
    bool progress(std::string_view what, float fraction);

    void show(std::string_view what, float fraction);

    // Call it as each frame starts. Returns whether the screen has been shown since the last.
    bool begin_frame();

    // Whether it shows as soon as a level starts to load. One that is only read again after an edit should not flash
    // it.
    void set_eager(bool eager) { is_eager_ = eager; }

private:
    Window& window_;
    Screen& screen_;
    OverlayPass& overlay_;
    Stopwatch frame_;
    std::optional<Stopwatch> shown_;
    bool is_eager_ = true;
};

}  // namespace firsthand
