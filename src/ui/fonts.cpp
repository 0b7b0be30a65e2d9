#include "ui/fonts.h"

#include <fmt/format.h>
#include <ft2build.h>

#include <algorithm>
#include <unordered_map>

#include "ui/unicode.h"

#include FT_ADVANCES_H
#include FT_FREETYPE_H

namespace firsthand {

struct Fonts::Library {
    std::unique_ptr<FT_LibraryRec_, FT_Error (*)(FT_Library)> handle{nullptr, FT_Done_FreeType};
};

struct Fonts::Face {
    Path file;
    std::uint64_t stamp = 0;
    std::string bytes;
    std::unique_ptr<FT_FaceRec_, FT_Error (*)(FT_Face)> handle{nullptr, FT_Done_Face};  // Null if it is no font.

    [[nodiscard]] float pixels(FT_Long units, int size) const {
        return static_cast<float>(units) * static_cast<float>(size) / static_cast<float>(handle->units_per_EM);
    }
};

struct Fonts::Letter {
    const Face* face = nullptr;
    unsigned index = 0;
    float advance = 0;
};

struct Fonts::Font {
    std::vector<Path> files;
    int size = 0;
    std::unordered_map<char32_t, Letter> letters;
};

namespace {

constexpr int largest_glyph = 360;  // Pixels. Larger text is stretched from this, so that it fits a sheet.

Mask mask_of(const FT_Bitmap& bitmap) {
    if (bitmap.pixel_mode != FT_PIXEL_MODE_GRAY || bitmap.pitch < 0) return {};
    Mask mask{{bitmap.width, bitmap.rows}};
    for (int y = 0; y < mask.size.y; ++y)
        std::copy_n(bitmap.buffer + y * bitmap.pitch, mask.size.x, std::back_inserter(mask.bytes));
    return mask;
}

bool is_invisible(char32_t c) {
    return c < ' ' || c == 0xAD || (c >= 0x200B && c <= 0x200F) || (c >= 0xFE00 && c <= 0xFE0F) || c == 0xFEFF;
}

}  // namespace

Fonts::Fonts() : library_(std::make_unique<Library>()) {}
Fonts::~Fonts() = default;

Fonts::Font& Fonts::font(const FontStyle& style, int size, std::span<const FontFile> own) {
    std::string key = fmt::format("{} {} {} {}", style.families, style.weight, style.italic, size);
    for (const FontFile& file : own)
        key += fmt::format(" {} {} {} {}", file.family, file.weight, file.italic, fmt::ptr(&face(file.file)));
    std::unique_ptr<Font>& font = fonts_[key];
    if (!font) font = std::make_unique<Font>(Font{font_files_for(style, own), std::clamp(size, 1, 4096)});
    if (font->files.empty()) problem_ = {.message = "no font is installed, so text is not drawn; install fonts-inter"};
    return *font;
}

FontMetrics Fonts::metrics(Font& font) {
    for (const Path& file : font.files) {
        const Face& first = face(file);
        if (!first.handle) continue;
        const auto rounded = [&](FT_Long units) {
            return static_cast<int>(std::lround(first.pixels(units, font.size)));
        };
        return {rounded(first.handle->ascender), rounded(-first.handle->descender), font.size * 11 / 20};
    }
    return {font.size, font.size / 4, font.size / 2};
}

float Fonts::width(Font& font, std::string_view text, float spacing) {
    return walk(font, text, spacing, [](const Letter&, float) {});
}

void Fonts::place(Font& font, std::string_view text, const TextStyle& style,
                  FunctionRef<void(const PlacedGlyph&)> visit) {
    const auto wanted = static_cast<float>(font.size);
    const auto size = static_cast<int>(std::clamp(wanted * style.zoom + 0.5f, 1.0f, float{largest_glyph}));
    const float shrink = wanted / static_cast<float>(size);
    const int blur = std::clamp(static_cast<int>(static_cast<float>(style.blur) / shrink), 0, 48);
    walk(font, text, style.spacing, [&](const Letter& letter, float x) {
        const PlacedGlyph& image = glyph(letter, size, blur);
        if (image.box.empty()) return;
        visit({Rect{image.box.low * shrink, image.box.high * shrink}.moved({std::round(x), 0}), image.uv, image.sheet});
    });
}

Status Fonts::check(const Path& file) {
    if (Face& known = face(file); known.stamp != file_stamp(file)) known.file.clear();  // Pages may still use it.
    if (face(file).handle) return Done{};
    return Problem{file, 0, "this is not a font that can be scaled; use TrueType, OpenType or WOFF"};
}

Fonts::Face& Fonts::face(const Path& file) {
    for (const auto& known : faces_) {
        if (known->file.native() == file.native()) return *known;
    }
    if (FT_Library opened = nullptr; !library_->handle && FT_Init_FreeType(&opened) == 0)
        library_->handle.reset(opened);
    Face& added = *faces_.emplace_back(std::make_unique<Face>(Face{file, file_stamp(file)}));
    if (Result<std::string> bytes = read_file(file)) added.bytes = std::move(*bytes);
    FT_Face opened = nullptr;
    FT_New_Memory_Face(library_->handle.get(), reinterpret_cast<const FT_Byte*>(added.bytes.data()),
                       static_cast<FT_Long>(added.bytes.size()), 0, &opened);
    added.handle.reset(opened);
    if (opened != nullptr && (!FT_IS_SCALABLE(opened) || opened->units_per_EM == 0)) added.handle.reset();
    return added;
}

// A character that no file has is the first one's sign for that.
const Fonts::Letter& Fonts::letter(Font& font, char32_t character) {
    const auto [entry, is_new] = font.letters.try_emplace(character);
    Letter& letter = entry->second;
    if (!is_new || is_invisible(character)) return letter;
    for (const Path& file : font.files) {
        const Face& candidate = face(file);
        if (!candidate.handle) continue;
        letter.index = FT_Get_Char_Index(candidate.handle.get(), character);
        if (letter.face == nullptr || letter.index != 0) letter.face = &candidate;
        if (letter.index != 0) break;
    }
    if (FT_Fixed units = 0; letter.face != nullptr &&
                            FT_Get_Advance(letter.face->handle.get(), letter.index, FT_LOAD_NO_SCALE, &units) == 0)
        letter.advance = letter.face->pixels(units, font.size);
    return letter;
}

const PlacedGlyph& Fonts::glyph(const Letter& letter, int size, int blur) {
    const auto key = std::tuple(letter.face, letter.index, size, blur);
    if (const auto known = glyphs_.find(key); known != glyphs_.end()) return known->second;
    FT_Face handle = letter.face->handle.get();
    FT_Set_Pixel_Sizes(handle, 0, size);
    const bool loaded =
        FT_Load_Glyph(handle, letter.index, FT_LOAD_RENDER | FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP) == 0;
    const Mask mask = loaded ? mask_of(handle->glyph->bitmap) : Mask{};
    if (mask.bytes.empty()) return glyphs_[key];

    const Mask soft = blurred(mask, blur);
    Rect texels = sheet_ ? sheet_->add(soft) : Rect{};
    if (texels.empty()) {  // Lists that use the full sheet keep it alive.
        glyphs_.clear();
        texels = sheet_.emplace().add(soft);
    }
    if (texels.empty()) return glyphs_[key];
    const vec2 corner(handle->glyph->bitmap_left - blur, -handle->glyph->bitmap_top - blur);
    const Rect uv = texels.grown(1);
    return glyphs_[key] = {Rect{corner, corner + texels.size()}.grown(1),
                           {uv.low / vec2(GlyphSheet::size), uv.high / vec2(GlyphSheet::size)},
                           sheet_->texture()};
}

float Fonts::walk(Font& font, std::string_view text, float spacing, FunctionRef<void(const Letter&, float)> visit) {
    float x = 0;
    for (Letter last; !text.empty();) {
        const Letter& next = letter(font, take_character(text));
        if (next.face == nullptr) continue;
        if (FT_Vector kerning{};
            next.face == last.face &&
            FT_Get_Kerning(next.face->handle.get(), last.index, next.index, FT_KERNING_UNSCALED, &kerning) == 0)
            x += next.face->pixels(kerning.x, font.size);
        visit(next, x);
        x += next.advance + spacing;
        last = next;
    }
    return x;
}

}  // namespace firsthand
