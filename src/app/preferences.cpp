#include "app/preferences.h"

namespace firsthand {

Preferences::Preferences(const Game& game, const Options& options, Problems& problems)
    : file_(data_folder(game) / "settings.txt"),
      stored_(read_settings(file_, problems)),
      active_(with_options(stored_, options)),
      defaults_(default_bindings(game, problems)) {}

Status Preferences::set(const Field& field, const Value& value) {
    if (Status put = put_field(field, &active_, value); !put) return put;
    note_change();
    return put_field(field, &stored_, value);
}

void Preferences::bind(std::string_view name, Button button) {
    Bindings changed = bindings();
    rebind(changed, name, button);
    active_.buttons.clear();
    for (std::size_t i = 0; i < changed.size(); ++i) {
        if (changed[i].buttons != defaults_[i].buttons) active_.buttons[changed[i].name] = changed[i].buttons;
    }
    stored_.buttons = active_.buttons;
    note_change();
}

void Preferences::reset() {
    stored_ = active_ = {};
    note_change();
}

void Preferences::take_defaults(const Game& game, Problems& problems) {
    defaults_ = default_bindings(game, problems);
    ++revision_;
}

Status Preferences::store() {
    return std::exchange(is_unsaved_, false) ? write_settings(file_, stored_) : Done{};
}

void Preferences::note_change() {
    ++revision_;
    is_unsaved_ = true;
}

}  // namespace firsthand
