#include "importer/endings.h"

#include "core/text.h"

namespace firsthand {
namespace {

bool ends_near(std::string_view text, std::string_view last_word) {
    constexpr std::size_t tail = 512;
    return lowercase(text.substr(text.size() - std::min(text.size(), tail))).find(last_word) != std::string::npos;
}

// The header counts the elements, and in a text file each is a line.
bool ply_ends_early(std::string_view text) {
    std::int64_t promised = 0;
    bool is_text = false;
    LineReader lines(text);
    while (std::optional<Line> line = lines.next()) {
        const std::string_view keyword = take_word(line->text);
        if (keyword == "format") is_text = take_word(line->text) == "ascii";
        if (keyword == "element" && !take_word(line->text).empty()) promised += to_integer(line->text).value_or(0);
        if (keyword != "end_header") continue;
        while (is_text && promised > 0 && lines.next()) --promised;
        return is_text && promised > 0;
    }
    return true;
}

}  // namespace

bool ends_early(std::string_view bytes, const std::string& extension) {
    if (extension == ".ply") return bytes.starts_with("ply") && ply_ends_early(bytes);
    if (bytes.find('\0') != std::string_view::npos) return false;
    if (extension == ".stl") return bytes.starts_with("solid") && !ends_near(bytes, "endsolid");
    return extension == ".dxf" && !ends_near(bytes, "eof");
}

}  // namespace firsthand
