#include <fmt/core.h>

#include <thread>

#include "app/commands.h"
#include "app/stage.h"
#include "core/log.h"
#include "platform/controls.h"
#include "platform/window.h"

namespace firsthand {
namespace {

// Writes each frame's ticks as they happen, so that a kill loses none.
class Recording {
public:
    Recording(Output file, Stage& stage) : file_(std::move(file)), simulation_(stage.run().simulation) {
        file_.write(InputRecorder::header(stage.run().seed));
        stage.session().listen([this](const Command& command) {
            file_.write(recorder_.lines_for(simulation_.ticks(), command, simulation_.player().aim));
        });
    }
    Recording(const Recording&) = delete;
    Recording& operator=(const Recording&) = delete;

    Status flush() { return file_.flush(); }

    Status finish() {
        file_.write(InputRecorder::footer(simulation_.ticks(), simulation_.hash()));
        return flush();
    }

private:
    Output file_;
    const Simulation& simulation_;
    InputRecorder recorder_;
};

// Holds frames to a rate. A late frame does not make the next ones hurry.
class FrameCap {
public:
    void wait(double rate) {
        if (rate <= 0) return;
        const auto period = std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(1 / rate));
        next_ = std::max(next_ + period, Clock::now());
        std::this_thread::sleep_until(next_);
    }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point next_ = Clock::now();
};

// The title bar says how to play, since there is no UI to.
class Title {
public:
    Title(Window& window, std::string name) : window_(window), name_(std::move(name)) {}

    void update(const Controls& controls, const Player& player) {
        const State state{controls.preferred_device(), controls.captured(), static_cast<int>(std::ceil(player.health))};
        if (std::exchange(shown_, state) == state) return;
        window_.set_title(
            fmt::format("{} - Firsthand   |   Health {}   |   {}", name_, std::get<2>(state), controls.prompt()));
    }

private:
    using State = std::tuple<Device, bool, int>;

    Window& window_;
    std::string name_;
    std::optional<State> shown_;
};

Status run_frames(Window& window, Stage& stage, Title title, std::optional<Recording>& recording,
                  const Options& options) {
    constexpr double hidden_rate = 20;
    constexpr double hurried_hours = 2;  // A second.
    Controls controls(Controls::default_sensitivity * options.sensitivity);
    controls.capture_mouse(true);
    log(controls.prompt());
    Session& session = stage.session();
    FrameCap cap;
    const Stopwatch clock;
    for (double then = 0; !session.finished();) {
        const double now = clock.seconds();
        const double seconds = now - std::exchange(then, now);
        const Input input = controls.poll(seconds);
        if (controls.requests().quit) break;
        if (controls.requests().toggle_fullscreen) window.toggle_fullscreen();
        if (controls.requests().toggle_free_camera) session.toggle_free_camera();
        if (controls.requests().toggle_look) stage.toggle_look();
        if (controls.requests().hurry_time) stage.skip_hours(seconds * hurried_hours);
        session.advance(seconds, input);
        if (Status written = recording ? recording->flush() : Done{}; !written) return written;

        if (!window.minimized()) {
            if (const Result<FrameStats> drawn = stage.draw(stage.moment(window.pixel_size())); !drawn)
                return drawn.problem();
            window.swap();
        }
        title.update(controls, stage.run().simulation.player());
        cap.wait(window.minimized() ? hidden_rate : options.frame_cap);
    }
    return recording ? recording->finish() : Done{};
}

}  // namespace

Exit play(const Options& options) {
    Problems problems;
    const Game game = open_game(options.path.empty() ? program_folder() / "kit/courtyard" : options.path, problems);
    if (!problems.errors.empty() && !report(problems)) return Exit::bad_content;
    const auto opened = Window::open({"Loading " + game.name, options.size, options.fullscreen, !options.no_vsync});
    if (!opened) return fail(opened.problem());
    Window& window = **opened;

    const auto show_progress = [&](std::string_view, float fraction) {
        draw_progress_bar(window.pixel_size(), fraction);
        window.swap();
        return !quit_requested();
    };
    std::unique_ptr<Run> run = start_run(game, options, true, problems, show_progress);
    if (!run) return Exit::bad_content;
    show_progress("", 1);
    Stage stage(std::move(run), options, Renderer::Output::window);
    if (const Status warmed = stage.warm_up_everything(); !warmed) return fail(warmed.problem());

    std::optional<Recording> recording;
    if (!options.output.empty()) {
        Result<Output> file = Output::open(options.output);
        if (!file) return fail(file.problem());
        recording.emplace(std::move(*file), stage);
    }
    if (const Status played = run_frames(window, stage, {window, game.name}, recording, options); !played) {
        return fail(played.problem());
    }
    const Simulation& simulation = stage.run().simulation;
    if (recording || !options.input.empty())
        log(fmt::format("{} ticks, hash {:016x}", simulation.ticks(), simulation.hash()));
    return Exit::success;
}

}  // namespace firsthand
