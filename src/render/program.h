#pragma once

#include <span>
#include <string_view>

#include "core/result.h"
#include "render/gl.h"

namespace firsthand {

// Where the uniform blocks of shaders/blocks.glsl are bound.
enum class UniformBlock : std::uint8_t { view, material };

struct ProgramSource {
    std::string_view vertex;  // Names in the shaders folder.
    std::string_view fragment;
    std::span<const std::string_view> defines;
    std::span<const std::string_view> samplers;  // Each is given the texture unit of its place in this list.
};

// Compiles and links, and looks every uniform up there and then. A line `#include "file"` stands for that file.
Result<GlObject> build_program(const ProgramSource& source);

}  // namespace firsthand
