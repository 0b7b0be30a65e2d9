#include "app/loading.h"

#include <fmt/core.h>

#include "core/log.h"

namespace firsthand {
namespace {

InputScript read_input(const Path& file, Problems& problems) {
    if (file.empty()) return {};
    const Result<std::string> text = read_text(file);
    if (text) return {*text, file.string(), problems};
    problems.error(text.problem());
    return {};
}

}  // namespace

bool report(Problems& problems) {
    constexpr std::size_t most_shown = 20;
    for (const auto& [list, severity] : {std::pair(&problems.warnings, "warning"), {&problems.errors, "error"}}) {
        for (std::size_t i = 0; i < std::min(list->size(), most_shown); ++i) log(describe((*list)[i], severity));
        if (list->size() <= most_shown) continue;
        log(fmt::format("...and {} more {}s; 'firsthand check' lists a level's all", list->size() - most_shown,
                        severity));
    }
    return std::exchange(problems, {}).errors.empty();
}

Exit fail(const Problem& problem) {
    log(describe(problem, "error"));
    return Exit::bad_content;
}

ProgressPrinter::~ProgressPrinter() {
    if (on_line_) std::fputs("\r\033[K", stderr);
}

void ProgressPrinter::show(std::string_view what, float fraction) {
    if (stopwatch_.seconds() < next_) return;
    on_line_ = errors_go_to_terminal();
    next_ = stopwatch_.seconds() + (on_line_ ? 0.1 : 2);
    const std::string text = fmt::format("Importing {}: {:.0f}%", what, fraction * 100);
    std::fputs((on_line_ ? "\r\033[K" + text : text + '\n').c_str(), stderr);
}

Level load_first_level(const Game& game, bool decode_images, Problems& problems, const Progress& progress) {
    if (game.level.empty()) return {};
    ProgressPrinter printer;
    ImportCache cache(user_cache_folder(), [&](std::string_view what, float fraction) {
        printer.show(what, fraction);
        return !progress || progress(what, fraction);
    });
    return load_level({game.level, game.resolver, cache, decode_images}, problems);
}

std::unique_ptr<Run> start_run(const Game& game, const Options& options, bool decode_images, Problems& problems,
                               const Progress& progress) {
    InputScript script = read_input(options.input, problems);

    Level level = problems.errors.empty() ? load_first_level(game, decode_images, problems, progress) : Level{};
    if (!report(problems)) return nullptr;
    const std::uint64_t seed = options.seed.value_or(script.seed().value_or(0));
    return std::make_unique<Run>(Run{Simulation(std::move(level), game.player, seed), std::move(script), seed});
}

}  // namespace firsthand
