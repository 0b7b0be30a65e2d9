#pragma once

#include "app/menu_stack.h"
#include "app/session.h"
#include "app/settings.h"
#include "ui/pages.h"

namespace firsthand {

// Decides which pages show over the picture, and gives them their values. It makes no GL call.
class Screen {
public:
    // What is to be seen in one frame.
    struct Scene {
        const Simulation& simulation;
        Camera camera;
        ivec2 size;
        bool hud = true;  // With the game's other pages that take no input.
        bool menus = true;
        bool errors = true;
        std::vector<Problem> other_errors;
    };

    // It starts with the default settings and bindings.
    explicit Screen(const Game& game);

    // One of the values under `engine`.
    void set(std::string_view name, Value value) { revision_ += engine_.set(name, std::move(value)) ? 1 : 0; }

    void show_settings(const Settings& settings);
    void show_bindings(const Bindings& bindings, Device device);

    // For a run that is steered by an input file: the menus follow its `ui` lines.
    void follow_script(Session& session, const Simulation& simulation);

    // The result lasts until the next call of either.
    const std::vector<OverlayLayer>& update(const Scene& scene);
    const std::vector<OverlayLayer>& loading(ivec2 size, std::string_view what, float fraction);

    // The menu or the modal page on top, as of the last update. Null if there is none.
    [[nodiscard]] LivePage* interactive() const { return interactive_; }

    [[nodiscard]] MenuStack& menus() { return menus_; }
    [[nodiscard]] Pages& pages() { return pages_; }

    // For when files have been saved.
    void reload(const Game& game);

private:
    struct GamePage {
        LivePage* page;
        bool modal;
    };

    void follow_game_pages(const Simulation& simulation);
    void follow_menus();
    void add_marker(const Scene& scene);
    void add_errors(const Scene& scene);
    void add(LivePage& page, const Scene& scene, ivec2 offset = {});

    Pages pages_;
    MenuStack menus_;
    Value engine_ = Value::table();
    std::uint64_t revision_ = 0;
    std::pair<std::uint64_t, std::uint64_t> game_revision_;  // The edition, and the show's revision.
    std::vector<Page> named_pages_;
    std::vector<GamePage> game_pages_;
    std::vector<std::string> open_menus_;
    std::vector<Problem> errors_;
    std::vector<OverlayLayer> layers_;
    LivePage* interactive_ = nullptr;
};

// Adds what is wrong with a game's pages, stylesheets and bindings.
void check_ui(const Game& game, Problems& problems);

}  // namespace firsthand
