#include "assets/resolver.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "core/os.h"
#include "core/text.h"

namespace firsthand {
namespace {

namespace fs = std::filesystem;

Path portable(std::string_view name) {
    std::string text(name);
    std::ranges::replace(text, '\\', '/');
    return text;
}

bool is_inside(const Path& path, const Path& folder) {
    const Path relative = path.lexically_relative(folder);
    return !relative.empty() && *relative.begin() != "..";
}

bool is_file(const Path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

// The file that `path` names if letter case is ignored. Of several, the first in byte order.
std::optional<Path> respell(const Path& path) {
    std::error_code ignored;
    Path real;
    for (const Path& part : path) {
        if (fs::exists(real / part, ignored)) {
            real /= part;
            continue;
        }
        std::optional<Path> match;
        for (const auto& entry : fs::directory_iterator(real.empty() ? "." : real, ignored)) {
            const Path name = entry.path().filename();
            if (lowercase(name.string()) == lowercase(part.string()) && (!match || name < *match)) match = name;
        }
        if (!match) return std::nullopt;
        real /= *match;
    }
    return is_file(real) ? std::optional(real) : std::nullopt;
}

}  // namespace

std::string Lookup::remark(std::string_view kind, std::string_view name) const {
    switch (outcome) {
        case Outcome::found: break;
        case Outcome::respelt:
            return fmt::format("the {} {} is spelt {} on disk", kind, quote(name), quote(path.string()));
        case Outcome::missing: return fmt::format("cannot find the {} {}", kind, quote(name));
        case Outcome::forbidden: return fmt::format("the {} {} is outside the game's folder", kind, quote(name));
    }
    return "";
}

Resolver::Resolver(const Path& game_folder) : game_folder_(real_path(game_folder)) {}

std::vector<Path> Resolver::folders_for(std::string_view name, const Path& scene) const {
    std::vector<Path> folders{scene.parent_path()};
    const auto may_climb = [&] {
        if (game_folder_.empty()) return folders.size() == 1;
        const Path real = real_path(folders.back());
        return real != game_folder_ && is_inside(real, game_folder_);
    };
    while (may_climb()) folders.push_back((folders.back() / "..").lexically_normal());
    if (portable(name).string().starts_with("kit/")) folders.push_back(program_folder());
    return folders;
}

Lookup Resolver::find_for_scene(std::string_view name, const Path& scene) const {
    std::vector<Path> candidates = folders_for(name, scene);
    for (Path& folder : candidates) folder /= portable(name);
    return first_of(candidates);
}

Lookup Resolver::find_confined(std::string_view name, const Path& scene) const {
    if (name.find('\0') != std::string_view::npos) return {};
    if (!game_folder_.empty()) return find_for_scene(name, scene);
    Lookup failure;
    for (const Path& folder : folders_for(name, scene)) {
        Lookup lookup =
            Resolver(folder == program_folder() ? kit_folder() : folder).first_of(std::array{folder / portable(name)});
        if (lookup) return lookup;
        failure.outcome = std::max(failure.outcome, lookup.outcome);
    }
    return failure;
}

std::string Resolver::name_for(const Path& file, const Path& scene) const {
    const Path real = real_path(file.parent_path()) / file.filename();
    const Path root = root_for(scene);
    if (is_inside(real, root)) return real.lexically_relative(root);
    if (is_inside(real, real_path(kit_folder()))) return "kit" / real.lexically_relative(real_path(kit_folder()));
    return real.lexically_relative(root.parent_path());
}

Path Resolver::root_for(const Path& scene) const {
    return game_folder_.empty() ? real_path(scene.parent_path()) : game_folder_;
}

Lookup Resolver::find_for_model(std::string_view name, const Path& named_in) const {
    const Path folder = named_in.parent_path();
    const Path bare = portable(name).filename();
    return first_of(std::array{folder / portable(name), folder / bare, folder / "textures" / bare});
}

Lookup Resolver::first_of(std::span<const Path> candidates) const {
    const auto is_allowed = [&](const Path& path) {
        return game_folder_.empty() || is_inside(real_path(path), game_folder_) ||
               is_inside(real_path(path), real_path(kit_folder()));
    };
    Lookup failure;
    for (const Path& candidate : candidates) {
        const bool exact = is_file(candidate);
        const std::optional<Path> path = exact ? candidate : respell(candidate);
        if (!path) continue;
        if (is_allowed(*path)) return {exact ? Lookup::Outcome::found : Lookup::Outcome::respelt, *path};
        failure.outcome = Lookup::Outcome::forbidden;
    }
    return failure;
}

}  // namespace firsthand
