#include "app/loading.h"

#include <fmt/core.h>

#include "core/log.h"
#include "script/scripts.h"

namespace firsthand {
namespace {

InputScript read_input(const Path& file, const Game& game, Problems& problems) {
    if (file.empty()) return {};
    const Result<std::string> text = read_text(file);
    if (text) return {*text, file.string(), problems, game.action_names};
    problems.error(text.problem());
    return {};
}

// Says on standard error how an import is going, once it has taken long enough to wonder.
class ProgressPrinter {
public:
    void show(std::string_view what, float fraction) {
        // An import reports several times a second, so after a longer silence this is another.
        const double now = stopwatch_.seconds();
        if (now - std::exchange(last_, now) > 0.25) next_ = now + 0.75;
        if (stopwatch_.seconds() < next_) return;
        const bool on_line = errors_go_to_terminal();
        next_ = stopwatch_.seconds() + (on_line ? 0.1 : 2);
        const std::string text = fmt::format("Importing {}: {:.0f}%", what, fraction * 100);
        std::fputs((on_line ? "\033[K" + text + '\r' : text + '\n').c_str(), stderr);
    }

private:
    Stopwatch stopwatch_;
    double last_ = -1;  // Seconds.
    double next_ = 0;
};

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

SimulationSetup setup_for(std::uint64_t seed, bool decode_images, Progress progress) {
    SimulationSetup setup{.seed = seed, .decode_images = decode_images, .make_behaviour = make_lua};
    setup.progress = [progress = std::move(progress), printer = ProgressPrinter()](std::string_view what,
                                                                                   float fraction) mutable {
        if (!what.ends_with(".scene")) printer.show(what, fraction);
        return !progress || progress(what, fraction);
    };
    return setup;
}

std::unique_ptr<Run> start_run(const Game& game, const Options& options, bool decode_images, Problems& problems,
                               const Progress& progress) {
    InputScript script = read_input(options.input, game, problems);
    if (!problems.errors.empty() && !report(problems)) return nullptr;
    const std::uint64_t seed = options.seed.value_or(script.seed().value_or(0));
    SimulationSetup setup = setup_for(seed, decode_images, progress);
    setup.save = options.load;
    std::unique_ptr<Run> run(new Run{{game, std::move(setup), problems}, std::move(script), seed});
    return report(problems) ? std::move(run) : nullptr;
}

bool finish_run(Simulation& simulation, const Options& options) {
    const Status saved = options.save.empty() ? Done{} : simulation.save(options.save);
    if (!saved) log(describe(saved.problem(), "error"));
    return static_cast<bool>(saved);
}

}  // namespace firsthand
