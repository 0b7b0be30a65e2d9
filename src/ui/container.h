#pragma once

#include <litehtml/litehtml.h>

#include "ui/fonts.h"
#include "ui/images.h"

namespace firsthand {

[[nodiscard]] inline Rect rect_of(const litehtml::position& box) {
    return {{box.x, box.y}, {box.right(), box.bottom()}};
}

// What litehtml cannot tell the container about the element that it is working on.
struct Brush {
    Pen pen;
    float letter_spacing = 0;
    std::vector<Shadow> text_shadows;
    bool pixelated = false;
};

// litehtml's way to fonts, images and the canvas. The lines that do nothing are a browser's concerns.
class Container final : public litehtml::document_container {
public:
    Container(std::vector<FontFile> own_fonts, Path page, const Viewport& viewport, Fonts& fonts, Images& images)
        : own_fonts_(std::move(own_fonts)),
          page_(std::move(page)),
          viewport_(viewport),
          fonts_(fonts),
          images_(images) {}

    [[nodiscard]] const Viewport& viewport() const { return viewport_; }

    Canvas canvas;
    Brush brush;

private:
    using Handle = litehtml::uint_ptr;

    struct Font {
        Fonts::Font& font;
        FontMetrics metrics;
        unsigned decoration;
    };

    Handle create_font(const char* families, int size, int weight, litehtml::font_style style, unsigned decoration,
                       litehtml::font_metrics* metrics) override;
    void delete_font(Handle) override {}
    int text_width(const char* text, Handle font) override;
    void draw_text(Handle, const char* text, Handle font, litehtml::web_color color,
                   const litehtml::position& box) override;
    void transform_text(std::string& text, litehtml::text_transform transform) override;
    [[nodiscard]] int pt_to_px(int points) const override { return points; }
    [[nodiscard]] int get_default_font_size() const override;
    [[nodiscard]] const char* get_default_font_name() const override { return "Inter"; }

    void get_image_size(const char* name, const char* named_in, litehtml::size& size) override;
    void draw_background(Handle, const litehtml::background_paint& background) override;
    void draw_borders(Handle, const litehtml::borders& borders, const litehtml::position& place, bool) override;
    void draw_list_marker(Handle, const litehtml::list_marker& marker) override;
    void get_client_rect(litehtml::position& client) const override {
        client = {0, 0, viewport_.size.x, viewport_.size.y};
    }

    void load_image(const char*, const char*, bool) override {}
    void set_caption(const char*) override {}
    void set_base_url(const char*) override {}
    void link(const litehtml::document::ptr&, const litehtml::element::ptr&) override {}
    void on_anchor_click(const char*, const litehtml::element::ptr&) override {}
    void set_cursor(const char*) override {}
    void import_css(std::string&, const std::string&, std::string&) override {}
    void set_clip(const litehtml::position&, const litehtml::border_radiuses&, bool, bool) override {}
    void del_clip() override {}
    void get_media_features(litehtml::media_features&) const override {}
    void get_language(std::string&, std::string&) const override {}
    litehtml::element::ptr create_element(const char*, const litehtml::string_map&,
                                          const litehtml::document::ptr&) override {
        return nullptr;
    }

    void draw_glyphs(const Font& font, const char* text, vec2 baseline, Rgba8 color, float blur);
    const Images::Entry& image(const char* name, const char* named_in);

    std::vector<FontFile> own_fonts_;
    Path page_;
    Viewport viewport_;
    Fonts& fonts_;
    Images& images_;
    std::vector<Font> handles_;
};

}  // namespace firsthand
