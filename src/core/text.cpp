#include "core/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>
#include <vector>

namespace firsthand {
namespace {

bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

char lower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

template <class T>
std::optional<T> parse_whole(std::string_view word) {
    if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
    T value{};
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    if (error != std::errc{} || end != word.data() + word.size()) return std::nullopt;
    return value;
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t replace = diagonal + (lower(letter) == lower(b[j - 1]) ? 0 : 1);
            diagonal = std::exchange(row[j], std::min({replace, row[j] + 1, row[j - 1] + 1}));
        }
    }
    return row.back();
}

std::string_view without_comment(std::string_view line) {
    for (std::size_t at = line.find('#'); at != std::string_view::npos; at = line.find('#', at + 1)) {
        if (at == 0 || is_space(line[at - 1])) return line.substr(0, at);
    }
    return line;
}

}  // namespace

std::string_view trim(std::string_view text) {
    while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
    return text;
}

std::string lowercase(std::string_view text) {
    std::string result(text);
    std::ranges::transform(result, result.begin(), lower);
    return result;
}

std::string_view take_word(std::string_view& text) {
    text = trim(text);
    const std::string_view word(text.begin(), std::ranges::find_if(text, is_space));
    text = trim(text.substr(word.size()));
    return word;
}

bool same_keyword(std::string_view a, std::string_view b) {
    while (!a.empty() && !b.empty()) {
        if (lower(a.front()) == lower(b.front())) {
            a.remove_prefix(1);
            b.remove_prefix(1);
        } else if (a.front() == '_' || b.front() == '_') {
            (a.front() == '_' ? a : b).remove_prefix(1);
        } else {
            return false;
        }
    }
    return a.empty() && b.empty();
}

std::optional<double> to_number(std::string_view word) {
    const std::optional<double> value = parse_whole<double>(word);
    return value && std::isfinite(*value) ? value : std::nullopt;
}

std::optional<std::int64_t> to_integer(std::string_view word) {
    return parse_whole<std::int64_t>(word);
}

Status read_numbers(std::string_view subject, std::string_view text, std::span<double> values) {
    std::size_t count = 0;
    for (; !text.empty(); ++count) {
        const std::string_view word = take_word(text);
        const std::optional<double> value = to_number(word);
        if (!value) {
            const char* hint = word.find(',') == std::string_view::npos
                                   ? ""
                                   : "; write decimals with a point, and put only spaces between numbers";
            return Problem{.message = fmt::format("{}: {} is not a number{}", subject, quote(word), hint)};
        }
        if (count < values.size()) values[count] = *value;
    }
    if (count == values.size()) return Done{};
    const char* plural = values.size() == 1 ? "" : "s";
    return Problem{.message = fmt::format("{} takes {} number{}, but has {}", subject, values.size(), plural, count)};
}

std::string quote(std::string_view text) {
    constexpr std::size_t longest = 200;
    std::string shown(text.substr(0, longest));
    std::ranges::replace_if(shown, [](unsigned char c) { return c < ' ' || c == 127; }, '?');
    return fmt::format("'{}{}'", shown, text.size() > longest ? "..." : "");
}

std::string suggest(std::string_view word, std::span<const std::string> known) {
    const auto distance = [&](const std::string& candidate) { return edit_distance(word, candidate); };
    const auto nearest = std::ranges::min_element(known, {}, distance);
    if (nearest != known.end() && distance(*nearest) <= std::min<std::size_t>(2, nearest->size() / 2)) {
        return fmt::format("did you mean '{}'?", *nearest);
    }
    return fmt::format("expected one of: {}", fmt::join(known, ", "));
}

std::optional<Line> LineReader::next() {
    while (!rest_.empty()) {
        const auto ends_line = [](char c) { return c == '\n' || c == '\r'; };
        const std::string_view line(rest_.begin(), std::ranges::find_if(rest_, ends_line));
        rest_.remove_prefix(line.size());
        rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest_.size()));
        ++number_;
        if (const std::string_view text = trim(without_comment(line)); !text.empty())
            return Line{number_, text, trim(line)};
    }
    return std::nullopt;
}

}  // namespace firsthand
