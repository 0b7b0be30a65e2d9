#include "app/menus.h"

#include <fmt/chrono.h>

#include <algorithm>

#include "core/log.h"
#include "gameplay/save_folder.h"

namespace firsthand {
namespace {

Value describe_save(const SaveInfo& save) {
    const std::string when = fmt::format("{:%Y-%m-%d %H:%M}", fmt::localtime(static_cast<std::time_t>(save.written)));
    return Value::table({{"slot", save.slot},
                         {"level", Path(save.level).stem().string()},
                         {"seconds", save.seconds},
                         {"written", when},
                         {"problem", save.problem ? Value(save.problem->message) : Value()}});
}

// The newest that can be loaded.
std::optional<Path> latest_save(const std::vector<SaveInfo>& saves) {
    const auto found = std::ranges::find_if(saves, [](const SaveInfo& save) { return !save.problem; });
    return found == saves.end() ? std::nullopt : std::optional(found->file);
}

std::string free_slot(const std::vector<SaveInfo>& saves) {
    int number = 1;
    while (std::ranges::count(saves, std::to_string(number), &SaveInfo::slot) > 0) ++number;
    return std::to_string(number);
}

}  // namespace

Menus::Menus(Parts parts) : parts_(std::move(parts)) {
    parts_.session.after_tick([this] { after_tick(); });
}

void Menus::after_tick() {
    is_fresh_ = false;
    if (parts_.simulation.happened("autosave")) save("auto");
    if (!parts_.session.is_sending()) parts_.screen.menus().follow(parts_.simulation);
}

void Menus::open_title() {
    has_title_ = true;
    leave();
    parts_.screen.menus().open("title");
    refresh_saves();
}

void Menus::toggle_pause() {
    MenuStack& stack = parts_.screen.menus();
    if (stack.stands_on("pause")) return resume();
    if (stack.is_open()) return;
    stack.open("pause");
    parts_.session.send({"pause"});
}

void Menus::resume() {
    if (parts_.simulation.paused() || parts_.session.is_sending()) parts_.session.send({"resume"});
    parts_.screen.menus().close();
}

void Menus::handle(const MenuEvent& event) {
    LivePage* page = parts_.screen.interactive();
    const std::optional<PageEvent> choice = page == nullptr ? std::nullopt : page->handle(event);
    if (!choice) return;
    if (parts_.screen.menus().is_open()) return choose(*choice);
    parts_.session.send({event.kind == MenuEvent::Kind::back ? "close" : choice->id, to_text(choice->value)});
}

// What the engine does not know is for the game's scripts, so a game's own menus can have more on them.
void Menus::choose(const PageEvent& choice) {
    const UiInput input{choice.id, to_text(choice.value)};
    if (input.id == "save") return choose_save(input.value);
    armed_slot_.clear();
    if (parts_.screen.menus().navigate(input)) return refresh_saves();
    if (!choose_game(input) && !choose_setting(choice)) parts_.session.send(input);
}

bool Menus::choose_game(const UiInput& choice) {
    const Game& game = parts_.simulation.game();
    if (choice.id == "back") {
        if (parts_.screen.menus().stands_on("pause")) resume();
    } else if (choice.id == "resume") {
        resume();
    } else if (choice.id == "new_game") {
        new_game();
    } else if (choice.id == "continue") {
        if (const std::optional<Path> file = latest_save(list_saves(game))) load(*file);
    } else if (choice.id == "load") {
        load(save_path(game, choice.value));
    } else if (choice.id == "title") {
        open_title();
    } else if (choice.id == "quit") {
        wants_quit_ = true;
    } else {
        return false;
    }
    return true;
}

bool Menus::choose_setting(const PageEvent& choice) {
    if (choice.id == "bind_key" || choice.id == "bind_pad") {
        listen(std::pair(to_text(choice.value), choice.id == "bind_key" ? Device::keyboard : Device::gamepad));
    } else if (choice.id == "defaults") {
        parts_.preferences.reset();
    } else if (const Field* field = find_field(Settings::fields(), choice.id)) {
        if (const Status set = parts_.preferences.set(*field, choice.value); !set) complain(set.problem());
    } else {
        return false;
    }
    return true;
}

void Menus::choose_save(const std::string& slot) {
    const std::vector<SaveInfo> saves = list_saves(parts_.simulation.game());
    const bool must_ask = std::ranges::count(saves, slot, &SaveInfo::slot) > 0 && armed_slot_ != slot;
    armed_slot_ = must_ask ? slot : "";
    if (!must_ask) save(slot.empty() ? free_slot(saves) : slot);
    refresh_saves();
}

void Menus::listen(std::optional<std::pair<std::string, Device>> binding) {
    listening_ = std::move(binding);
    const bool is_pad = listening_ && listening_->second == Device::gamepad;
    parts_.screen.set("listening", listening_ ? Value::table({{"name", listening_->first}, {"pad", is_pad}}) : Value());
}

// A reserved button, or one on the other device, gives up.
void Menus::catch_button(Button button) {
    if (listening_ && button.device() == listening_->second && !is_reserved(button))
        parts_.preferences.bind(listening_->first, button);
    listen(std::nullopt);
}

void Menus::new_game() {
    if (!is_fresh_) {
        parts_.on_jump("a new game");
        if (const Status restarted = parts_.simulation.restart(); !restarted) return complain(restarted.problem());
        parts_.session.cut();
    }
    resume();
}

void Menus::save(std::string_view slot) {
    if (at_title()) return;
    const Status saved = parts_.simulation.save(save_path(parts_.simulation.game(), slot));
    saved ? notify("Saved") : complain(saved.problem());
}

void Menus::leave() {
    const Simulation& simulation = parts_.simulation;
    const bool has_progress =
        !simulation.game().settings.empty() && !is_fresh_ && !simulation.won() && !simulation.player().dead();
    if (has_progress && has_title_) save("left");
}

void Menus::load(const Path& file) {
    if (std::error_code ignored; !std::filesystem::exists(file, ignored)) return notify("There is no such save yet");
    parts_.on_jump("a load");
    if (const Status loaded = parts_.simulation.load(file); !loaded) return complain(loaded.problem());
    is_fresh_ = false;
    parts_.session.cut();
    resume();
}

void Menus::refresh_saves() {
    const std::vector<SaveInfo> saves = list_saves(parts_.simulation.game());
    Value list = Value::table();
    for (const SaveInfo& save : saves) list.append(describe_save(save));
    parts_.screen.set("saves", std::move(list));
    parts_.screen.set("can_continue", latest_save(saves).has_value());
    parts_.screen.set("armed_slot", armed_slot_);
}

void Menus::notify(std::string_view text) {
    notice_seconds_ = 2 + static_cast<double>(text.size()) / 15;
    parts_.screen.set("notice", text);
}

void Menus::pass_time(double seconds) {
    notice_seconds_ -= std::min(seconds, 0.1);
    if (notice_seconds_ <= 0) parts_.screen.set("notice", {});
}

void Menus::complain(const Problem& problem) {
    log(describe(problem, "error"));
    notify(describe({Path(problem.file).filename(), problem.line, problem.message}));
}

}  // namespace firsthand
