#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/result.h"

// The pieces shared by every line-based format: scenes, input files, OBJ and MTL.
namespace firsthand {

[[nodiscard]] std::string_view trim(std::string_view text);
[[nodiscard]] std::string lowercase(std::string_view text);

// Removes the first word from `text` and returns it. What is left starts at the next word.
std::string_view take_word(std::string_view& text);

// Whether two keywords are the same but for letter case and underscores, as DayLength and day_length are.
[[nodiscard]] bool same_keyword(std::string_view a, std::string_view b);

// A finite number that fills the whole word.
[[nodiscard]] std::optional<double> to_number(std::string_view word);
[[nodiscard]] std::optional<std::int64_t> to_integer(std::string_view word);

// Reads exactly values.size() numbers. The problem says what `subject` takes, and has no file or line yet.
Status read_numbers(std::string_view subject, std::string_view text, std::span<double> values);

// `text` in single quotes, shortened and with control characters replaced, to show in a message.
[[nodiscard]] std::string quote(std::string_view text);

// "did you mean 'x'?" if one of `known` is close to `word`, and otherwise the list of them.
[[nodiscard]] std::string suggest(std::string_view word, std::span<const std::string> known);

struct Line {
    int number = 0;
    std::string_view text;   // Trimmed, without its comment, and never empty.
    std::string_view whole;  // Trimmed, with its comment.
};

// Walks the lines that say something. A '#' starts a comment at a line's start or after a space.
class LineReader {
public:
    explicit LineReader(std::string_view text) : rest_(text) {}

    std::optional<Line> next();

private:
    std::string_view rest_;
    int number_ = 0;
};

}  // namespace firsthand
