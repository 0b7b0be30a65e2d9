#include <fmt/core.h>

#include <algorithm>

#include "app/commands.h"
#include "app/scripted_screen.h"
#include "platform/controls.h"
#include "platform/window.h"

namespace firsthand {
namespace {

// By the nearest rank.
template <class T>
T percentile(std::vector<T> values, double share) {
    std::ranges::sort(values);
    return values[static_cast<std::size_t>(std::ceil(share * static_cast<double>(values.size()))) - 1];
}

// A degree from side to side, on a period that no whole number of frames meets.
Camera swayed(Camera camera, int frame) {
    camera.orientation = orientation({sin_cos(frame * 6.180339887).sin, 0}) * camera.orientation;
    return camera;
}

}  // namespace

Exit bench(const Options& options) {
    const Stopwatch loading;
    Problems problems;
    const Game game = open_game(options.path, problems);
    const auto window = options.window ? Window::open({game.name, options.size, false, false}) : Window::open_hidden();
    if (!window) return fail(window.problem());
    std::unique_ptr<Run> run = start_run(game, options, true, problems);
    if (!run) return Exit::bad_content;
    Stage stage(std::move(run), options, options.window ? Renderer::Output::window : Renderer::Output::picture);
    ScriptedScreen screen(stage, options);
    Moment first = stage.moment(options.size);
    first.settle = true;
    if (const Result<FrameStats> drawn = stage.warm_up(first); !drawn) return fail(drawn.problem());
    if (const Result<FrameStats> drawn = screen.draw_pages(first); !drawn) return fail(drawn.problem());
    Renderer::finish();
    const double load_ms = loading.milliseconds();

    std::vector<double> times;
    std::vector<std::size_t> draw_calls;
    std::vector<std::size_t> triangles;
    for (int frame = 0; frame < options.frames && (frame == 0 || !options.window || !quit_requested()); ++frame) {
        const Stopwatch stopwatch;
        stage.session().step();
        Moment moment = stage.moment(options.size);
        moment.camera = swayed(moment.camera, frame);
        const Result<FrameStats> stats = screen.draw(moment);
        if (!stats) return fail(stats.problem());
        if (options.window) (*window)->swap();
        Renderer::finish();
        times.push_back(stopwatch.milliseconds());
        draw_calls.push_back(stats->draw_calls);
        triangles.push_back(stats->triangles);
    }

    const char* format = options.json
                             ? R"({{"frame_ms":{{"median":{:.3f},"p99":{:.3f},"max":{:.3f}}},"draw_calls":{},)"
                               R"("triangles":{},"load_ms":{:.1f},"peak_mb":{:.1f}}})"
                             : "frame       {:.2f} ms median, {:.2f} ms 99th percentile, {:.2f} ms at most\n"
                               "draw calls  {}\ntriangles   {}\nload        {:.0f} ms\nmemory      {:.0f} MB at most";
    fmt::print(fmt::runtime(format), percentile(times, 0.5), percentile(times, 0.99), percentile(times, 1),
               percentile(draw_calls, 0.5), percentile(triangles, 0.5), load_ms, peak_megabytes());
    fmt::print("\n");
    return screen.report_problems() ? Exit::success : Exit::bad_content;
}

}  // namespace firsthand
