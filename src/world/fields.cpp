#include "world/fields.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"

namespace firsthand {
namespace {

// Reads the text of one line into whichever kind of value its field has.
struct Parser {
    const FieldRules& rules;
    std::string_view keyword;
    std::string_view text;
    int line;

    [[nodiscard]] Problem refuse(std::string_view wanted) const {
        return {.message = fmt::format("{} takes {}, not {}", keyword, wanted, quote(text))};
    }

    Status numbers(std::span<double> values) const {
        if (Status read = read_numbers(keyword, text, values); !read) return read;
        if (std::ranges::all_of(values, [&](double v) { return v >= rules.least && v <= rules.most; })) return Done{};
        const char* what = values.size() == 1 ? "a number" : "numbers";
        return refuse(fmt::format("{} from {} to {}", what, rules.least, rules.most));
    }

    Status operator()(double* value) const { return numbers({value, 1}); }

    Status operator()(dvec2* value) const { return numbers({&value->x, 2}); }

    Status operator()(dvec3* value) const {
        if (Status read = numbers({&value->x, 3}); !read) return read;
        return rules.is_direction && *value == dvec3(0) ? refuse("three numbers that are not all 0") : Status(Done{});
    }

    template <class T>
        requires std::is_arithmetic_v<T>
    Status operator()(T* value) const {
        double number = 0;
        if (Status read = (*this)(&number); !read) return read;
        if (std::is_integral_v<T> && number != std::floor(number)) return refuse("a whole number");
        *value = static_cast<T>(number);
        return Done{};
    }

    Status operator()(Color* value) const {
        if (text.empty())
            return Problem{.message =
                               fmt::format("{} takes 3 numbers, such as 1 0.5 0; a # starts a comment", keyword)};
        dvec3 srgb(0);
        Status read = (*this)(&srgb);
        value->srgb = srgb;
        return read;
    }

    Status operator()(Fog* value) const {
        std::array<double, 5> v{};
        if (Status read = numbers(v); !read) return read;
        *value = {{{v[0], v[1], v[2]}}, static_cast<float>(v[3]), static_cast<float>(v[4])};
        const bool is_valid = largest(value->color.srgb) <= 1 && value->start < value->end;
        return is_valid ? Status(Done{}) : refuse("a colour from 0 to 1, then a start and a greater end in metres");
    }

    Status operator()(ClockTime* value) const {
        const std::size_t colon = std::min(text.find(':'), text.size());
        const std::int64_t hour = to_integer(text.substr(0, colon)).value_or(-1);
        const std::int64_t minute = text.size() == colon + 3 ? to_integer(text.substr(colon + 1)).value_or(-1) : -1;
        value->hour = static_cast<double>(hour) + static_cast<double>(minute) / 60;
        const bool is_valid = hour >= 0 && minute >= 0 && minute < 60 && value->hour <= 24;
        return is_valid ? Status(Done{}) : refuse("a time of day such as 06:30 or 19:00");
    }

    template <class T>
    Status operator()(std::optional<T>* value) const {
        return (*this)(&value->emplace());
    }

    Status operator()(bool* value) const {
        const std::string word = lowercase(text);
        *value = word.empty() || word == "on" || word == "true";
        return *value || word == "off" || word == "false" ? Status(Done{}) : refuse("on or off");
    }

    Status operator()(std::string* value) const {
        const bool quoted = text.size() >= 2 && text.front() == '"' && text.back() == '"';
        *value = quoted ? text.substr(1, text.size() - 2) : text;
        return value->empty() ? Status(Problem{.message = fmt::format("{} needs a name after it", keyword)}) : Done{};
    }

    template <class T>
        requires requires(T named) { named.line; }
    Status operator()(T* value) const {
        value->line = line;
        return (*this)(&value->name);
    }

    Status operator()(Value* value) const {
        *value = text;
        return Done{};
    }

    Status operator()(Choice value) const {
        const auto chosen =
            std::ranges::find_if(rules.choices, [&](auto choice) { return same_keyword(choice, text); });
        if (chosen == rules.choices.end()) {
            const std::vector<std::string> known(rules.choices.begin(), rules.choices.end());
            return Problem{.message = fmt::format("{} cannot be {}; {}", keyword, quote(text), suggest(text, known))};
        }
        *value.index = static_cast<std::uint8_t>(chosen - rules.choices.begin());
        return Done{};
    }
};

}  // namespace

const Field* find_field(Fields fields, std::string_view name) {
    const auto found = std::ranges::find_if(
        fields, [&](const Field& field) { return !field.rules.hidden && same_keyword(field.name, name); });
    return found == fields.end() ? nullptr : &*found;
}

Status set_field(const Field& field, void* owner, std::string_view keyword, std::string_view text, int line) {
    const Status status = std::visit(Parser{field.rules, keyword, text, line}, field.in(owner));
    return status ? status : Problem{"", line, status.problem().message};
}

std::string scene_spelling(std::string_view name) {
    std::string spelling;
    for (std::size_t i = 0; i < name.size(); ++i) {
        const bool starts_word = i == 0 || name[i - 1] == '_';
        if (name[i] != '_') spelling += starts_word ? static_cast<char>(std::toupper(name[i])) : name[i];
    }
    return spelling;
}

}  // namespace firsthand
