#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "app/commands.h"
#include "app/loading.h"
#include "core/log.h"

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

}  // namespace

Exit check(const Options& options) {
    Problems problems;
    const Simulation simulation(open_game(options.path, problems), setup_for(0, true), problems);
    const LevelSize size = measure_level(simulation.level());
    for (std::vector<Problem>* list : {&problems.errors, &problems.warnings}) {
        std::ranges::stable_sort(*list, {},
                                 [](const Problem& problem) { return std::tie(problem.file, problem.line); });
    }
    options.json ? print_json(size, problems) : print_list(options.path, size, problems);
    const bool passed = problems.errors.empty() && (!options.strict || problems.warnings.empty());
    return passed ? Exit::success : Exit::bad_content;
}

}  // namespace firsthand
