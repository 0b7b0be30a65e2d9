#include "ui/css_reader.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "ui/css_values.h"

namespace firsthand {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

int lines_before(std::string_view part, std::string_view text) {
    return static_cast<int>(std::count(text.begin(), part.begin(), '\n'));
}

class CssReader {
public:
    CssReader(std::string_view text, const Path& file, int line, Problems& problems)
        : text_(text), file_(file), line_(line), problems_(problems) {}

    std::vector<CssRule> read() {
        if (blank_comments()) read_rules();
        return std::move(rules_);
    }

private:
    // Places are asked for in order.
    int line_at(std::size_t place) {
        line_ += static_cast<int>(std::count(&text_[counted_], &text_[place], '\n'));
        counted_ = place;
        return line_;
    }

    bool fail(int line, std::string message) {
        problems_.error({file_, line, std::move(message)});
        return false;
    }

    [[nodiscard]] std::size_t end_of_quote(std::size_t start) const {
        const std::size_t end = text_.find_first_of(std::string{text_[start], '\n'}, start + 1);
        return end != nowhere && text_[end] != '\n' ? end : nowhere;
    }

    bool blank_comments() {
        for (std::size_t at = 0; (at = text_.find_first_of("/\"'", at)) != nowhere; ++at) {
            if (text_.compare(at, 2, "//") == 0 &&
                (at == 0 || std::isspace(static_cast<unsigned char>(text_[at - 1])) != 0))
                return fail(line_at(at), "CSS has no // comments; write /* this */");
            if (text_[at] == '/' && text_[at + 1] != '*') continue;
            const bool is_comment = text_[at] == '/';
            const std::size_t end = is_comment ? text_.find("*/", at + 2) : end_of_quote(at);
            if (end == nowhere)
                return fail(line_at(at), is_comment ? "this comment has no */" : "this quote never ends");
            if (is_comment) std::replace_if(&text_[at], &text_[end + 2], [](char c) { return c != '\n'; }, ' ');
            at = end;
        }
        return true;
    }

    // The first of `marks` that is outside quotes.
    [[nodiscard]] std::size_t find(const std::string& marks, std::size_t from) const {
        std::size_t at = text_.find_first_of(marks + "\"'", from);
        while (at != nowhere && marks.find(text_[at]) == nowhere)
            at = text_.find_first_of(marks + "\"'", end_of_quote(at) + 1);
        return at;
    }

    [[nodiscard]] std::size_t end_of_block(std::size_t open) const {
        std::size_t at = open;
        for (int depth = 1; depth > 0 && (at = find("{}", at + 1)) != nowhere;) depth += text_[at] == '{' ? 1 : -1;
        return at;
    }

    void read_rules() {
        std::size_t at = 0;
        while ((at = text_.find_first_not_of(" \t\r\n", at)) != nowhere) {
            if (text_[at] != '}') {
                if (!read_rule(at)) return;
            } else if (media_.empty()) {
                fail(line_at(at), "this } closes nothing");
                return;
            } else {
                media_.pop_back();
            }
            ++at;
        }
    }

    // Leaves `at` on the last character that it has read.
    bool read_rule(std::size_t& at) {
        const std::size_t open = find("{};", at);
        CssRule rule{std::string(trim(std::string_view(text_).substr(at, open - at))), {}, media_, file_, line_at(at)};
        const bool is_at_rule = rule.selector.starts_with('@');
        if (open == nowhere || text_[open] == '}' || (text_[open] == ';' && !is_at_rule))
            return fail(rule.line, fmt::format("a {{ should follow {}", quote(rule.selector)));
        at = text_[open] == ';' ? open : end_of_block(open);
        if (at == nowhere) return fail(rule.line, fmt::format("the {{ after {} has no }}", quote(rule.selector)));
        if (at != open && rule.selector.starts_with("@media")) {
            media_.push_back(lowercase(rule.selector.substr(6)));
            at = open;
            return true;
        }
        if (at != open && (!is_at_rule || rule.selector == "@font-face")) {
            if (const std::size_t inner = find("{", open + 1); inner < at)
                return fail(line_at(inner), "a rule cannot be inside another; is a } missing above?");
            rule.declarations = read_declarations({&text_[open + 1], &text_[at]}, file_, line_at(open), problems_);
        }
        rules_.push_back(std::move(rule));
        return true;
    }

    std::string text_;
    const Path& file_;
    int line_;
    std::size_t counted_ = 0;
    Problems& problems_;
    std::vector<std::string> media_;
    std::vector<CssRule> rules_;
};

}  // namespace

std::vector<CssRule> read_css(std::string_view text, const Path& file, int line, Problems& problems) {
    return CssReader(text, file, line, problems).read();
}

std::vector<Declaration> read_declarations(std::string_view text, const Path& file, int line, Problems& problems) {
    std::vector<Declaration> declarations;
    for (const std::string_view part : split_css(text, ';')) {
        const int own_line = line + lines_before(part, text);
        const std::size_t colon = part.find(':');
        if (colon == nowhere) {
            problems.warn({file, own_line, fmt::format("{} is ignored: write it as 'property: value'", quote(part))});
            continue;
        }
        declarations.push_back(
            {lowercase(trim(part.substr(0, colon))), std::string(trim(part.substr(colon + 1))), own_line});
    }
    return declarations;
}

}  // namespace firsthand
