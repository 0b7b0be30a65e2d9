#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/result.h"
#include "render/gl.h"

namespace firsthand {

// Where the uniform blocks of shaders/blocks.glsl are bound.
enum class UniformBlock : std::uint8_t { view, material };

// Texture units. A material's maps take the first, by slot; a pass over the screen uses the first two for its own.
enum class Unit : std::uint8_t {
    picture,
    bloom,
    sun_shadows = 9,
    lamp_shadows,
    lamps,
    probe_cells,
    probe_bricks,
    reflections
};

inline constexpr std::array<std::string_view, 9> map_names{"color_map",     "overlay_map",   "opacity_map",
                                                           "emission_map",  "normal_map",    "height_map",
                                                           "occlusion_map", "roughness_map", "metalness_map"};

// Each is a name, with a value after a space if it has one.
using Defines = std::vector<std::string>;

// Every shader variant that has been asked for.
class Programs {
public:
    // The files are in the shaders folder, where a line `#include "file"` stands for that file. The first call
    // compiles and links, and looks every uniform up there and then. After a failure, problem() has it.
    GLuint get(const std::string& vertex, const std::string& fragment, const Defines& defines);

    // A fragment shader over the whole picture, at the far plane.
    GLuint screen(const std::string& fragment, const Defines& defines = {}) {
        return get("screen.vert", fragment, defines);
    }

    // Draws with a program from screen().
    void fill_screen(GLuint program) const;

    [[nodiscard]] const std::optional<Problem>& problem() const { return problem_; }
    [[nodiscard]] std::size_t count() const { return programs_.size(); }

private:
    std::map<std::tuple<std::string, std::string, Defines>, GlObject> programs_;
    std::optional<Problem> problem_;
    GlObject no_vertices_{GlObject::Kind::vertex_array};
};

}  // namespace firsthand
