#include "ui/font_files.h"

#include <algorithm>
#include <array>

#include "core/os.h"
#include "core/text.h"
#include "ui/css_values.h"

namespace firsthand {
namespace {

struct StockFamily {
    std::string_view name;
    std::string_view stem;
    std::string_view folder;
};

constexpr std::array<StockFamily, 7> stock_families{{{"inter", "Inter", "inter"},
                                                     {"sans-serif", "Inter", "inter"},
                                                     {"system-ui", "Inter", "inter"},
                                                     {"inter display", "InterDisplay", "inter"},
                                                     {"jura", "Jura", "jura"},
                                                     {"jetbrains mono", "JetBrainsMono", "jetbrains-mono"},
                                                     {"monospace", "JetBrainsMono", "jetbrains-mono"}}};

constexpr std::array<std::string_view, 9> weight_names{"Thin",     "ExtraLight", "Light",     "Regular", "Medium",
                                                       "SemiBold", "Bold",       "ExtraBold", "Black"};

// Beside the program, as in a packed game, or where Debian puts it.
Path installed(const StockFamily& family, const std::string& style) {
    const Path system = "/usr/share/fonts";
    for (const Path& folder :
         {program_folder() / "fonts", system / "opentype" / family.folder, system / "truetype" / family.folder}) {
        for (const char* extension : {".otf", ".ttf"}) {
            Path file = folder / (std::string(family.stem) + '-' + style + extension);
            if (std::error_code ignored; std::filesystem::exists(file, ignored)) return file;
        }
    }
    return {};
}

Path nearest_stock(const StockFamily& family, const FontStyle& style) {
    constexpr int regular = 3;
    for (int weight = std::clamp((style.weight + 50) / 100 - 1, 0, 8);; weight += weight < regular ? 1 : -1) {
        const std::string name(weight_names[weight]);
        Path file = style.italic ? installed(family, (weight == regular ? "" : name) + "Italic") : Path();
        if (file.empty()) file = installed(family, name);
        if (!file.empty() || weight == regular) return file;
    }
}

Path nearest(std::string_view family, const FontStyle& style, std::span<const FontFile> own) {
    const auto mismatch = [&](const FontFile& font) {
        return std::abs(font.weight - style.weight) + (font.italic == style.italic ? 0 : 1000);
    };
    const FontFile* best = nullptr;
    for (const FontFile& font : own) {
        if (lowercase(font.family) == family && (best == nullptr || mismatch(font) <= mismatch(*best))) best = &font;
    }
    if (best != nullptr) return best->file;
    const auto* stock = std::ranges::find(stock_families, family, &StockFamily::name);
    return stock == stock_families.end() ? Path() : nearest_stock(*stock, style);
}

}  // namespace

bool is_known_family(std::string_view family, std::span<const FontFile> own) {
    const std::string name = lowercase(family);
    return std::ranges::count(stock_families, name, &StockFamily::name) > 0 ||
           std::ranges::any_of(own, [&](const FontFile& font) { return lowercase(font.family) == name; });
}

std::vector<Path> font_files_for(const FontStyle& style, std::span<const FontFile> own) {
    std::vector<Path> files;
    const std::string families = lowercase(style.families) + ",inter,monospace,jura";
    for (const std::string_view family : split_css(families, ',')) {
        Path file = nearest(unquoted(family), style, own);
        if (!file.empty() && std::ranges::count(files, file) == 0) files.push_back(std::move(file));
    }
    return files;
}

}  // namespace firsthand
