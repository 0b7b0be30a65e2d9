#include "world/input_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "core/text.h"

namespace firsthand {
namespace {

constexpr std::array<std::string_view, 8> verb_names{"look", "turn", "move", "press", "release", "tap", "select", "ui"};

template <class Enum, class Names>
Result<Enum> read_name(std::string_view kind, std::string_view word, const Names& names) {
    const auto found = std::ranges::find_if(names, [&](std::string_view name) { return same_keyword(name, word); });
    if (found != names.end()) return static_cast<Enum>(found - names.begin());
    const std::vector<std::string> known(names.begin(), names.end());
    const std::string fault =
        word.empty() ? fmt::format("the {} is missing", kind) : fmt::format("unknown {} {}", kind, quote(word));
    return Problem{.message = fmt::format("{}; {}", fault, suggest(word, known))};
}

// A page's text may hold anything, so a recording writes what would end a word or a line as a backslash and two digits.
std::string escaped(std::string_view text) {
    std::string safe;
    for (const unsigned char c : text)
        safe += c <= ' ' || c == '#' || c == '\\' ? fmt::format("\\{:02x}", c) : std::string(1, static_cast<char>(c));
    return safe;
}

std::string unescaped(std::string_view text) {
    std::string plain;
    for (; !text.empty(); text.remove_prefix(1)) {
        unsigned char code = 0;
        const bool is_escape = text[0] == '\\' && text.size() >= 3 &&
                               std::from_chars(&text[1], &text[1] + 2, code, 16).ptr == &text[1] + 2;
        plain += is_escape ? static_cast<char>(code) : text[0];
        if (is_escape) text.remove_prefix(2);
    }
    return plain;
}

}  // namespace

InputScript::InputScript(std::string_view text, const std::string& file, Problems& problems,
                         const ActionNames& actions) {
    LineReader lines(text);
    while (const std::optional<Line> line = lines.next()) {
        std::string_view rest = line->text;
        if (steps_.empty() && same_keyword(take_word(rest), "seed")) {
            const std::int64_t seed = to_integer(rest).value_or(-1);
            if (seed < 0) problems.error({file, line->number, "seed takes a whole number from 0, not " + quote(rest)});
            seed_ = seed;
            continue;
        }
        const Result<Step> step = read_step(line->text, actions);
        step ? steps_.push_back(*step) : problems.error({file, line->number, step.problem().message});
    }
}

Result<InputScript::Step> InputScript::read_step(std::string_view text, const ActionNames& actions) const {
    const std::string_view number = take_word(text);
    const std::int64_t tick = to_integer(number).value_or(-1);
    if (tick < 0) return Problem{.message = "a line starts with its tick, a whole number from 0, not " + quote(number)};
    if (!steps_.empty() && tick < steps_.back().tick) {
        return Problem{.message = fmt::format("tick {} comes after tick {}, but ticks may not decrease", tick,
                                              steps_.back().tick)};
    }
    const std::string_view word = take_word(text);
    const Result<Verb> verb = read_name<Verb>("verb", word, verb_names);
    if (!verb) return verb.problem();

    Step step{tick, *verb};
    if (*verb <= Verb::move) {
        if (const Status read = read_numbers(word, text, {&step.values.x, 2}); !read) return read.problem();
    } else if (*verb <= Verb::tap) {
        const Result<Action> action = read_name<Action>("action", text, actions);
        if (!action) return action.problem();
        step.action = *action;
    } else if (*verb == Verb::select) {
        const std::int64_t slot = to_integer(text).value_or(0);
        if (slot < 1 || slot > INT32_MAX)
            return Problem{.message = "select takes a slot's number, from 1, not " + quote(text)};
        step.slot = static_cast<int>(slot);
    } else {
        step.ui.id = unescaped(take_word(text));
        step.ui.value = unescaped(text);
        if (step.ui.id.empty()) return Problem{.message = "ui takes an element's id, such as: ui resume"};
    }
    return step;
}

Command InputScript::command_for(std::int64_t tick, const Aim& aim) {
    standing_.aim = aim;
    Actions tapped;
    int slot = 0;
    std::vector<UiInput> ui;
    for (; next_ < steps_.size() && steps_[next_].tick <= tick; ++next_) {
        const Step& step = steps_[next_];
        switch (step.verb) {
            case Verb::look: standing_.aim = turned({}, step.values); break;
            case Verb::turn: standing_.aim = turned(standing_.aim, step.values); break;
            case Verb::move: standing_.move = step.values; break;
            case Verb::select: slot = step.slot; break;
            case Verb::ui: ui.push_back(step.ui); break;
            default:
                standing_.held.set(step.action, step.verb == Verb::press);
                tapped.set(step.action, step.verb == Verb::tap);
        }
    }
    return {standing_.move, standing_.aim, standing_.held | tapped, slot, std::move(ui)};
}

std::string InputRecorder::header(std::uint64_t seed) {
    return "# tick verb arguments\n" + (seed == 0 ? "" : fmt::format("seed {}\n", seed));
}

std::string InputRecorder::footer(std::int64_t ticks, std::uint64_t hash) {
    return fmt::format("# {} ticks, hash {:016x}\n", ticks, hash);
}

std::string InputRecorder::lines_for(std::int64_t tick, const Command& command, const Aim& aim) {
    std::string lines;
    if (command.aim != aim) lines += fmt::format("{} look {} {}\n", tick, command.aim.yaw, command.aim.pitch);
    if (command.move != last_.move) lines += fmt::format("{} move {} {}\n", tick, command.move.x, command.move.y);
    for (std::size_t i = 0; i < actions_.size(); ++i) {
        const bool held = command.held.has(static_cast<Action>(i));
        if (held == last_.held.has(static_cast<Action>(i))) continue;
        lines += fmt::format("{} {} {}\n", tick, held ? "press" : "release", actions_[i]);
    }
    if (command.select != 0) lines += fmt::format("{} select {}\n", tick, command.select);
    for (const auto& [id, value] : command.ui)
        lines += fmt::format("{} ui {}{}{}\n", tick, escaped(id), value.empty() ? "" : " ", escaped(value));
    last_ = command;
    return lines;
}

}  // namespace firsthand
