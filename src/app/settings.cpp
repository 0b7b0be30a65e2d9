#include "app/settings.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"

namespace firsthand {
namespace {

constexpr std::int64_t format_version = 1;
constexpr std::array<std::string_view, 3> look_choices{"level", "modern", "ps1"};
constexpr FieldRules share{.least = 0, .most = 1};

Status check_version(std::string_view text, const Path& file) {
    LineReader lines(text);
    const std::optional<Line> first = lines.next();
    std::string_view rest = first ? first->text : "";
    if (take_word(rest) != "version" || to_integer(rest).value_or(0) <= format_version) return Done{};
    return Problem{file, first->number, "these settings are from a newer Firsthand, so they are not read or changed"};
}

// Each button has a line of its own, since a key's name may be any sign.
Status read_binding(std::string_view text, Settings& settings) {
    std::vector<Button>& buttons = settings.buttons[std::string(take_word(text))];
    if (text.empty()) return Done{};
    const Result<Button> button = read_button(text);
    if (!button) return button.problem();
    buttons.push_back(*button);
    return Done{};
}

Status read_line(const Line& line, Settings& settings) {
    std::string_view rest = line.whole;
    const std::string_view keyword = take_word(rest);
    if (keyword == "version") return Done{};
    if (keyword == "bind") return read_binding(rest, settings);
    const Field* field = find_field(Settings::fields(), keyword);
    if (field == nullptr) return Problem{.message = "unknown setting " + quote(keyword)};
    Settings changed = settings;  // A number that is out of range is stored all the same.
    Status set = set_field(*field, &changed, keyword, trim(line.text.substr(keyword.size())), line.number);
    if (set) settings = std::move(changed);
    return set;
}

}  // namespace

Fields Settings::fields() {
    static constexpr std::array table{
        field<&Settings::fov>("fov", {.least = 1, .most = 170}),
        field<&Settings::quality>("quality", {.choices = quality_names}),
        field<&Settings::render_scale>("render_scale", {.least = 0.1, .most = 2}),
        field<&Settings::look>("look", {.choices = look_choices}),
        field<&Settings::fullscreen>("fullscreen"),
        field<&Settings::head_bob>("head_bob", share),
        field<&Settings::shake>("shake", share),
        field<&Settings::sensitivity>("sensitivity", {.least = 0.01, .most = 100}),
        field<&Settings::invert_mouse>("invert_mouse"),
        field<&Settings::stick_speed>("stick_speed", {.least = 0.1, .most = 10}),
        field<&Settings::invert_stick>("invert_stick"),
        field<&Settings::look_curve>("look_curve", {.least = 1, .most = 4}),
        field<&Settings::move_curve>("move_curve", {.least = 1, .most = 4}),
        field<&Settings::dead_zone>("dead_zone", {.least = 0, .most = 0.6}),
        field<&Settings::master_volume>("master_volume", share),
        field<&Settings::music_volume>("music_volume", share),
        field<&Settings::effects_volume>("effects_volume", share),
        field<&Settings::voice_volume>("voice_volume", share),
        field<&Settings::headphones>("headphones"),
        field<&Settings::subtitles>("subtitles"),
    };
    return table;
}

Settings with_options(Settings settings, const Options& options) {
    if (options.given.contains("--fov")) settings.fov = options.fov;
    if (options.given.contains("--quality")) settings.quality = options.view.quality;
    if (options.given.contains("--render-scale")) settings.render_scale = options.view.render_scale;
    if (options.given.contains("--sensitivity")) settings.sensitivity = options.sensitivity;
    if (options.look) settings.look = *options.look == Look::ps1 ? LookChoice::ps1 : LookChoice::modern;
    if (options.fullscreen) settings.fullscreen = true;
    return settings;
}

Bindings bindings_of(const Settings& settings, Bindings defaults) {
    for (const auto& [name, buttons] : settings.buttons) {
        if (Bindable* binding = find_binding(defaults, name)) binding->buttons = buttons;
    }
    return defaults;
}

ControlTuning tuning_of(const Settings& settings) {
    return {ControlTuning{}.mouse_speed * settings.sensitivity,
            settings.stick_speed,
            settings.invert_mouse,
            settings.invert_stick,
            {settings.dead_zone, settings.move_curve},
            {settings.dead_zone, settings.look_curve}};
}

Volumes volumes_of(const Settings& settings) {
    return {static_cast<float>(settings.master_volume), static_cast<float>(settings.music_volume),
            static_cast<float>(settings.effects_volume), static_cast<float>(settings.voice_volume)};
}

ViewSettings view_of(const Settings& settings) {
    return {settings.quality, static_cast<float>(settings.render_scale)};
}

std::optional<Look> look_of(const Settings& settings) {
    if (settings.look == LookChoice::level) return std::nullopt;
    return settings.look == LookChoice::ps1 ? Look::ps1 : Look::modern;
}

Settings read_settings(const Path& file, Problems& problems) {
    Settings settings;
    if (std::error_code ignored; !std::filesystem::exists(file, ignored)) return settings;
    const Result<std::string> text = read_text(file);
    if (const Status usable = text ? check_version(*text, file) : text.problem(); !usable) {
        problems.warn(usable.problem());
        return settings;
    }
    LineReader lines(*text);
    while (const std::optional<Line> line = lines.next()) {
        if (const Status read = read_line(*line, settings); !read)
            problems.warn({file, line->number, read.problem().message});
    }
    return settings;
}

Status write_settings(const Path& file, const Settings& settings) {
    if (const Result<std::string> old = read_file(file)) {
        if (Status usable = check_version(*old, file); !usable) return usable;
    }
    std::string text = fmt::format("version {}\n", format_version);
    for (const Field& field : Settings::fields()) {
        const Value value = get_field(field, &settings);
        const bool* truth = value.as<bool>();
        text += fmt::format("{} {}\n", field.name, truth == nullptr ? to_text(value) : (*truth ? "on" : "off"));
    }
    for (const auto& [name, buttons] : settings.buttons) {
        if (buttons.empty()) text += fmt::format("bind {}\n", name);
        for (const Button button : buttons) text += fmt::format("bind {} {}\n", name, button_name(button));
    }
    std::error_code ignored;
    std::filesystem::create_directories(file.parent_path(), ignored);
    return write_file(file, text);
}

}  // namespace firsthand
