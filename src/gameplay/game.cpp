#include "gameplay/game.h"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>

#include "core/os.h"
#include "core/text.h"
#include "gameplay/inventory.h"

namespace firsthand {
namespace {

namespace fs = std::filesystem;

constexpr const char* settings_name = "game.toml";

class SettingsReader {
public:
    SettingsReader(const Path& file, Game& game, Problems& problems) : file_(file), game_(game), problems_(problems) {}

    void read(std::string_view text) {
        try {
            for (const auto& [key, value] : toml::parse(text)) read_entry(key.str(), value);
        } catch (const toml::parse_error& error) {
            problems_.error({file_, static_cast<int>(error.source().begin.line), std::string(error.description())});
            return;
        }
        if (game_.level.empty() && problems_.errors.empty()) {
            problems_.error({file_, 0, "it names no first level; add a line such as: start = \"first.scene\""});
        }
    }

private:
    [[nodiscard]] Problem at(const toml::node& value, std::string message) const {
        return {file_, static_cast<int>(value.source().begin.line), std::move(message)};
    }

    void read_entry(std::string_view key, const toml::node& value) {
        const std::array<std::string, 8> known{"player", "actions", "footsteps", "name",
                                               "start",  "script",  "hud",       "style"};
        const auto place = std::ranges::find(known, key);
        const bool wants_table = place - known.begin() < 3;
        if (place == known.end()) {
            problems_.error(at(value, fmt::format("unknown setting {}; {}", quote(key), suggest(key, known))));
        } else if (wants_table ? !value.is_table() : !value.is_string()) {
            problems_.error(at(value, fmt::format("{} must be {}", key, wants_table ? "a table" : "text in quotes")));
        } else if (wants_table) {
            read_table(key, *value.as_table());
        } else if (key == "name") {
            game_.name = value.as_string()->get();
        } else if (key == "start") {
            game_.level = find(value, "level").path;
        } else {
            const Lookup lookup = find(value, key == "script" ? "script" : key == "hud" ? "page" : "stylesheet");
            (key == "script" ? game_.script
             : key == "hud"  ? game_.hud
                             : game_.style) = lookup ? game_.resolver.name_for(lookup.path, file_) : "";
        }
    }

    void read_table(std::string_view key, const toml::table& table) {
        for (const auto& [name, value] : table) {
            if (key == "player") read_player_entry(name.str(), value);
            if (key == "actions") read_action(std::string(name.str()), value);
            if (key == "footsteps") read_footsteps(std::string(name.str()), value);
        }
        if (key == "player") fit_body(table);
    }

    std::vector<std::string> read_list(std::string_view key, const toml::node& value) {
        std::vector<std::string> list;
        const toml::array* array = value.as_array();
        if (value.is_string()) return {value.as_string()->get()};
        if (array == nullptr ||
            !std::all_of(array->begin(), array->end(), [](const auto& each) { return each.is_string(); })) {
            problems_.error(at(value, fmt::format(R"({} takes a list of texts, such as ["a", "b"])", key)));
            return list;
        }
        for (const toml::node& each : *array) list.push_back(each.as_string()->get());
        return list;
    }

    void read_action(const std::string& name, const toml::node& value) {
        if (name.empty() || name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string::npos)
            return problems_.error(
                at(value,
                   fmt::format("the action {} may have only small letters, digits and _ in its name", quote(name))));
        game_.actions.push_back({name, label_for(name), read_list(name, value), at(value, "").line});
        if (std::ranges::count(game_.action_names, name) > 0) return;
        if (game_.action_names.size() < most_actions) return game_.action_names.push_back(name);
        problems_.error(
            at(value, fmt::format("a game can have {} actions of its own", most_actions - action_names.size())));
    }

    void read_footsteps(const std::string& surface, const toml::node& value) {
        for (const std::string& name : game_.footsteps[surface] = read_list(surface, value)) {
            const Lookup lookup = game_.resolver.find_for_scene(name, file_);
            if (lookup.outcome != Lookup::Outcome::found) problems_.warn(at(value, lookup.remark("sound", name)));
        }
    }

    // The eye and the crouch follow the height unless they are given, and all must fit inside it.
    void fit_body(const toml::table& table) {
        PlayerTuning& player = game_.player;
        const float height = player.move.height;
        const float share = height / MoveTuning{}.height;
        if (!table.contains("eye_height")) player.eye_height *= share;
        if (!table.contains("crouch_height")) player.move.crouch_height *= share;
        for (const auto& [name, size] : {std::pair("eye_height", player.eye_height),
                                         {"crouch_height", player.move.crouch_height},
                                         {"twice the radius", 2 * player.move.radius}}) {
            if (size > height)
                problems_.error(
                    at(table, fmt::format("{} is {}, which is more than the height of {}", name, size, height)));
        }
    }

    Lookup find(const toml::node& value, std::string_view kind) {
        const std::string& name = value.as_string()->get();
        Lookup lookup = game_.resolver.find_for_scene(name, file_);
        const Problem problem = at(value, lookup.remark(kind, name));
        if (!problem.message.empty()) lookup ? problems_.warn(problem) : problems_.error(problem);
        return lookup;
    }

    void read_player_entry(std::string_view key, const toml::node& value) {
        if (key == "items") {
            game_.items = read_list(key, value);
            return;
        }
        const Result<Value> now = tune(game_.player, key, {});
        const bool is_switch = now && now->as<bool>() != nullptr;
        if (now && (is_switch ? !value.is_boolean() : !value.is_number()))
            return problems_.error(
                at(value, fmt::format("{} takes {}, with no quotes", key, is_switch ? "true or false" : "a number")));
        const Value given = is_switch ? Value(value.value_or(false)) : Value(value.value_or(0.0));
        if (const Result<Value> tuned = tune(game_.player, key, given); !tuned)
            problems_.error(at(value, tuned.problem().message));
    }

    const Path& file_;
    Game& game_;
    Problems& problems_;
};

Game read_game(const Path& settings, Problems& problems) {
    Game game{.resolver = Resolver(settings.parent_path()), .settings = settings};
    game.name = game.resolver.game_folder().filename().string();
    const Result<std::string> text = read_text(settings);
    if (text) SettingsReader(settings, game, problems).read(*text);
    if (!text) problems.error(text.problem());
    if (std::error_code ignored;
        problems.errors.empty() && game.script.empty() && fs::exists(settings.parent_path() / "game.lua", ignored))
        problems.warn({settings, 0, "game.lua is not the game's script unless there is a line: script = \"game.lua\""});
    return game;
}

Game find_game(const Path& path, Problems& problems) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error) {
        problems.error({path, 0, "cannot open it: " + error.message()});
    } else if (fs::is_directory(status)) {
        if (fs::exists(path / settings_name, error)) return read_game(path / settings_name, problems);
        problems.error({path, 0, "this folder has no game.toml; name a game's folder, a .scene or a model"});
    } else if (path.filename() == settings_name) {
        return read_game(path, problems);
    } else if (extension_of(path) == ".map") {
        problems.error({path, 0, ".map files are not supported yet; export it as OBJ"});
    } else if (const std::optional<Path> settings = extension_of(path) == ".scene" ? game_above(path) : std::nullopt) {
        Game game = read_game(*settings, problems);
        game.level = path;
        return game;
    } else {
        return {path.filename().string(), path};
    }
    return {};
}

}  // namespace

std::optional<Path> game_above(const Path& file) {
    std::error_code ignored;
    Path folder = file.parent_path();  // As the user wrote it, for messages.
    for (Path real = fs::absolute(file).lexically_normal().parent_path();; real = real.parent_path()) {
        if (fs::is_regular_file(real / settings_name, ignored)) return (folder / settings_name).lexically_normal();
        if (real == real.parent_path()) return std::nullopt;
        folder /= "..";
    }
}

Game open_game(const Path& path, Problems& problems) {
    Game game = find_game(path, problems);
    game.opened = path;
    return game;
}

// By the name alone, so that saves survive the game's folder being moved or replaced by a later version.
Path data_folder(const Game& game) {
    return user_data_folder() / (game.settings.empty() ? "levels" : "games") / safe_file_name(game.name);
}

}  // namespace firsthand
