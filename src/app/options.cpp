#include "app/options.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <CLI/CLI.hpp>

#include <algorithm>

#include "app/commands.h"
#include "core/log.h"
#include "core/text.h"

namespace firsthand {
namespace {

// Adds an option whose value is N numbers with `separator` between them, all of which must pass `is_valid`.
template <std::size_t N, class Valid, class Store>
CLI::Option* add_numbers(CLI::App& command, const std::string& name, const std::string& help, const std::string& form,
                         const std::string& rule, Valid is_valid, Store store, char separator = ',') {
    const auto read = [=](const std::string& given) {
        std::string text = lowercase(given);
        std::ranges::replace(text, separator, ' ');
        std::array<double, N> values{};
        if (!read_numbers("", text, values) || !std::ranges::all_of(values, is_valid)) {
            throw CLI::ValidationError(fmt::format("{} takes {}, not {}", name, rule, quote(given)));
        }
        store(values);
    };
    return command.add_option_function<std::string>(name, read, help)->type_name(form);
}

template <class T, class Target>
CLI::Option* add_number(CLI::App& command, const std::string& name, Target& target, const std::string& help, T least,
                        T most) {
    const auto is_valid = [=](double v) {
        return v >= least && v <= most && static_cast<double>(static_cast<T>(v)) == v;
    };
    const auto in_range = [=](double v) { return v >= least && v <= most; };
    const auto store = [&target](const std::array<double, 1>& value) { target = static_cast<T>(value[0]); };
    const std::string rule =
        fmt::format("a {}number from {} to {}", std::is_integral_v<T> ? "whole " : "", least, most);
    return add_numbers<1>(
        command, name, help, "N", rule, [=](double v) { return std::is_integral_v<T> ? is_valid(v) : in_range(v); },
        store, ' ');
}

CLI::Option* add_path(CLI::App& command, const std::string& name, Path& target, const std::string& help) {
    return command.add_option_function<std::string>(
                      name, [&target](const std::string& text) { target = text; }, help)
        ->type_name("FILE");
}

template <class Enum, class Target>
void add_choice(CLI::App& command, const std::string& name, Target& target, std::span<const std::string_view> choices,
                const std::string& help) {
    const std::string form = fmt::format("{}", fmt::join(choices, "|"));
    const auto read = [=, &target](const std::string& given) {
        const auto chosen = std::ranges::find(choices, lowercase(given));
        if (chosen == choices.end())
            throw CLI::ValidationError(fmt::format("{} takes {}, not {}", name, form, quote(given)));
        target = static_cast<Enum>(chosen - choices.begin());
    };
    command.add_option_function<std::string>(name, read, help)->type_name(form);
}

struct Description {
    const char* name;
    Exit (*run)(const Options&);
    const char* summary;
    const char* examples;
};

CLI::App& add_command(CLI::App& app, Options& options, const Description& description) {
    CLI::App& command = *app.add_subcommand(description.name, description.summary);
    command.footer(fmt::format("Examples:\n{}", description.examples));
    command.callback([&options, &command, run = description.run] {
        options.command = run;
        for (const CLI::Option* option : command.parse_order()) options.given.insert(option->get_name());
    });
    add_path(command, "PATH", options.path, "A game's folder, a .scene, or a model")->type_name("")->required();
    add_number(command, "--threads", options.threads, "Threads to work with (default: one a core)", 1, 1024);
    add_number(command, "--seed", options.seed, "The seed of the game's randomness (default 0)", std::int64_t{0},
               std::int64_t{1} << 53);
    return command;
}

CLI::Option* add_ticks(CLI::App& command, Options& options, const std::string& help) {
    return add_number(command, "--ticks", options.ticks, help, std::int64_t{0}, std::int64_t{1} << 40);
}

void add_input(CLI::App& command, Options& options) {
    add_path(command, "--input", options.input, "Take the player's input from this file");
}

void add_saves(CLI::App& command, Options& options) {
    add_path(command, "--load", options.load, "Start from this save, which is never changed");
    add_path(command, "--save", options.save, "Write a save here on leaving");
}

void add_view_options(CLI::App& command, Options& options) {
    add_input(command, options);
    add_numbers<2>(
        command, "--size", "The picture's size (default 1280x720)", "WxH",
        "a size such as 1280x720, of up to 8192 a side",
        [](double v) { return v >= 1 && v <= 8192 && v == std::floor(v); },
        [&options](const std::array<double, 2>& v) { options.size = ivec2(v[0], v[1]); }, 'x');
    add_numbers<5>(
        command, "--camera", "Look from a free eye, in metres and degrees", "X,Y,Z,YAW,PITCH",
        "five numbers such as 0,1.7,5,90,-10", [](double v) { return std::abs(v) <= 1e12; },
        [&options](const std::array<double, 5>& v) { options.camera = FreeEye{{v[0], v[1], v[2]}, {v[3], v[4]}}; });
    add_number(command, "--fov", options.fov, "The vertical view angle in degrees (default 70)", 1.0f, 170.0f);
    add_choice<Look>(command, "--look", options.look, look_names, "Takes the place of the level's own look");
    add_choice<Quality>(command, "--quality", options.view.quality, quality_names,
                        "Of the modern look (default medium)");
    add_number(command, "--render-scale", options.view.render_scale, "Draw the modern look at this share of the size",
               0.1f, 2.0f);
    command.add_flag("--no-ui", options.no_ui, "Draw only the world");
    command.add_flag("--no-culling", options.no_culling, "Draw everything, to compare");
    command.add_flag("--full-detail", options.full_detail, "Use no levels of detail, to compare");
}

void add_play(CLI::App& app, Options& options) {
    CLI::App& command =
        add_command(app, options,
                    {"play", play, "Open a window and play a game or a level. With no PATH, the built-in one.",
                     "  firsthand play\n"
                     "  firsthand play castle.glb --fullscreen\n"
                     "  firsthand play first.scene --record walk.txt\n"
                     "  firsthand play first.scene --input walk.txt"});
    command.get_option("PATH")->required(false);
    add_path(command, "--record", options.output, "Write the player's input to this file");
    add_ticks(command, options, "Quit after this many ticks");
    add_saves(command, options);
    add_view_options(command, options);
    command.add_flag("--fullscreen", options.fullscreen, "Start in full screen; F11 switches");
    command.add_flag("--no-vsync", options.no_vsync, "Do not wait for the display's refresh");
    add_number(command, "--fps", options.frame_cap, "Draw at most this many frames a second", 1.0, 10000.0);
    add_number(command, "--sensitivity", options.sensitivity, "Mouse speed; 1 is 0.1 degrees a count", 0.01, 100.0);
}

void add_shot(CLI::App& app, Options& options) {
    CLI::App& command =
        add_command(app, options,
                    {"shot", shot, "Save one frame as a PNG. Needs no display.",
                     "  firsthand shot castle.glb -o start.png\n"
                     "  firsthand shot castle.glb -o above.png --camera 0,40,60,0,-30 --size 1920x1080\n"
                     "  firsthand shot first.scene -o later.png --input walk.txt --ticks 300"});
    add_path(command, "-o,--output", options.output, "The PNG to write")
        ->required()
        ->check([](const std::string& name) {
            return extension_of(name).empty() || extension_of(name) == ".png"
                       ? ""
                       : "the picture is a PNG, so end its name in .png";
        });
    add_ticks(command, options, "Run this many ticks first (default 0)");
    add_saves(command, options);
    add_view_options(command, options);
}

void add_simulate(CLI::App& app, Options& options) {
    CLI::App& command =
        add_command(app, options,
                    {"simulate", simulate, "Run with no picture, and print the state after each tick as JSON.",
                     "  firsthand simulate first.scene --ticks 60\n"
                     "  firsthand simulate first.scene --ticks 600 --input walk.txt --trace walk.jsonl"});
    add_ticks(command, options, "How many ticks to run, at 60 a second")->required();
    add_input(command, options);
    add_path(command, "--trace", options.output, "Write the trace here, not to standard output");
    add_path(command, "--wav", options.wav, "Write what the player hears to this file");
    command.add_flag("--headphones", options.headphones, "Place those sounds with an HRTF");
    add_saves(command, options);
}

void add_check(CLI::App& app, Options& options) {
    CLI::App& command = add_command(app, options,
                                    {"check", check, "Load everything and list every problem.",
                                     "  firsthand check mygame\n"
                                     "  firsthand check castle.glb --json --strict"});
    command.add_flag("--json", options.json, "Print the problems, the triangle count and the bounds as JSON");
    command.add_flag("--strict", options.strict, "Fail on warnings too");
}

void add_bench(CLI::App& app, Options& options) {
    CLI::App& command = add_command(app, options,
                                    {"bench", bench, "Time whole frames, each with its tick. Needs no display.",
                                     "  firsthand bench castle.glb\n"
                                     "  firsthand bench first.scene --frames 600 --input walk.txt --json"});
    add_number(command, "--frames", options.frames, "How many frames to time (default 200)", 1, 10'000'000);
    command.add_flag("--json", options.json, "Print the figures as JSON");
    command.add_flag("--window", options.window, "Show each frame in a window too, and time that");
    add_view_options(command, options);
}

void add_new(CLI::App& app, Options& options) {
    CLI::App& command = add_command(
        app, options,
        {"new", new_game, "Start a game of your own.", "  firsthand new mygame\n  firsthand new woods --from cottage"});
    command.get_option("PATH")->description("The folder to make");
    command.add_option("--from", options.from, "A sample to copy, in place of the small template")->type_name("GAME");
}

void add_test(CLI::App& app, Options& options) {
    CLI::App& command =
        add_command(app, options,
                    {"test", test_game, "Run the Lua files in a game's tests folder. Needs no display.",
                     "  firsthand test mygame\n  firsthand test mygame --only ending --record ending.txt"});
    command.get_option("PATH")->description("A game's folder, or one file of its tests");
    command.add_option("--only", options.filter, "Run the tests that have this in their name or their file's")
        ->type_name("TEXT");
    add_path(command, "--record", options.output,
             "Write the last test's input to this file, to watch with play --input");
}

void add_api(CLI::App& app, Options& options) {
    CLI::App& command = add_command(app, options,
                                    {"api", api, "Print the Lua API, as annotations for an editor.",
                                     "  firsthand api > mygame/.firsthand.lua\n  firsthand api --markdown"});
    command.remove_option(command.get_option("PATH"));
    command.add_flag("--markdown", options.markdown, "Print the reference page instead");
}

// Nothing that is read may be written too.
void check_paths(const Options& options) {
    for (const Path& source : {options.path, options.input, options.load}) {
        for (const Path& target : {options.output, options.save, options.wav}) {
            if (std::error_code ignored; !std::filesystem::equivalent(source, target, ignored)) continue;
            throw CLI::ValidationError(
                fmt::format("{} is to be read, so it cannot be written too", quote(source.string())));
        }
    }
}

}  // namespace

std::variant<Options, Exit> parse_options(int argc, const char* const* argv) {
    Options options;
    CLI::App app("Firsthand, an engine for first-person games.", "firsthand");
    app.set_version_flag("--version", "firsthand " FIRSTHAND_VERSION);
    app.require_subcommand(1);
    app.option_defaults()->take_last();
    app.get_formatter()->column_width(28);
    for (const auto add : {add_new, add_play, add_shot, add_simulate, add_check, add_test, add_bench, add_api})
        add(app, options);
    app.footer("Examples:\n  firsthand new mygame\n  firsthand play castle.glb\n  firsthand shot --help");

    try {
        app.parse(argc, argv);
        check_paths(options);
    } catch (const CLI::ParseError& error) {
        if (error.get_exit_code() == 0) return static_cast<Exit>(app.exit(error));
        if (app.get_subcommands().empty()) {
            std::vector<std::string> known;
            for (const CLI::App* command : app.get_subcommands({})) known.push_back(command->get_name());
            log(argc < 2 ? app.help()
                         : fmt::format("firsthand: unknown command {}; {}", quote(argv[1]), suggest(argv[1], known)));
        } else {
            log(fmt::format("firsthand {0}: {1}\nTry: firsthand {0} --help", app.get_subcommands()[0]->get_name(),
                            error.what()));
        }
        return Exit::bad_usage;
    }
    return options;
}

}  // namespace firsthand
