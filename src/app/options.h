#pragma once

#include <optional>
#include <set>
#include <variant>

#include "core/files.h"
#include "view/settings.h"
#include "world/components.h"

namespace firsthand {

enum class Exit : std::uint8_t { success = 0, bad_content = 1, bad_usage = 2 };

// A place to look from that is not the player's.
struct FreeEye {
    dvec3 position{0};
    Aim aim;
};

// The command line. Each command reads the members that its --help lists.
struct Options {
    Exit (*command)(const Options&) = nullptr;
    Path path;
    std::optional<int> threads;
    std::optional<std::uint64_t> seed;
    std::optional<std::int64_t> ticks;
    Path input;
    Path output;  // The picture, the trace or the recording.
    Path load;
    Path save;
    Path wav;
    std::string from;    // The sample that a new game copies.
    std::string filter;  // Of tests.

    ivec2 size{1280, 720};
    std::optional<FreeEye> camera;
    float fov = 70;
    std::optional<Look> look;
    ViewSettings view;
    bool no_ui = false;
    bool no_culling = false;
    bool full_detail = false;

    bool fullscreen = false;
    bool no_vsync = false;
    double frame_cap = 0;
    double sensitivity = 1;

    int frames = 200;
    bool window = false;
    bool json = false;
    bool strict = false;
    bool markdown = false;
    bool headphones = false;
    std::set<std::string> given;  // The options that were typed, such as "--fov". They beat the player's settings.
};

// The options to run with; or, once it has printed help or a usage error, the status to leave with.
[[nodiscard]] std::variant<Options, Exit> parse_options(int argc, const char* const* argv);

}  // namespace firsthand
