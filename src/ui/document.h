#pragma once

#include "ui/fonts.h"
#include "ui/images.h"
#include "ui/styles.h"

namespace firsthand {

// Elements with these attributes hold a control's number, and get a Hotspot.
inline constexpr const char* control_attribute = "data-control";
inline constexpr const char* label_attribute = "data-label";

// Where a control, or its label, was painted.
struct Hotspot {
    std::size_t control = 0;
    bool is_label = false;
    Rect box;
    Rect clip;
};

struct Painting {
    std::shared_ptr<const OverlayList> list;
    std::vector<Hotspot> hotspots;  // The topmost last.
    float most_scroll = 0;          // Pixels.
};

// Lays out plain HTML, with no bindings left in it, on litehtml.
class Document {
public:
    // `page` is where names in the HTML are looked up from.
    Document(const Styles& styles, const Path& page, const Viewport& viewport, Fonts& fonts, Images& images);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;
    ~Document();

    void lay_out(const std::string& html);

    // `scroll` moves the contents of every box that scrolls, as far as each will go.
    [[nodiscard]] Painting paint(float scroll);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace firsthand
