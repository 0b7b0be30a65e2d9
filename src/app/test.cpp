#include <fmt/core.h>

#include "app/commands.h"
#include "app/loading.h"
#include "core/log.h"
#include "script/scripts.h"

namespace firsthand {

Exit test_game(const Options& options) {
    Problems problems;
    const bool is_one_file = extension_of(options.path) == ".lua";
    const Game game = open_game(is_one_file ? game_above(options.path).value_or(options.path) : options.path, problems);
    if (problems.errors.empty() && game.settings.empty())
        problems.error({options.path, 0, "tests belong to a game; name its folder, or a file in its tests folder"});
    if (!report(problems)) return Exit::bad_content;
    const Path folder = game.settings.parent_path() / "tests";

    std::vector<Path> files = is_one_file ? std::vector{options.path} : files_under(folder, ".lua");
    // Those in deeper folders are for the tests to require.
    std::erase_if(files,
                  [&](const Path& file) { return !is_one_file && file.parent_path() != folder.lexically_normal(); });

    int passed = 0;
    int failed = 0;
    std::string recording;
    for (const Path& file : files) {
        SimulationSetup setup = setup_for(options.seed.value_or(0), false);
        setup.logs = SimulationSetup::Logs::warnings;
        Simulation simulation(game, setup, problems);
        if (!report(problems)) return Exit::bad_content;
        run_lua_tests(simulation, file, options.filter, [&](const TestResult& result) {
            ++(result.failure ? failed : passed);
            fmt::print("{} {} {} ({:.1f} s of play)\n", result.failure ? "FAIL" : "ok  ", file.filename().string(),
                       result.name, static_cast<double>(result.ticks) / ticks_per_second);
            std::fflush(stdout);
            if (result.failure)
                log(describe(*result.failure, "error") +
                    (result.name.empty() ? "" : fmt::format(" [{}]", result.name)));
            recording = InputRecorder::header(setup.seed) + result.input +
                        InputRecorder::footer(result.ticks, simulation.hash());
        });
    }
    if (passed + failed == 0)
        return fail({folder, 0, options.filter.empty() ? "there are no tests here" : "no test has that in its name"});
    fmt::print("{} passed, {} failed\n", passed, failed);
    if (const Status written = options.output.empty() ? Done{} : write_file(options.output, recording); !written)
        return fail(written.problem());
    return failed == 0 ? Exit::success : Exit::bad_content;
}

}  // namespace firsthand
