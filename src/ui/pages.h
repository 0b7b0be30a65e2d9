#pragma once

#include "ui/live_page.h"

namespace firsthand {

inline constexpr std::array<std::string_view, 9> stock_pages{"hud",   "marker",  "title",  "pause", "settings",
                                                             "saves", "loading", "ending", "errors"};

// Every page that has been asked for, kept up to date with its files.
class Pages {
public:
    explicit Pages(PageHome home) : home_(std::move(home)) {}
    Pages(const Pages&) = delete;
    Pages& operator=(const Pages&) = delete;

    // One of stock_pages: the game's own ui/NAME.html, or else the kit's. The kit's also stands in for a broken one.
    LivePage& stock(std::string_view name) { return open(std::string(name), true).page; }

    LivePage& file(const Path& path) { return open(path.string(), false).page; }

    // Reads again each page whose files have changed. One that is now broken stays as it was.
    void reload_changed();

    // For when game.toml has changed.
    void configure(PageHome home);

    // The errors of the pages as they are now on disk.
    [[nodiscard]] std::vector<Problem> errors() const;

    // What has been found since the last call.
    [[nodiscard]] Problems take_news();

private:
    struct Entry {
        Entry(Fonts& fonts, Images& images, bool stock) : page(fonts, images), is_stock(stock) {}

        LivePage page;
        bool is_stock;
        FileWatch watch;
        std::vector<Problem> errors;
    };

    Entry& open(const std::string& name, bool is_stock);
    bool read(const std::string& name, Entry& entry, bool kit_only);
    Path own_file(const Path& chosen, const std::string& name, FileWatch& watch) const;

    PageHome home_;
    Problems news_;
    Fonts fonts_;
    Images images_{home_, news_};
    std::map<std::string, Entry> entries_;
    bool font_fault_told_ = false;
};

// Reads each page and stylesheet in a game's folder, for `check`.
void check_pages(const PageHome& home, Problems& problems);

}  // namespace firsthand
