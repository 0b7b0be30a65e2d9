#pragma once

#include "platform/controls.h"
#include "platform/window.h"

namespace firsthand {

// Feeds Dear ImGui's current context from the window, for as long as it lives.
class PanelInput {
public:
    PanelInput(const Window& window, Controls& controls);
    PanelInput(const PanelInput&) = delete;
    PanelInput& operator=(const PanelInput&) = delete;
    ~PanelInput();

    // Call it before each of ImGui's frames.
    static void begin_frame();

private:
    Controls& controls_;
};

}  // namespace firsthand
