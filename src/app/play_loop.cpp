#include "app/play_loop.h"

#include <fmt/core.h>

#include <algorithm>
#include <thread>

#include "core/log.h"
#include "gameplay/save_folder.h"

namespace firsthand {
namespace {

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

// Whatever says where to start, or when to stop, goes straight in.
bool starts_at_title(const Game& game, const Options& options) {
    std::error_code ignored;
    return std::filesystem::is_directory(game.opened, ignored) && options.load.empty() && !options.camera &&
           !options.ticks;
}

// A loose file has no HUD to speak of, so its title bar says how to play.
std::string window_title(const Game& game, Bindings bindings) {
    if (!game.settings.empty()) return game.name + " - Firsthand";
    const auto key = [&](std::string_view name) {
        const Button* button = find_binding(bindings, name)->first_on(Device::keyboard);
        return button == nullptr ? "?" : button_label(*button);
    };
    return fmt::format("{} - Firsthand   |   {}{}{}{}: move   {}: jump   F1: panel   F2: fly   F3: look   Esc: menu",
                       game.name, key("move_forward"), key("move_left"), key("move_back"), key("move_right"),
                       key("jump"));
}

// The milliseconds since the last call.
float lap(Stopwatch& stopwatch) {
    return static_cast<float>(std::exchange(stopwatch, {}).milliseconds());
}

}  // namespace

PlayLoop::PlayLoop(const Parts& parts)
    : parts_(parts),
      session_(parts.stage.session()),
      controls_(parts.preferences.bindings()),
      live_edit_(parts.simulation),
      hearing_(parts.simulation, Hearing::open_speakers(parts.preferences.settings().headphones)),
      applied_(parts.preferences.settings()) {
    session_.after_tick([this] {
        hearing_.after_tick();
        controls_.rumble(parts_.simulation.show().rumble * static_cast<float>(applied_.shake));
        if (parts_.simulation.happened("quit")) wants_quit_ = true;
    });
    if (is_replay()) {
        parts_.screen.follow_script(session_, parts_.simulation);
        return;
    }
    menus_.emplace(Menus::Parts{parts_.simulation, session_, parts_.screen, parts_.preferences,
                                [this](std::string_view cause) { end_recording(cause); }});
    if (starts_at_title(parts_.simulation.game(), parts_.options)) menus_->open_title();
}

Status PlayLoop::run() {
    constexpr double hidden_rate = 20;
    if (!parts_.options.output.empty()) {
        Result<Output> file = Output::open(parts_.options.output);
        if (!file) return file.problem();
        recording_.emplace(std::move(*file), session_, parts_.stage.run());
    }
    FrameCap cap;
    for (Stopwatch clock; !session_.finished() && !wants_quit_;) {
        const double seconds = std::exchange(clock, {}).seconds();
        // The game does not hurry to make up for the time that a level took to load.
        if (Status drawn = frame(parts_.loading.begin_frame() ? 0 : seconds); !drawn) return drawn;
        cap.wait(parts_.window.minimized() ? hidden_rate : parts_.options.frame_cap);
    }
    if (menus_) menus_->leave();
    const bool was_recording = recording_ && recording_->finish();
    if (was_recording || is_replay())
        log(fmt::format("{} ticks, hash {:016x}", parts_.simulation.ticks(), parts_.simulation.hash()));
    return recording_ ? recording_->flush() : Done{};
}

Status PlayLoop::frame(double seconds) {
    controls_.set_mode(wanted_mode());
    const Input input = controls_.poll(seconds);
    const std::uint64_t edition = parts_.simulation.edition();
    obey(controls_.requests(), seconds);
    if (wants_quit_) return Done{};

    Stopwatch stopwatch;
    if (!menus_ || !menus_->at_title()) session_.advance(seconds, input);
    FrameTiming timing{.whole = static_cast<float>(seconds * 1000), .ticks = lap(stopwatch)};
    if (Status written = recording_ ? recording_->flush() : Done{}; !written) return written;
    const bool is_new_level = edition != parts_.simulation.edition();
    if (is_new_level) parts_.loading.show(parts_.simulation.level().name, 1);
    take_edits();
    apply_preferences();
    hearing_.update(session_.camera().position, session_.camera().orientation, seconds);
    if (std::exchange(needs_warming_, false) || is_new_level) {
        if (Status warmed = parts_.stage.warm_up_everything(); !warmed) return warmed;
    }
    if (Status drawn = parts_.window.minimized() ? Done{} : draw(timing); !drawn) return drawn;
    timings_.add(timing);
    // It waits until the first frame is in view, since that may have no page.
    const bool warms_overlay = !std::exchange(has_drawn_, true) && !parts_.options.no_ui && !parts_.options.camera;
    return warms_overlay ? parts_.overlay.warm_up(parts_.window.pixel_size()) : Done{};
}

Controls::Mode PlayLoop::wanted_mode() const {
    using enum Controls::Mode;
    if (is_panel_open()) return developer_->panel.is_typing() ? typing : panel;
    if (!menus_) return session_.is_free() ? play : panel;
    if (menus_->is_listening()) return listening;
    return parts_.screen.interactive() != nullptr ? menu : play;
}

void PlayLoop::obey(const Requests& requests, double seconds) {
    constexpr double hurried_hours = 2;  // A second.
    Preferences& preferences = parts_.preferences;
    if (requests.toggle_fullscreen)
        static_cast<void>(preferences.set(*find_field(Settings::fields(), "fullscreen"), !applied_.fullscreen));
    if (requests.toggle_free_camera) session_.toggle_free_camera();
    if (requests.toggle_look) parts_.stage.toggle_look();
    if (requests.hurry_time) parts_.stage.skip_hours(seconds * hurried_hours);
    if (requests.toggle_panel || (requests.pause && is_panel_open())) {
        toggle_panel();
    } else if (menus_) {
        work_menus(requests);
        menus_->pass_time(seconds);
    } else if (requests.pause) {
        wants_quit_ = true;
    }
    if (requests.quit || (menus_ && menus_->wants_quit())) wants_quit_ = true;
}

void PlayLoop::work_menus(const Requests& requests) {
    if (requests.quick_save) menus_->save("quick");
    if (requests.quick_load) menus_->load(save_path(parts_.simulation.game(), "quick"));
    if (requests.caught) menus_->catch_button(*requests.caught);
    for (const MenuEvent& event : requests.menu) {
        apply_preferences();
        parts_.screen.update(scene());
        menus_->handle(event);
    }
    if (requests.pause) menus_->toggle_pause();
}

void PlayLoop::toggle_panel() {
    if (is_panel_open()) {
        developer_->panel.close(parts_.simulation);
        return developer_->input.reset();
    }
    if (!developer_) developer_.emplace();
    developer_->input.emplace(parts_.window, controls_);
}

void PlayLoop::take_edits() {
    parts_.loading.set_eager(false);
    const LiveEdit::Saved saved = live_edit_.poll();
    parts_.loading.set_eager(true);
    hearing_.reload(saved.files);
    if (saved.state_changed) end_recording("a reload");
    if (!saved.files.empty()) parts_.screen.reload(parts_.simulation.game());
    Problems problems = parts_.screen.pages().take_news();
    if (std::ranges::count(saved.files, "game.toml", &Path::filename) > 0)
        parts_.preferences.take_defaults(parts_.simulation.game(), problems);
    const std::vector<Problem> told = std::exchange(shader_problems_, parts_.stage.shader_problems());
    for (const Problem& problem : shader_problems_) {
        if (std::ranges::count(told, problem) == 0) problems.error(problem);
    }
    report(problems);
}

void PlayLoop::apply_preferences() {
    const std::pair revision(parts_.preferences.revision(), controls_.preferred_device());
    const bool is_first = !applied_revision_;
    if (std::exchange(applied_revision_, revision) == revision) return;
    const Settings& settings = parts_.preferences.settings();
    const Settings before = std::exchange(applied_, settings);
    const Bindings bindings = parts_.preferences.bindings();
    controls_.set_bindings(bindings);
    controls_.set_tuning(tuning_of(settings));
    hearing_.set_preferences(volumes_of(settings), settings.headphones);
    session_.set_fov(static_cast<float>(settings.fov));
    session_.set_comfort({settings.head_bob, settings.shake});
    if (is_first || settings.look != before.look) parts_.stage.set_look(look_of(settings));
    if (settings.quality != before.quality || settings.render_scale != before.render_scale)
        parts_.stage.set_settings(view_of(settings));
    needs_warming_ = needs_warming_ || settings.quality != before.quality;
    if (settings.fullscreen != before.fullscreen) parts_.window.set_fullscreen(settings.fullscreen);
    parts_.window.set_title(window_title(parts_.simulation.game(), bindings));
    parts_.screen.show_settings(settings);
    parts_.screen.show_bindings(bindings, controls_.preferred_device());
    if (const Status stored = parts_.preferences.store(); !stored) log(describe(stored.problem(), "warning"));
}

Screen::Scene PlayLoop::scene() const {
    const bool hud = !parts_.options.no_ui && !session_.is_free();
    return {.simulation = parts_.simulation,
            .camera = session_.camera(),
            .size = parts_.window.pixel_size(),
            .hud = hud,
            .menus = !is_panel_open() && (hud || !is_replay()),
            .other_errors = parts_.stage.shader_problems()};
}

Status PlayLoop::draw(FrameTiming& timing) {
    if (is_panel_open()) {
        PanelInput::begin_frame();
        if (developer_->panel.update(parts_.simulation, timings_)) {
            end_recording("a change from the panel");
            session_.cut();
        }
    }
    Stopwatch stopwatch;
    Moment moment = parts_.stage.moment(parts_.window.pixel_size());
    if (menus_ && menus_->at_title()) moment.shows_held = false;
    if (developer_)
        developer_->panel.add_lines(parts_.simulation, moment.camera.position, is_panel_open(), moment.lines);
    const Result<FrameStats> picture = parts_.stage.draw(moment);
    if (!picture) return picture.problem();
    timing.picture = lap(stopwatch);

    std::vector<OverlayLayer> layers = parts_.screen.update(scene());
    if (is_panel_open()) layers.push_back({developer_->panel.list()});
    const Result<OverlayPass::Stats> pages = parts_.overlay.draw(layers, moment.size);
    if (!pages) return pages.problem();
    timing.pages = lap(stopwatch);

    parts_.window.swap();
    timing.display = lap(stopwatch);
    timing.draw_calls = picture->draw_calls + pages->draw_calls;
    timing.triangles = picture->triangles + pages->triangles;
    return Done{};
}

void PlayLoop::end_recording(std::string_view cause) {
    const std::optional<std::string> ending = recording_ ? recording_->finish() : std::nullopt;
    if (!ending) return;
    const std::string message = fmt::format("The recording ends here, since {} cannot be replayed", cause);
    log(fmt::format("{}: {}", message, *ending));
    if (menus_) menus_->notify(message);
}

}  // namespace firsthand
