#include "app/commands.h"
#include "app/play_loop.h"

namespace firsthand {

Exit play(const Options& typed) {
    Problems problems;
    const Game game = open_game(typed.path.empty() ? kit_folder() / "courtyard" : typed.path, problems);
    if (!problems.errors.empty() && !report(problems)) return Exit::bad_content;
    Preferences preferences(game, typed, problems);
    Options options = typed;
    options.view = view_of(preferences.settings());
    const auto opened =
        Window::open({"Loading " + game.name, options.size, preferences.settings().fullscreen, !options.no_vsync});
    if (!opened) return fail(opened.problem());
    Window& window = **opened;

    Screen screen(game);
    OverlayPass overlay;
    LoadingScreen loading(window, screen, overlay);
    // A small loose file is in view sooner than a loading screen could be read.
    const bool is_game = !game.settings.empty();
    if (is_game) loading.show("", 0);
    loading.set_eager(is_game);
    std::unique_ptr<Run> run = start_run(game, options, true, problems, [&](std::string_view what, float fraction) {
        return loading.progress(what, fraction);
    });
    if (!run) return Exit::bad_content;
    Simulation& simulation = run->simulation;
    if (is_game || loading.begin_frame()) loading.show(simulation.level().name, 1);

    Stage stage(std::move(run), options, Renderer::Output::window);
    PlayLoop loop({options, window, preferences, screen, overlay, loading, simulation, stage});
    if (const Status played = loop.run(); !played) return fail(played.problem());
    return finish_run(simulation, options) ? Exit::success : Exit::bad_content;
}

}  // namespace firsthand
