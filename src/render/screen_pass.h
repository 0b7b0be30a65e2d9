#pragma once

#include <optional>

#include "render/textures.h"
#include "view/lighting.h"

namespace firsthand {

// A fragment shader over the whole picture, at the far plane.
class ScreenPass {
public:
    ScreenPass(std::string_view fragment, std::span<const std::string_view> defines, Problems& problems);

    void draw() const;

private:
    GlObject program_{GlObject::Kind::program};
};

// Fills what no surface has covered.
class SkyPass {
public:
    SkyPass(const Sky& sky, const Content& content, Problems& problems);

    void draw() const;

private:
    ScreenPass screen_;
    std::optional<GlObject> texture_;
    GlObject sampler_;
    GLenum target_;
};

}  // namespace firsthand
