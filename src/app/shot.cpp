#include "app/commands.h"
#include "app/png.h"
#include "app/scripted_screen.h"
#include "platform/window.h"

namespace firsthand {

Exit shot(const Options& options) {
    Problems problems;
    std::unique_ptr<Run> run = start_run(open_game(options.path, problems), options, true, problems);
    if (!run) return Exit::bad_content;
    const auto context = Window::open_hidden();
    if (!context) return fail(context.problem());
    Simulation& simulation = run->simulation;
    Stage stage(std::move(run), options, Renderer::Output::picture);
    ScriptedScreen screen(stage, options);

    for (std::int64_t tick = 0; tick < options.ticks.value_or(0); ++tick) stage.session().step();
    Moment moment = stage.moment(options.size);
    moment.settle = true;
    if (const Result<FrameStats> drawn = screen.draw(moment); !drawn) return fail(drawn.problem());
    if (const Status written = write_png(options.output, stage.renderer().read()); !written)
        return fail(written.problem());
    const bool is_sound = screen.report_problems();
    return finish_run(simulation, options) && is_sound ? Exit::success : Exit::bad_content;
}

}  // namespace firsthand
