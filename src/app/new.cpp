#include <fmt/core.h>

#include <algorithm>
#include <regex>

#include "app/commands.h"
#include "app/loading.h"
#include "core/log.h"
#include "core/text.h"
#include "script/scripts.h"

namespace firsthand {
namespace {

namespace fs = std::filesystem;

Result<Path> find_source(const std::string& from) {
    const Path samples = program_folder() / "games";
    std::error_code ignored;
    for (const Path& folder : {from.empty() ? kit_folder() / "template" : samples / from, Path(from)}) {
        if (fs::exists(folder / "game.toml", ignored)) return folder;
    }
    std::vector<std::string> known;
    for (const auto& entry : fs::directory_iterator(samples, ignored)) known.push_back(entry.path().filename());
    std::ranges::sort(known);
    return Problem{.message =
                       fmt::format("there is no sample or game called {}; {}", quote(from), suggest(from, known))};
}

// Files are written anew, since an installed sample's may be read-only.
Status copy_game(const Path& source, const Path& target) {
    std::vector<Path> files;
    for (const auto& entry : fs::recursive_directory_iterator(source)) {
        if (entry.is_regular_file() && !entry.is_symlink()) files.push_back(entry.path().lexically_relative(source));
    }
    for (const Path& file : files) {
        if (file.string().starts_with('.')) continue;
        fs::create_directories((target / file).parent_path());
        const Result<std::string> bytes = read_file(source / file);
        if (Status written = bytes ? write_file(target / file, *bytes) : bytes.problem(); !written) return written;
    }
    return Done{};
}

// Saves go by the name, so the copy must have its own.
Status rename_game(const Path& folder) {
    const Result<std::string> text = read_text(folder / "game.toml");
    if (!text) return text.problem();
    const std::string line = "name = " + to_json(real_path(folder).filename().string());
    std::smatch old;
    const bool is_named = std::regex_search(*text, old, std::regex(R"(^name\s*=.*)", std::regex::multiline));
    return write_file(folder / "game.toml",
                      is_named ? old.prefix().str() + line + old.suffix().str() : line + '\n' + *text);
}

Status make_game(const Path& folder, const std::string& from) {
    const Result<Path> source = find_source(from);
    if (!source) return source.problem();
    std::error_code error;
    if (fs::exists(folder, error) && !(fs::is_directory(folder, error) && fs::is_empty(folder, error)))
        return Problem{folder, 0, "this exists already, and is left as it is; name a new or an empty folder"};
    fs::create_directories(folder, error);
    if (error) return Problem{folder, 0, "cannot create it: " + error.message()};
    Status made = copy_game(*source, folder);
    if (made) made = rename_game(folder);
    if (made) made = write_file(folder / ".firsthand.lua", lua_annotations());
    if (!made) return made;
    return write_file(folder / ".luarc.json",
                      R"({"runtime.version": "Lua 5.4", "workspace.library": [".firsthand.lua"]})"
                      "\n");
}

}  // namespace

Exit new_game(const Options& options) {
    if (const Status made = make_game(options.path, options.from); !made) return fail(made.problem());
    log(fmt::format("Made {0}. Play it, and edit its files while it runs:\n  firsthand play {0}",
                    options.path.string()));
    return Exit::success;
}

}  // namespace firsthand
