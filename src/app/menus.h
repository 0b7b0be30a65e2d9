#pragma once

#include "app/preferences.h"
#include "app/screen.h"

namespace firsthand {

// Carries out what the player chooses on pages. It sees no window and no GL.
class Menus {
public:
    struct Parts {
        Simulation& simulation;
        Session& session;
        Screen& screen;
        Preferences& preferences;
        std::function<void(std::string_view cause)> on_jump;  // Called before a load or a new game replaces the state.
    };

    explicit Menus(Parts parts);
    Menus(const Menus&) = delete;
    Menus& operator=(const Menus&) = delete;

    void open_title();
    void toggle_pause();
    void handle(const MenuEvent& event);

    // The button that was pressed while is_listening.
    void catch_button(Button button);

    // Keeps a game that is being left in the middle, so that Continue goes back to it.
    void leave();

    void save(std::string_view slot);
    void load(const Path& file);

    // Shows a line for a few seconds.
    void notify(std::string_view text);
    void pass_time(double seconds);

    [[nodiscard]] bool is_listening() const { return listening_.has_value(); }
    [[nodiscard]] bool at_title() const { return parts_.screen.menus().stands_on("title"); }  // Then no tick runs.
    [[nodiscard]] bool wants_quit() const { return wants_quit_; }

private:
    void after_tick();
    void choose(const PageEvent& choice);
    bool choose_game(const UiInput& choice);
    bool choose_setting(const PageEvent& choice);
    void choose_save(const std::string& slot);
    void listen(std::optional<std::pair<std::string, Device>> binding);
    void new_game();
    void resume();
    void refresh_saves();
    void complain(const Problem& problem);

    Parts parts_;
    std::optional<std::pair<std::string, Device>> listening_;
    std::string armed_slot_;  // Saving over it has been asked for once.
    double notice_seconds_ = 0;
    bool is_fresh_ = true;  // The game is still as it was loaded.
    bool has_title_ = false;
    bool wants_quit_ = false;
};

}  // namespace firsthand
