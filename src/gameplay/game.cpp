#include "gameplay/game.h"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>

#include "core/text.h"

namespace firsthand {
namespace {

namespace fs = std::filesystem;

constexpr const char* settings_name = "game.toml";

std::optional<Path> game_above(const Path& scene) {
    std::error_code ignored;
    Path folder = scene.parent_path();  // As the user wrote it, for messages.
    for (Path real = fs::absolute(scene).lexically_normal().parent_path();; real = real.parent_path()) {
        if (fs::is_regular_file(real / settings_name, ignored)) return (folder / settings_name).lexically_normal();
        if (real == real.parent_path()) return std::nullopt;
        folder /= "..";
    }
}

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
        const std::array<std::string, 3> known{"name", "start", "player"};
        if (key == "player" && value.is_table()) {
            for (const auto& [name, setting] : *value.as_table()) read_player_entry(name.str(), setting);
            fit_body(*value.as_table());
        } else if (key == "name" && value.is_string()) {
            game_.name = value.as_string()->get();
        } else if (key == "start" && value.is_string()) {
            find_start(value);
        } else if (std::ranges::count(known, key) > 0) {
            problems_.error(
                at(value, fmt::format("{} must be {}", key, key == "player" ? "a table" : "text in quotes")));
        } else {
            problems_.error(at(value, fmt::format("unknown setting {}; {}", quote(key), suggest(key, known))));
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

    void find_start(const toml::node& value) {
        const std::string& name = value.as_string()->get();
        const Lookup lookup = game_.resolver.find_for_scene(name, file_);
        const Problem problem = at(value, lookup.remark("level", name));
        if (!problem.message.empty()) lookup ? problems_.warn(problem) : problems_.error(problem);
        game_.level = lookup.path;
    }

    void read_player_entry(std::string_view key, const toml::node& value) {
        std::vector<std::string> known{"items", "dash", "wall_run", "mantle"};
        if (std::ranges::count(known, key) > 0) {
            problems_.warn(at(value, fmt::format("{} is not supported yet, and is ignored", key)));
            return;
        }
        const std::array<std::pair<Fields, void*>, 2> tables{
            {{PlayerTuning::fields(), &game_.player}, {PlayerTuning::move_fields(), &game_.player.move}}};
        for (const auto& [fields, owner] : tables) {
            for (const Field& field : fields) known.emplace_back(field.name);
            const Field* field = find_field(fields, key);
            if (field == nullptr) continue;
            const std::optional<double> number = value.value<double>();
            const Status status = number ? set_field(*field, owner, key, fmt::format("{}", *number), 0)
                                         : Problem{.message = fmt::format("{} takes a number, with no quotes", key)};
            if (!status) problems_.error(at(value, status.problem().message));
            return;
        }
        problems_.error(at(value, fmt::format("unknown player setting {}; {}", quote(key), suggest(key, known))));
    }

    const Path& file_;
    Game& game_;
    Problems& problems_;
};

Game read_game(const Path& settings, Problems& problems) {
    Game game{.resolver = Resolver(settings.parent_path())};
    game.name = game.resolver.game_folder().filename().string();
    const Result<std::string> text = read_text(settings);
    if (text) SettingsReader(settings, game, problems).read(*text);
    if (!text) problems.error(text.problem());
    return game;
}

}  // namespace

Game open_game(const Path& path, Problems& problems) {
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

}  // namespace firsthand
