#pragma once

#include "app/screen.h"
#include "app/stage.h"
#include "render/overlay_pass.h"

namespace firsthand {

// The picture with its pages, for shot and bench: nobody is at the controls, and no setting or save is read.
class ScriptedScreen {
public:
    // The stage must outlive it, and run no tick after it has gone.
    ScriptedScreen(Stage& stage, const Options& options);

    Result<FrameStats> draw(const Moment& moment);

    // Over whatever is there already.
    Result<FrameStats> draw_pages(const Moment& moment);

    // Prints what has been found wrong with pages and shaders. Returns true if there was no error, nor one in a script.
    [[nodiscard]] bool report_problems();

private:
    Stage& stage_;
    std::optional<Screen> screen_;  // Not with --no-ui or --camera.
    OverlayPass overlay_;
};

}  // namespace firsthand
