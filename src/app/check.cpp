#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "app/check_portals.h"
#include "app/commands.h"
#include "app/loading.h"
#include "app/screen.h"
#include "app/stage.h"
#include "assets/sound_file.h"
#include "core/log.h"
#include "core/text.h"
#include "gameplay/sounds.h"
#include "gameplay/world.h"
#include "script/scripts.h"

namespace firsthand {
namespace {

using Json = nlohmann::ordered_json;

Json as_json(const std::vector<Problem>& problems) {
    Json list = Json::array();
    for (const auto& [file, line, message] : problems)
        list.push_back({{"file", file}, {"line", line}, {"message", message}});
    return list;
}

void print_json(const LevelSize& size, const Problems& problems) {
    const auto& [low, high] = size.bounds.empty() ? WorldBounds{dvec3(0), dvec3(0)} : size.bounds;
    const Json json{{"triangles", size.triangles},
                    {"bounds", {{low.x, low.y, low.z}, {high.x, high.y, high.z}}},
                    {"errors", as_json(problems.errors)},
                    {"warnings", as_json(problems.warnings)}};
    fmt::print("{}\n", json.dump(-1, ' ', false, Json::error_handler_t::replace));
}

void print_list(const Path& path, const LevelSize& size, const Problems& problems) {
    for (const Problem& error : problems.errors) fmt::print("{}\n", describe(error, "error"));
    for (const Problem& warning : problems.warnings) fmt::print("{}\n", describe(warning, "warning"));
    std::fflush(stdout);
    const auto count = [](std::size_t n, const char* thing) {
        return fmt::format("{} {}{}", n, thing, n == 1 ? "" : "s");
    };
    log(fmt::format("Checked {}: {}, {}, {}", path.string(), count(size.triangles, "triangle"),
                    count(problems.errors.size(), "error"), count(problems.warnings.size(), "warning")));
}

void check_sound(const Path& file, Problems& problems) {
    if (const Result<double> length = sound_seconds(file); !length) problems.error(length.problem());
}

// Its scripts are started too, which finds what only running them can.
LevelSize check_level(const Game& game, Problems& problems) {
    SimulationSetup setup = setup_for(0, true);
    setup.logs = SimulationSetup::Logs::nothing;
    Problems found;
    Simulation simulation(game, setup, found);
    for (const Problem& error : simulation.errors()) found.error(error);
    for (const Problem& warning : simulation.world().warnings) found.warn(warning);
    check_shaders(simulation.level(), found);
    const Level& level = simulation.level();
    check_portals(level, simulation.rules().tuning.move, found);
    for (const auto& [id, surface] : level.original.all<Surface>()) {
        const std::string& name = surface.footsteps;
        if (!name.empty() && !game.footsteps.contains(name) && !level.find(stock_footstep(name, 0)))
            found.warn({level.file, level.original.find<Origin>(id)->line,
                        fmt::format("there are no footsteps called {}; list some under [footsteps] in game.toml",
                                    quote(name))});
    }
    for (const Path& file : level.content->files) {
        if (std::ranges::count(sound_extensions, extension_of(file)) > 0) check_sound(file, found);
    }
    for (const Problem& error : found.errors) problems.error(error);
    for (const Problem& warning : found.warnings) problems.warn(warning);
    return measure_level(simulation.level());
}

bool is_prefab(const Path& scene) {
    return scene.parent_path().filename() == "prefabs";
}

// A script, a page or a prefab is checked as a part of its game.
Path subject_of(const Path& path) {
    const std::string extension = extension_of(path);
    const bool is_part =
        extension == ".lua" || extension == ".html" || extension == ".css" || is_prefab(real_path(path));
    return is_part && std::filesystem::exists(path) ? game_above(path).value_or(path) : path;
}

// All that a game's first level does not lead to at once.
void check_folder(const Game& game, Problems& problems) {
    const Path folder = game.settings.parent_path();
    for (const Path& scene : files_under(folder, ".scene")) {
        Game other = game;
        other.level = scene;
        other.script.clear();  // It starts in the first level, and may count on what is there.
        if (!is_prefab(scene) && real_path(scene) != real_path(game.level)) check_level(other, problems);
    }
    check_ui(game, problems);
    for (const Path& script : files_under(folder, ".lua")) {
        if (const std::optional<Problem> problem = find_syntax_error(script)) problems.error(*problem);
    }
    for (const std::string_view extension : sound_extensions) {
        for (const Path& file : files_under(folder, extension)) check_sound(file, problems);
    }
}

}  // namespace

Exit check(const Options& options) {
    Problems problems;
    const Game game = open_game(subject_of(options.path), problems);
    const LevelSize size = check_level(game, problems);
    if (!game.settings.empty() && extension_of(game.opened) != ".scene") check_folder(game, problems);
    for (std::vector<Problem>* list : {&problems.errors, &problems.warnings}) {
        for (Problem& problem : *list) {  // Pages are found by their real paths.
            const std::string real = game.resolver.game_folder().string() + '/';
            if (!game.settings.empty() && problem.file.starts_with(real))
                problem.file = (game.settings.parent_path() / problem.file.substr(real.size())).lexically_normal();
        }
        std::ranges::stable_sort(*list, {},
                                 [](const Problem& problem) { return std::tie(problem.file, problem.line); });
    }
    options.json ? print_json(size, problems) : print_list(options.path, size, problems);
    const bool passed = problems.errors.empty() && (!options.strict || problems.warnings.empty());
    return passed ? Exit::success : Exit::bad_content;
}

}  // namespace firsthand
