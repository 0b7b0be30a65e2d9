#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "core/files.h"

namespace firsthand {

struct Lookup {
    enum class Outcome : std::uint8_t { found, respelt, missing, forbidden };

    Outcome outcome = Outcome::missing;
    Path path;

    explicit operator bool() const { return outcome == Outcome::found || outcome == Outcome::respelt; }

    // What to tell the user about `name`, a `kind` of file such as "texture". Empty if there is nothing to tell.
    [[nodiscard]] std::string remark(std::string_view kind, std::string_view name) const;
};

// Turns the names that content uses into files. Every file that content names is opened through one of these.
// Backslashes are slashes, and a name in the wrong letter case is found, with a remark.
class Resolver {
public:
    // For a loose file, which may read from wherever it points.
    Resolver() = default;

    // For a game, which may read only from its own folder and the kit.
    explicit Resolver(const Path& game_folder);

    // Looks beside the scene, then in each folder above it up to the game's; with no game, in one folder above. A name
    // that starts with kit/ is looked for in the engine's kit last.
    [[nodiscard]] Lookup find_for_scene(std::string_view name, const Path& scene) const;

    // The same, for scripts, pages and all that they name: even with no game, a name cannot lead out of those folders.
    [[nodiscard]] Lookup find_confined(std::string_view name, const Path& scene) const;

    // The name by which `scene` finds a file, wherever the game is.
    [[nodiscard]] std::string name_for(const Path& file, const Path& scene) const;

    // The game's folder, or a loose scene's.
    [[nodiscard]] Path root_for(const Path& scene) const;

    // Looks from the folder of the file that names it, then by its bare name there, since exporters write paths
    // that exist only on the artist's machine.
    [[nodiscard]] Lookup find_for_model(std::string_view name, const Path& named_in) const;

    // Empty for a loose file.
    [[nodiscard]] const Path& game_folder() const { return game_folder_; }

private:
    [[nodiscard]] std::vector<Path> folders_for(std::string_view name, const Path& scene) const;
    [[nodiscard]] Lookup first_of(std::span<const Path> candidates) const;

    Path game_folder_;
};

}  // namespace firsthand
