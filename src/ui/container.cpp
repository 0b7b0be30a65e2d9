#include "ui/container.h"

#include "ui/unicode.h"

namespace firsthand {
namespace {

using enum OverlayBatch::Sampling;

Rgba8 bytes_of_color(const litehtml::web_color& color) {
    return {color.red, color.green, color.blue, color.alpha};
}

vec4 radii_of(const litehtml::border_radiuses& radii) {
    return {radii.top_left_x, radii.top_right_x, radii.bottom_right_x, radii.bottom_left_x};
}

// The part of the box that an image covers, given where its first copy is.
Rect covered_part(const litehtml::background_paint& background, const Rect& tile) {
    Rect part = rect_of(background.clip_box);
    const bool repeats = background.repeat == litehtml::background_repeat_repeat;
    for (const auto& [axis, only] :
         {std::pair(0, litehtml::background_repeat_repeat_x), {1, litehtml::background_repeat_repeat_y}}) {
        if (repeats || background.repeat == only) continue;
        part.low[axis] = std::max(part.low[axis], tile.low[axis]);
        part.high[axis] = std::min(part.high[axis], tile.high[axis]);
    }
    return part;
}

}  // namespace

Container::Handle Container::create_font(const char* families, int size, int weight, litehtml::font_style style,
                                         unsigned decoration, litehtml::font_metrics* metrics) {
    Fonts::Font& font = fonts_.font({families, weight, style == litehtml::fontStyleItalic}, size, own_fonts_);
    const FontMetrics measured = fonts_.metrics(font);
    metrics->ascent = measured.ascent;
    metrics->descent = measured.descent;
    metrics->height = measured.ascent + measured.descent;
    metrics->x_height = measured.x_height;
    metrics->draw_spaces = decoration != 0;
    const auto is_same = [&](const Font& known) { return &known.font == &font && known.decoration == decoration; };
    const Handle handle = std::ranges::find_if(handles_, is_same) - handles_.begin();
    if (handle == handles_.size()) handles_.push_back({font, measured, decoration});
    return handle;
}

int Container::text_width(const char* text, Handle font) {
    return static_cast<int>(
        std::clamp(fonts_.width(handles_[font].font, text, brush.letter_spacing) + 0.5f, 0.0f, 1e6f));
}

void Container::draw_text(Handle, const char* text, Handle handle, litehtml::web_color color,
                          const litehtml::position& box) {
    const Font& font = handles_[handle];
    const vec2 baseline(box.x, box.y + font.metrics.ascent);
    for (const Shadow& shadow : brush.text_shadows)
        draw_glyphs(font, text, baseline + shadow.offset, shadow.color, shadow.blur);
    draw_glyphs(font, text, baseline, bytes_of_color(color), 0);
    if (font.decoration == 0) return;
    const int thickness = std::max(font.metrics.ascent / 14, 1);
    const bool is_under = (font.decoration & litehtml::font_decoration_underline) != 0;
    const vec2 start = baseline + vec2(0, is_under ? thickness : -font.metrics.x_height / 2);
    canvas.fill(brush.pen, {{start, start + vec2(box.width, thickness)}}, {bytes_of_color(color)});
}

void Container::draw_glyphs(const Font& font, const char* text, vec2 baseline, Rgba8 color, float blur) {
    const TextStyle style{brush.letter_spacing, brush.pen.zoom(), static_cast<int>(blur)};
    fonts_.place(font.font, text, style, [&](const PlacedGlyph& glyph) {
        const Rect box = glyph.box.moved(baseline);
        canvas.stamp(brush.pen, box, {color, glyph.sheet, mapping(box, glyph.uv)});
    });
}

void Container::transform_text(std::string& text, litehtml::text_transform transform) {
    std::string changed;
    for (std::string_view rest = text; !rest.empty();) {
        char32_t character = take_character(rest);
        if (transform == litehtml::text_transform_lowercase) {
            character = to_lower(character);
        } else if (transform == litehtml::text_transform_uppercase || changed.empty()) {
            character = to_upper(character);
        }
        append_character(changed, character);
    }
    text = changed;
}

int Container::get_default_font_size() const {
    return std::max(static_cast<int>(std::lround(16 * viewport_.scale())), 1);
}

const Images::Entry& Container::image(const char* name, const char* named_in) {
    return images_.get(name, named_in == nullptr || *named_in == '\0' ? page_ : Path(named_in));
}

void Container::get_image_size(const char* name, const char* named_in, litehtml::size& size) {
    if (*name == '\0') return;
    const Images::Entry& entry = image(name, named_in);
    if (entry.gradient) return;
    const ivec2 scaled = glm::max(glm::round(vec2(entry.texture->size) * viewport_.scale()), 1.0f);
    size.width = scaled.x;
    size.height = scaled.y;
}

void Container::draw_background(Handle, const litehtml::background_paint& background) {
    const RoundedBox shape{rect_of(background.clip_box), radii_of(background.border_radius)};
    canvas.fill(brush.pen, shape, {bytes_of_color(background.color)});
    if (background.image.empty()) return;
    const Images::Entry& entry = image(background.image.c_str(), background.baseurl.c_str());
    if (entry.gradient) {
        canvas.fill(brush.pen, shape, {Rgba8(255), entry.texture, gradient_mapping(*entry.gradient, shape.box)});
        return;
    }
    const vec2 corner(background.position_x, background.position_y);
    const Rect tile{corner, corner + vec2(background.image_size.width, background.image_size.height)};
    if (tile.empty()) return;
    const Rect part = covered_part(background, tile);
    const bool repeats = part.within(tile).size() != part.size();
    const auto sampling = brush.pixelated ? pixelated : (repeats ? repeated : smooth);
    canvas.fill_part(brush.pen, shape, part, {Rgba8(255), entry.texture, mapping(tile, {vec2(0), vec2(1)}), sampling});
}

// Four strips, so that the inside is not blended. The top and bottom ones take the corners.
void Container::draw_borders(Handle, const litehtml::borders& borders, const litehtml::position& place, bool) {
    const Rect box = rect_of(place);
    const Rect outer = box.grown(1);
    const vec4 radii = glm::min(radii_of(borders.radius), std::min(box.size().x, box.size().y) / 2);
    const auto width = [](const litehtml::border& side) { return static_cast<float>(side.width); };
    const auto reach = [&](const litehtml::border& side, float radius) {
        return side.width > 0 ? std::ceil(std::max(width(side), radius)) : 0;
    };
    const float top = std::min(box.low.y + reach(borders.top, std::max(radii.x, radii.y)), box.high.y);
    const float bottom = std::max(box.high.y - reach(borders.bottom, std::max(radii.z, radii.w)), top);
    const auto strip = [&](const litehtml::border& side, const Rect& part) {
        if (side.width <= 0 || side.style <= litehtml::border_style_hidden) return;
        canvas.fill_part(brush.pen, {box, radii, width(side)}, part, {bytes_of_color(side.color)});
    };
    strip(borders.top, {outer.low, {outer.high.x, top}});
    strip(borders.bottom, {{outer.low.x, bottom}, outer.high});
    strip(borders.left, {{outer.low.x, top}, {box.low.x + width(borders.left), bottom}});
    strip(borders.right, {{box.high.x - width(borders.right), top}, {outer.high.x, bottom}});
}

void Container::draw_list_marker(Handle, const litehtml::list_marker& marker) {
    RoundedBox shape{rect_of(marker.pos), vec4(marker.marker_type == litehtml::list_style_type_square ? 0 : 1000)};
    if (marker.marker_type == litehtml::list_style_type_circle) shape.ring = viewport_.scale();
    canvas.fill(brush.pen, shape, {bytes_of_color(marker.color)});
}

}  // namespace firsthand
