#pragma once

#include "app/options.h"
#include "audio/soundscape.h"
#include "platform/controls.h"

namespace firsthand {

enum class LookChoice : std::uint8_t { level, modern, ps1 };

// What the player has chosen, for one game. None of it reaches the simulation.
struct Settings {
    double fov = 70;  // Degrees, vertical.
    Quality quality = Quality::medium;
    double render_scale = 1;
    LookChoice look = LookChoice::level;
    bool fullscreen = false;
    double head_bob = 0.5;  // These two are shares of the most.
    double shake = 1;

    double sensitivity = 1;  // 1 is 0.1 degrees for each count of the mouse.
    bool invert_mouse = false;
    double stick_speed = 1;
    bool invert_stick = false;
    double look_curve = 2;
    double move_curve = 1;
    double dead_zone = 0.18;

    double master_volume = 1;
    double music_volume = 1;
    double effects_volume = 1;
    double voice_volume = 1;
    bool headphones = false;  // Whether sound is placed with an HRTF.
    bool subtitles = true;

    // By a binding's name. Only those that have been changed are here, so that the rest follow the game's defaults.
    std::map<std::string, std::vector<Button>, std::less<>> buttons;

    static Fields fields();
};

// `settings` with what was typed on the command line laid over them.
[[nodiscard]] Settings with_options(Settings settings, const Options& options);

[[nodiscard]] Bindings bindings_of(const Settings& settings, Bindings defaults);
[[nodiscard]] ControlTuning tuning_of(const Settings& settings);
[[nodiscard]] Volumes volumes_of(const Settings& settings);
[[nodiscard]] ViewSettings view_of(const Settings& settings);
[[nodiscard]] std::optional<Look> look_of(const Settings& settings);

// A line that cannot be read is a warning, and leaves its default. So does a whole file from a newer version.
[[nodiscard]] Settings read_settings(const Path& file, Problems& problems);

// A file from a newer version is left as it is.
Status write_settings(const Path& file, const Settings& settings);

}  // namespace firsthand
