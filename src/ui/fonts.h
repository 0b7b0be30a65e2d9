#pragma once

#include <map>
#include <optional>

#include "core/function_ref.h"
#include "ui/font_files.h"
#include "ui/glyph_sheet.h"

namespace firsthand {

struct FontMetrics {
    int ascent = 0;
    int descent = 0;
    int x_height = 0;
};

struct TextStyle {
    float spacing = 0;  // Pixels added after each character.
    float zoom = 1;     // How much larger it will be shown, so that it can be rasterized at that size.
    int blur = 0;       // Pixels.
};

struct PlacedGlyph {
    Rect box;  // From the start of the baseline.
    Rect uv;
    std::shared_ptr<const OverlayTexture> sheet;
};

// The only FreeType calls. Nothing is opened before it is needed.
class Fonts {
public:
    struct Font;

    Fonts();
    Fonts(const Fonts&) = delete;
    Fonts& operator=(const Fonts&) = delete;
    ~Fonts();

    // It lasts as long as this object does. `size` is in pixels.
    [[nodiscard]] Font& font(const FontStyle& style, int size, std::span<const FontFile> own);

    [[nodiscard]] FontMetrics metrics(Font& font);
    [[nodiscard]] float width(Font& font, std::string_view text, float spacing);
    void place(Font& font, std::string_view text, const TextStyle& style, FunctionRef<void(const PlacedGlyph&)> visit);

    // Whether a game's own file is a font. A file that has changed is read again.
    Status check(const Path& file);

    // Set once text has been wanted with no font installed.
    [[nodiscard]] const std::optional<Problem>& problem() const { return problem_; }

private:
    struct Library;
    struct Face;
    struct Letter;

    Face& face(const Path& file);
    const Letter& letter(Font& font, char32_t character);
    const PlacedGlyph& glyph(const Letter& letter, int size, int blur);
    float walk(Font& font, std::string_view text, float spacing, FunctionRef<void(const Letter&, float)> visit);

    std::unique_ptr<Library> library_;
    std::vector<std::unique_ptr<Face>> faces_;
    std::map<std::string, std::unique_ptr<Font>> fonts_;
    std::optional<GlyphSheet> sheet_;
    std::map<std::tuple<const Face*, unsigned, int, int>, PlacedGlyph> glyphs_;  // Those on the present sheet.
    std::optional<Problem> problem_;
};

}  // namespace firsthand
