#pragma once

#include <map>

#include "assets/resolver.h"

namespace firsthand {

// Where a game keeps its UI.
struct PageHome {
    Resolver resolver;
    Path level;
    Path hud;    // Empty for the game's ui/hud.html, or else the kit's.
    Path style;  // Empty for the game's ui/style.css, if it has one.

    // From the file that names it, and then from the level, since a kit page shows the game's images too.
    [[nodiscard]] Lookup find(std::string_view name, const Path& named_in) const;
};

// Remembers files, to tell when one of them is saved, made or removed.
class FileWatch {
public:
    void add(const Path& file) { stamps_.try_emplace(file, file_stamp(file)); }
    [[nodiscard]] bool changed() const;

private:
    std::map<Path, std::uint64_t> stamps_;
};

// What the reading of one page works with.
struct PageFiles {
    const PageHome& home;
    Problems& problems;
    FileWatch& watch;
    std::vector<Path> images;  // Those that have been named.

    // `kind` is a word such as "image". A file that is missing is a warning, and one that is forbidden an error.
    std::optional<Path> find(std::string_view kind, std::string_view name, const Path& named_in, int line);

    void find_image(std::string_view name, const Path& named_in, int line);
    std::optional<std::string> read(const Path& file);
};

}  // namespace firsthand
