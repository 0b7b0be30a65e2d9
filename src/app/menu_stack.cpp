#include "app/menu_stack.h"

namespace firsthand {

bool MenuStack::navigate(const UiInput& choice) {
    if (!is_open()) return false;
    if (choice.id == "back" && pages_.size() > 1) {
        pages_.pop_back();
        return true;
    }
    if (choice.id != "settings" && choice.id != "saves") return false;
    if (pages_.back() != choice.id) pages_.push_back(choice.id);
    view_ = choice.value;
    return true;
}

void MenuStack::follow(const Simulation& simulation) {
    if (std::exchange(was_won_, simulation.won()) != simulation.won() && simulation.won()) open("ending");
    if (simulation.paused() && !is_open()) open("pause");
    if (!simulation.paused() && stands_on("pause")) close();
}

}  // namespace firsthand
