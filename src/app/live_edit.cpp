#include "app/live_edit.h"

#include <set>

namespace firsthand {

LiveEdit::LiveEdit(Simulation& simulation) : simulation_(simulation) {
    for (const Path& folder : {simulation.game().resolver.game_folder(), kit_folder(), program_folder() / "shaders"}) {
        if (!folder.empty()) watch_.add(real_path(folder), true);
    }
    watch_level();
}

// A loose level may lie in a home folder, so only the folders that it uses are watched, and not those below them.
void LiveEdit::watch_level() {
    edition_ = simulation_.edition();
    std::set<Path> folders{simulation_.level().file.parent_path()};
    folders.insert(*folders.begin() / "prefabs");
    for (const Path& source : simulation_.level().content->sources()) folders.insert(source.parent_path());
    for (const Path& folder : folders) watch_.add(real_path(folder), false);
}

LiveEdit::Saved LiveEdit::poll() {
    Saved saved{watch_.poll()};
    saved.state_changed = !saved.files.empty() && simulation_.reload(saved.files);
    if (edition_ != simulation_.edition()) watch_level();
    return saved;
}

}  // namespace firsthand
