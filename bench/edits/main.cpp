// Times from the saving of each kind of file in the cottage to the end of the first frame that shows it.
#include <fmt/core.h>

#include <algorithm>

#include "app/live_edit.h"
#include "app/scripted_screen.h"
#include "platform/window.h"

namespace firsthand {
namespace {

// A change that no cache has seen.
std::string edited(const Path& file, int round) {
    std::string bytes = *read_file(file);
    const std::string extension = extension_of(file);
    if (extension == ".bmp") ++bytes.back();
    if (extension == ".lua") bytes += fmt::format("-- {}\n", round);
    if (extension == ".scene") bytes += fmt::format("Box\nPosition {} 0 0\n", round);
    if (extension == ".obj" || extension == ".toml") bytes += fmt::format("# {}\n", round);
    return bytes;
}

void time_edits(const Path& game) {
    Problems problems;
    const Options options{.path = game};
    std::unique_ptr<Run> run = start_run(open_game(game, problems), options, true, problems);
    const auto context = Window::open_hidden();
    expect(run && context, "the game loads");
    Simulation& simulation = run->simulation;
    Stage stage(std::move(run), options, Renderer::Output::picture);
    ScriptedScreen screen(stage, options);
    LiveEdit live_edit(simulation);
    const auto frame = [&] {
        stage.session().step();
        expect(screen.draw(stage.moment(options.size)) && simulation.errors().empty(), "the frame is drawn");
        Renderer::finish();
    };
    for (const char* name : {"levels/wood.scene", "game.lua", "game.toml", "textures/bark.bmp", "models/house.obj"}) {
        std::vector<double> times;
        for (int round = 0; round < 7; ++round) {
            for (int i = 0; i < 30; ++i) frame();
            expect(static_cast<bool>(write_file(game / name, edited(game / name, round))), "the file is written");
            const Stopwatch stopwatch;
            expect(live_edit.poll().state_changed, "the edit is noticed");
            frame();
            times.push_back(stopwatch.milliseconds());
        }
        std::ranges::sort(times);
        fmt::print("saving {:<26}{:>8.0f} ms to the screen\n", name, times[times.size() / 2]);
    }
}

}  // namespace
}  // namespace firsthand

int main() {  // NOLINT(bugprone-exception-escape)
    using namespace firsthand;
    const auto folder = std::move(*TemporaryFolder::create());
    std::filesystem::copy(program_folder() / "games/cottage", folder->path(), std::filesystem::copy_options::recursive);
    time_edits(folder->path());
}
