#pragma once

#include "support/sandbox.h"

namespace firsthand::test {

// A test that draws scenes from text. Unless told otherwise, the eye is 3 m along +Z and looks at the origin.
class Studio : public Sandbox {
protected:
    Picture draw(const std::string& scene, const std::string& camera = "0,0,3,0,0", const Arguments& more = {}) {
        return shoot(write("a.scene", scene), camera, more);
    }

    // 200 pixels square with a 90° view, so that at 1 m from the eye a pixel is a centimetre.
    Picture draw_square(const std::string& scene, const std::string& camera) {
        return draw(scene, camera, {"--size", "200x200", "--fov", "90"});
    }

    const std::string dark = plain_environment + "Ambient 0 0 0\n";
    const std::string no_effects = "Environment\nBloom off\nTonemap off\nAntialias off\n";
};

}  // namespace firsthand::test
