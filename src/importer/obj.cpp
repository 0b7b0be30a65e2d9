#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/text.h"
#include "importer/wavefront.h"

namespace firsthand {
namespace {

class ObjChecker {
public:
    ObjChecker(Import& import, RawModel& model) : import_(import), model_(model) {}

    void check(const Line& line, bool is_last) {
        is_last_line_ = is_last;
        line_ = line.number;
        std::string_view rest = line.text;
        const std::string_view keyword = take_word(rest);
        const auto* list = std::ranges::find(keywords, keyword);
        if (list != keywords.end()) {
            copy_vertex(static_cast<int>(list - keywords.begin()), rest);
            return;
        }
        if (keyword == "f") check_face(rest);
        if (keyword == "mtllib") read_libraries(rest);
        if (keyword == "usemtl" && !rest.empty()) used_.try_emplace(std::string(rest), line_);
        (obj_.text += line.text) += '\n';
    }

    CheckedObj finish() {
        for (int kind = 0; kind < 3; ++kind) {
            const List& list = lists_[kind];
            // Exporters write "f 1/1/1" with no texture coordinates or normals at all, and that does no harm.
            if (list.highest <= list.count || (kind > 0 && list.count == 0)) continue;
            line_ = list.highest_line;
            fail(fmt::format("a face uses {} {}, but the file has {}", names[kind], list.highest, list.count));
        }
        if (faces_ == 0) {
            throw ImportError(lists_[0].count > 0 ? "it has vertices but no faces; is it cut short?"
                                                  : "it has no vertices or faces, so it is not an OBJ model");
        }
        for (const auto& [name, line] : used_) {
            if (lacks_library_ || obj_.materials.contains(name)) continue;
            import_.problems.warn({"", line, fmt::format("no material library has the material {}", quote(name))});
        }
        return std::move(obj_);
    }

private:
    static constexpr std::array<const char*, 3> names{"vertex", "texture coordinate", "normal"};

    static constexpr std::array<std::string_view, 3> keywords{"v", "vt", "vn"};

    struct List {
        std::int64_t count = 0;
        std::int64_t highest = 0;  // That any face uses.
        int highest_line = 0;
    };

    [[noreturn]] void fail(std::string message) const { throw ImportError(Problem{"", line_, std::move(message)}); }

    // Writes it again in the one form that Assimp is sure to count rightly.
    void copy_vertex(int kind, std::string_view text) {
        ++lists_[kind].count;
        std::array<float, 6> values{};  // A position may have a colour after it.
        std::size_t count = 0;
        for (; count < values.size() && !text.empty(); ++count) values[count] = read_number(kind, take_word(text));
        const std::size_t least = kind == 1 ? 1 : 3;
        if (count < least)
            fail(fmt::format("a {} takes {} number{}, but has {}", names[kind], least, least > 1 ? "s" : "", count));

        const std::span<float> color = std::span(values).subspan(3);
        if (std::ranges::max(color) > 2)
            std::ranges::transform(color, color.begin(), [](float byte) { return byte / 255; });
        const std::size_t kept = kind == 0 && count == 6 ? 6 : (kind == 1 ? 2 : 3);
        fmt::format_to(std::back_inserter(obj_.text), "{} {}\n", keywords[kind],
                       fmt::join(std::span(values).first(kept), " "));
    }

    [[nodiscard]] float read_number(int kind, std::string_view word) const {
        if (const std::optional<double> number = to_number(word))
            return static_cast<float>(std::clamp(*number, -1e30, 1e30));
        // Exporters write "nan" or "-1.#IND" for the normals and coordinates of collapsed faces. Cooking mends those.
        if (kind > 0 && (lowercase(word).find("nan") != std::string::npos || word.find(".#") != std::string_view::npos))
            return 0;
        fail(read_numbers(fmt::format("a {}", names[kind]), word, {}).problem().message);
    }

    void check_face(std::string_view text) {
        ++faces_;
        int corners = 0;
        std::ptrdiff_t slashes = 0;
        for (; !text.empty(); ++corners) {
            const std::string_view corner = take_word(text);
            if (corners == 0) slashes = std::ranges::count(corner, '/');
            if (text.empty() && is_last_line_ && std::ranges::count(corner, '/') < slashes) {
                fail(fmt::format("the file is cut short, in the corner {}", quote(corner)));
            }
            std::string_view rest = corner;
            for (int kind = 0; kind < 3 && !rest.empty(); ++kind) {
                const std::string_view number = rest.substr(0, rest.find('/'));
                rest.remove_prefix(std::min(rest.size(), number.size() + 1));
                if (kind == 0 || !number.empty()) check_index(kind, number, corner);
            }
        }
        if (corners < 3) fail(fmt::format("a face needs at least 3 corners, but has {}", corners));
    }

    void check_index(int kind, std::string_view number, std::string_view corner) {
        const std::int64_t index = to_integer(number).value_or(0);
        List& list = lists_[kind];
        if (index == 0 || index < -list.count)
            fail(fmt::format("the corner {} names no {}", quote(corner), names[kind]));
        if (index > list.highest) list = {list.count, index, line_};
    }

    // The rest of the line is one name with spaces in it, or else several names.
    void read_libraries(std::string_view text) {
        const bool is_list = lowercase(text).find(".mtl ") != std::string::npos;
        while (!text.empty()) {
            std::string name(is_list ? take_word(text) : std::exchange(text, {}));
            std::erase(name, '"');
            const Lookup lookup = import_.find("material library", name, line_);
            lacks_library_ = lacks_library_ || !lookup;
            if (!lookup) continue;
            const std::string file = import_.reader.stored_name(lookup.path);
            read_mtl(or_throw(as_text(or_throw(import_.reader.read(name)), file)), file, obj_.materials, model_);
        }
    }

    Import& import_;
    RawModel& model_;
    CheckedObj obj_;
    std::map<std::string, int> used_;  // Each material, and the line that first uses it.
    bool lacks_library_ = false;
    std::array<List, 3> lists_;
    std::size_t faces_ = 0;
    int line_ = 0;
    bool is_last_line_ = false;
};

}  // namespace

CheckedObj check_obj(std::string_view text, Import& import, RawModel& model) {
    ObjChecker checker(import, model);
    LineReader lines(text);
    while (std::optional<Line> line = lines.next()) {
        std::string joined;  // A backslash at the end carries a line on to the next.
        while (line->text.ends_with('\\')) {
            const std::string head(line->text.substr(0, line->text.size() - 1));
            joined = head + ' ' + std::string(lines.next().value_or(Line{}).text);
            line->text = trim(joined);
        }
        checker.check(*line, line->text.end() == text.end());
    }
    return checker.finish();
}

}  // namespace firsthand
