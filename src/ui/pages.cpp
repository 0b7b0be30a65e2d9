#include "ui/pages.h"

#include <algorithm>

namespace firsthand {
namespace {

Path kit_file(const std::string& name) {
    return kit_folder() / "ui" / name;
}

void add_all(const Problems& from, Problems& to) {
    for (const Problem& error : from.errors) to.error(error);
    for (const Problem& warning : from.warnings) to.warn(warning);
}

}  // namespace

Pages::Entry& Pages::open(const std::string& name, bool is_stock) {
    const auto [place, is_new] = entries_.try_emplace(name, fonts_, images_, is_stock);
    Entry& entry = place->second;
    if (is_new && !read(name, entry, false) && is_stock) read(name, entry, true);
    return entry;
}

Path Pages::own_file(const Path& chosen, const std::string& name, FileWatch& watch) const {
    const Path& folder = home_.resolver.game_folder();
    if (!chosen.empty() || folder.empty()) return chosen;
    watch.add(folder / "ui" / name);
    return home_.resolver.find_for_scene("ui/" + name, folder / "game.toml").path;
}

bool Pages::read(const std::string& name, Entry& entry, bool kit_only) {
    Problems problems;
    PageFiles files{home_, problems, entry.watch};
    std::vector<Path> stylesheets{kit_file("style.css")};
    Path file = entry.is_stock ? kit_file(name + ".html") : Path(name);
    if (!kit_only) {
        entry.watch = {};
        if (Path own = own_file(home_.style, "style.css", entry.watch); !own.empty()) stylesheets.push_back(own);
        const Path own = entry.is_stock ? own_file(name == "hud" ? home_.hud : "", name + ".html", entry.watch) : "";
        if (!own.empty()) file = own;
    }
    std::optional<PageSource> source = read_page(file, stylesheets, files);
    images_.preload(files.images);
    for (const FontFile& font : source ? source->styles.fonts : std::vector<FontFile>()) {
        if (const Status usable = fonts_.check(font.file); !usable) problems.error(usable.problem());
    }
    if (!kit_only) entry.errors = problems.errors;
    add_all(problems, news_);
    if (source) entry.page.set_source(std::move(*source));
    return source.has_value();
}

void Pages::reload_changed() {
    const bool images_changed = images_.reload_changed();
    for (auto& [name, entry] : entries_) {
        if (images_changed) entry.page.invalidate();
        if (entry.watch.changed()) read(name, entry, false);
    }
}

void Pages::configure(PageHome home) {
    if (home.hud == home_.hud && home.style == home_.style) return;
    home_ = std::move(home);
    for (auto& [name, entry] : entries_) read(name, entry, false);
}

std::vector<Problem> Pages::errors() const {
    Problems all;
    for (const auto& [name, entry] : entries_) add_all({entry.errors}, all);
    images_.add_errors(all);
    return all.errors;
}

Problems Pages::take_news() {
    if (fonts_.problem() && !std::exchange(font_fault_told_, true)) news_.warn(*fonts_.problem());
    return std::exchange(news_, {});
}

void check_pages(const PageHome& home, Problems& problems) {
    namespace fs = std::filesystem;
    const Path& folder = home.resolver.game_folder();
    if (folder.empty()) return;
    std::vector<Path> files;
    std::error_code error;
    for (fs::recursive_directory_iterator each(folder, error), end; !error && each != end; each.increment(error)) {
        if (each->path().filename().string().starts_with('.')) each.disable_recursion_pending();
        if (extension_of(each->path()) == ".html") files.push_back(each->path());
    }
    std::ranges::sort(files);
    Pages pages(home);
    pages.stock("hud");
    for (const Path& file : files) {
        if (home.resolver.find_for_scene(file.filename().string(), file)) pages.file(file);
    }
    add_all(pages.take_news(), problems);
}

}  // namespace firsthand
