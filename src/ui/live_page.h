#pragma once

#include "ui/document.h"
#include "ui/expansion.h"
#include "ui/menu_event.h"

namespace firsthand {

// What a control sends.
struct PageEvent {
    std::string id;
    Value value;

    bool operator==(const PageEvent&) const = default;
};

// What a page is shown with.
struct PageData {
    const Value& game;
    const Value& engine;
    std::uint64_t revision = 0;  // It must change whenever either table does.
    ivec2 size{1280, 720};
    bool interactive = false;
};

// One page on screen. While its data stand still it does no work, and when they change it is laid out again only if
// that changes its HTML.
class LivePage {
public:
    LivePage(Fonts& fonts, Images& images) : fonts_(fonts), images_(images) {}

    void set_source(PageSource source);

    // For when an image has changed.
    void invalidate() { document_.reset(); }

    void update(const PageData& data);

    // Acts on the page as it was last updated.
    std::optional<PageEvent> handle(const MenuEvent& event);

    // As when it is first opened: scrolled to the top, with the focus on its autofocus control.
    void rewind();

    [[nodiscard]] const std::shared_ptr<const OverlayList>& list() const { return painting_.list; }
    [[nodiscard]] const std::string& html() const { return expansion_.html; }
    [[nodiscard]] const Control* focused() const;
    [[nodiscard]] std::optional<Rect> box_of(std::string_view id) const;
    [[nodiscard]] std::size_t layouts() const { return layouts_; }

private:
    void expand(const PageData& data);
    void scroll_by(float pixels);
    void focus_on(std::optional<std::size_t> control);
    void reveal_focus();
    std::optional<PageEvent> send(std::optional<Value> value) const;
    std::optional<PageEvent> step(vec2 direction);
    std::optional<PageEvent> use_mouse(const MenuEvent& event);

    Fonts& fonts_;
    Images& images_;
    std::optional<PageSource> source_;
    std::optional<Document> document_;
    Viewport viewport_;
    std::optional<std::pair<std::uint64_t, bool>> shown_;  // The revision, and whether it was interactive.
    Expansion expansion_;
    Painting painting_;
    std::optional<std::size_t> focus_;
    bool is_held_ = false;  // The mouse went down on the focused control.
    float scroll_ = 0;
    std::size_t layouts_ = 0;
};

}  // namespace firsthand
