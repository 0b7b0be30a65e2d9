#pragma once

#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "render/gl.h"
#include "render/hook.h"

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
    reflections,
    joints = 16,  // The one before is for uploads.
};

inline constexpr std::array<std::string_view, 9> map_names{"color_map",     "overlay_map",   "opacity_map",
                                                           "emission_map",  "normal_map",    "height_map",
                                                           "occlusion_map", "roughness_map", "metalness_map"};

// Each is a name, with a value after a space if it has one.
using Defines = std::vector<std::string>;

// Every shader variant that has been asked for.
class Programs {
public:
    struct Recipe {
        std::string vertex;  // In the shaders folder, where a line `#include "file"` stands for that file.
        std::string fragment;
        Defines defines;
        std::string games;  // The path of a game's shader to go inside them, if any.

        auto operator<=>(const Recipe&) const = default;
    };

    // The first call compiles and links, and looks every uniform up there and then. A shader with a mistake is
    // replaced by its last good version, or a game's by a stand-in. If there is neither, problem() has it.
    GLuint get(const Recipe& recipe);

    // A fragment shader over the whole picture, at the far plane.
    GLuint screen(const std::string& fragment, const Defines& defines = {}, const std::string& games = {}) {
        return get({"screen.vert", fragment, defines, games});
    }

    // Draws with a program from screen().
    void fill_screen(GLuint program) const;

    // Programs whose files have been saved since they were read are built again when they are next asked for.
    void notice_saves();

    // The same for those with mistakes, which stay unlisted if nothing asks for them any more.
    void forget_mistakes();

    // It changes when what get() has returned may be out of date.
    [[nodiscard]] std::uint64_t generation() const { return generation_; }

    [[nodiscard]] const std::optional<Problem>& problem() const { return problem_; }
    [[nodiscard]] std::vector<Problem> mistakes() const;
    [[nodiscard]] std::size_t builds() const { return builds_; }

private:
    struct Entry {
        std::optional<GlObject> program;
        std::set<Path> files;
        bool is_stale = true;
        std::optional<Problem> mistake;
    };

    void rebuild(const Recipe& recipe, Entry& entry);
    Status build_with_game(const Recipe& recipe, Entry& entry);
    Status build(const Recipe& recipe, const Hook* hook, Entry& entry);
    Result<std::string> read(const Path& file, Entry& entry);
    Result<std::string> expand(std::string_view name, const Hook* hook, Entry& entry, int depth = 0);

    std::map<Recipe, Entry> programs_;
    std::map<Path, std::uint64_t> stamps_;
    std::map<std::pair<std::string, Hook::Kind>, Hook> last_good_;
    std::optional<Problem> problem_;
    std::uint64_t generation_ = 0;
    std::size_t builds_ = 0;
    GlObject no_vertices_{GlObject::Kind::vertex_array};
};

}  // namespace firsthand
