#include "app/commands.h"
#include "app/png.h"
#include "app/stage.h"
#include "platform/window.h"

namespace firsthand {

Exit shot(const Options& options) {
    Problems problems;
    const Game game = open_game(options.path, problems);
    const auto context = Window::open_hidden();
    if (!context) return fail(context.problem());
    const std::unique_ptr<Stage> stage = Stage::open(game, options, problems);
    if (!stage) return Exit::bad_content;

    for (std::int64_t tick = 0; tick < options.ticks.value_or(0); ++tick) stage->session().step();
    stage->draw(stage->session().camera(), options.size);
    const Status written = write_png(options.output, stage->canvas().read());
    return written ? Exit::success : fail(written.problem());
}

}  // namespace firsthand
