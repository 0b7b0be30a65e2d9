#pragma once

#include "gameplay/simulation.h"

namespace firsthand {

// Which of the stock menus are open. Moving between them changes nothing in the game, so replays and shots do it too.
class MenuStack {
public:
    [[nodiscard]] std::span<const std::string> pages() const { return pages_; }  // The last is on top.
    [[nodiscard]] bool is_open() const { return !pages_.empty(); }
    [[nodiscard]] bool stands_on(std::string_view page) const { return is_open() && pages_.front() == page; }

    // What the page on top shows: a tab of the settings, or whether the saves are to be written or loaded.
    [[nodiscard]] const std::string& view() const { return view_; }

    void open(std::string page) { pages_ = {std::move(page)}; }
    void close() { pages_.clear(); }

    // Returns false unless the choice is one that leads from a menu to a menu.
    bool navigate(const UiInput& choice);

    // Opens and closes as the game pauses, goes on and is won.
    void follow(const Simulation& simulation);

private:
    std::vector<std::string> pages_;
    std::string view_;
    bool was_won_ = false;
};

}  // namespace firsthand
