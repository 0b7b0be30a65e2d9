#pragma once

#include "app/settings.h"

namespace firsthand {

// The player's settings and bindings while a game runs. The command line wins until a setting is changed in a menu,
// and is never stored.
class Preferences {
public:
    // Warnings about the stored file and the game's bindings go to `problems`.
    Preferences(const Game& game, const Options& options, Problems& problems);

    [[nodiscard]] const Settings& settings() const { return active_; }
    [[nodiscard]] Bindings bindings() const { return bindings_of(active_, defaults_); }
    [[nodiscard]] std::uint64_t revision() const { return revision_; }  // Changes whenever either of those does.

    Status set(const Field& field, const Value& value);
    void bind(std::string_view name, Button button);
    void reset();

    // For when game.toml has changed.
    void take_defaults(const Game& game, Problems& problems);

    // Does nothing if nothing has changed.
    Status store();

private:
    void note_change();

    Path file_;
    Settings stored_;
    Settings active_;
    Bindings defaults_;
    std::uint64_t revision_ = 0;
    bool is_unsaved_ = false;
};

}  // namespace firsthand
