#include "ui/styles.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "ui/css_properties.h"

namespace firsthand {
namespace {

constexpr std::size_t nowhere = std::string::npos;

std::string_view file_named_by(std::string_view word) {
    const std::optional<CssCall> call = read_call(word);
    return unquoted(call ? call->inside : word);
}

// Nothing for a test that is not understood.
std::optional<bool> passes(std::string_view test, const Viewport& viewport) {
    if (is_among(test, "screen all and only")) return true;
    const std::optional<CssCall> call = read_call(test);
    const std::vector<std::string_view> sides = split_css(call ? call->inside : "", ':');
    if (sides.size() != 2) return std::nullopt;
    const vec2 size = vec2(viewport.size) / viewport.scale();
    if (sides[0] == "orientation") return (sides[1] == "portrait") == (size.y >= size.x);
    if (!is_among(sides[0], "min-width max-width min-height max-height min-aspect-ratio max-aspect-ratio"))
        return std::nullopt;
    const std::vector<std::string_view> terms = split_css(sides[1], '/');
    const std::optional<CssNumber> above = read_css_number(terms.empty() ? "" : terms[0]);
    const std::optional<CssNumber> below = read_css_number(terms.size() > 1 ? terms[1] : "1");
    if (!above || !below || (above->unit != "px" && !above->unit.empty())) return std::nullopt;
    const float actual = sides[0].ends_with("ratio") ? size.x / size.y : size[sides[0].ends_with("width") ? 0 : 1];
    const float excess = actual * below->value - above->value;
    return std::abs(excess) < 1e-3f || (excess > 0) == sides[0].starts_with("min");
}

std::optional<bool> holds(std::string_view query, const Viewport& viewport) {
    bool any = false;
    for (const std::string_view choice : split_css(query, ',')) {
        bool all = true;
        for (const std::string_view test : split_css(choice, ' ')) {
            const std::optional<bool> passed = passes(test, viewport);
            if (!passed) return std::nullopt;
            all = all && *passed;
        }
        any = any || all;
    }
    return any;
}

// The states of a control are attributes by the time that litehtml sees them.
std::optional<std::string_view> translate_pseudo(std::string_view name) {
    if (is_among(name, ":hover :focus :focus-visible :focus-within :active")) return "[focused]";
    if (name == ":disabled") return "[disabled]";
    if (name == ":checked") return "[checked]";
    constexpr std::string_view known =
        ":root :not :before ::before :after ::after :first-child :last-child :only-child :nth-child :nth-last-child "
        ":first-of-type :last-of-type :only-of-type :nth-of-type :nth-last-of-type";
    return is_among(name, known) ? std::optional(name) : std::nullopt;
}

Result<std::string> translate_selector(std::string_view selector) {
    std::string translated;
    if (selector.size() > 2000) return Problem{.message = "this rule is ignored: its selector is too long"};
    for (std::size_t colon = 0; (colon = selector.find(':')) != nowhere;) {
        const std::size_t end = selector.find_first_of(" \t\r\n,.#[]():>+~", selector.find_first_not_of(':', colon));
        const std::string_view name = selector.substr(colon, end - colon);
        const std::optional<std::string_view> pseudo = translate_pseudo(name);
        if (!pseudo) return Problem{.message = fmt::format("this rule is ignored: nothing is ever {}", quote(name))};
        translated += fmt::format("{}{}", selector.substr(0, colon), *pseudo);
        selector.remove_prefix(colon + name.size());
    }
    translated += selector;
    std::ranges::replace_if(translated, [](char c) { return c == '\n' || c == '\r'; }, ' ');
    return translated;
}

void add_font(const CssRule& rule, PageFiles& files, Styles& styles) {
    FontFile font;
    bool has_source = false;
    for (const auto& [name, value, line] : rule.declarations) {
        if (name == "font-family") font.family = unquoted(value);
        if (name == "font-style") font.italic = value == "italic";
        if (name == "font-weight")
            font.weight = static_cast<int>(to_integer(value).value_or(value == "bold" ? 700 : 400));
        const std::size_t url = value.find("url(");
        if (name != "src" || url == nowhere) continue;
        has_source = true;
        const std::string source = value.substr(url, value.find(')', url) + 1 - url);
        font.file = files.find("font", file_named_by(source), rule.file, line).value_or("");
    }
    if (font.family.empty() || !has_source) {
        files.problems.warn({rule.file, rule.line, "@font-face is ignored: it needs a font-family and a src: url()"});
    } else if (!font.file.empty()) {
        styles.fonts.push_back(std::move(font));
    }
}

void take_variables(CssRule& rule, Styles& styles) {
    std::erase_if(rule.declarations, [&](const Declaration& declaration) {
        const bool is_variable = declaration.name.starts_with("--");
        if (is_variable) styles.variables[declaration.name] = declaration.value;
        return is_variable;
    });
}

Status check_rule(CssRule& rule) {
    if (rule.selector.starts_with('@')) {
        return Problem{.message =
                           fmt::format("{} is ignored; @import, @media and @font-face work", quote(rule.selector))};
    }
    for (const std::string& query : rule.media) {
        if (holds(query, {})) continue;
        return Problem{.message = fmt::format("this rule is ignored: @media cannot test {}, only min- and max- "
                                              "width, height and aspect-ratio, and orientation",
                                              quote(trim(query)))};
    }
    Result<std::string> selector = translate_selector(rule.selector);
    if (!selector) return selector.problem();
    rule.selector = std::move(*selector);
    return Done{};
}

void check_families(const Declaration& declaration, const Styles& styles, const Path& file, Problems& problems) {
    const auto is_known = [&](std::string_view family) { return is_known_family(unquoted(family), styles.fonts); };
    if (declaration.value == "inherit" || std::ranges::any_of(split_css(declaration.value, ','), is_known)) return;
    problems.warn({file, declaration.line,
                   fmt::format("there is no font {}; use Inter, Inter Display, Jura, JetBrains Mono or @font-face",
                               quote(unquoted(declaration.value)))});
}

}  // namespace

void add_stylesheet(const Path& file, PageFiles& files, std::vector<CssRule>& rules, int depth) {
    if (const std::optional<std::string> text = files.read(file))
        add_rules(read_css(*text, file, 1, files.problems), files, rules, depth);
}

void add_rules(std::vector<CssRule> read, PageFiles& files, std::vector<CssRule>& rules, int depth) {
    for (CssRule& rule : read) {
        if (!rule.selector.starts_with("@import")) {
            rules.push_back(std::move(rule));
        } else if (depth >= 4) {
            files.problems.error({rule.file, rule.line, "imports go more than four deep; does one import itself?"});
        } else if (files.problems.errors.empty()) {
            const std::string_view name = file_named_by(trim(std::string_view(rule.selector).substr(7)));
            if (const std::optional<Path> file = files.find("stylesheet", name, rule.file, rule.line))
                add_stylesheet(*file, files, rules, depth + 1);
        }
    }
}

Styles make_styles(std::vector<CssRule> rules, PageFiles& files) {
    Styles styles;
    for (CssRule& rule : rules) {
        if (rule.selector == "@font-face") add_font(rule, files, styles);
        if (rule.selector == ":root" && rule.media.empty()) take_variables(rule, styles);
    }
    for (CssRule& rule : rules) {
        if (rule.selector == "@font-face") continue;
        if (const Status checked = check_rule(rule); !checked) {
            files.problems.warn({rule.file, rule.line, checked.problem().message});
            continue;
        }
        for (Declaration& declaration : std::exchange(rule.declarations, {})) {
            if (settle_declaration(declaration, styles, rule.file, files)) rule.declarations.push_back(declaration);
        }
        styles.rules.push_back(std::move(rule));
    }
    return styles;
}

bool settle_declaration(Declaration& declaration, const Styles& styles, const Path& file, PageFiles& files) {
    const Result<std::string> value = with_variables(declaration.value, styles);
    if (const Status checked = value ? check_declaration(declaration.name, *value) : value.problem(); !checked) {
        files.problems.warn({file, declaration.line, checked.problem().message});
        return false;
    }
    declaration.value = *value;
    if (declaration.name == "font-family") check_families(declaration, styles, file, files.problems);
    for (const std::string_view word : split_css(declaration.value, ' ')) {
        if (word.starts_with("url(")) files.find_image(file_named_by(word), file, declaration.line);
    }
    return true;
}

Result<std::string> with_variables(std::string value, const Styles& styles) {
    constexpr int most = 64;
    constexpr std::size_t longest = 1 << 16;
    for (int count = 0; count < most && value.size() < longest; ++count) {
        const std::size_t start = value.find("var(");
        if (start == nowhere) return value;
        std::size_t end = start + 4;
        for (int depth = 1; end < value.size() && (depth += (value[end] == '(') - (value[end] == ')')) > 0;) ++end;
        const std::string inside = value.substr(start + 4, end - start - 4);
        const std::size_t comma = inside.find(',');
        const std::string name = lowercase(trim(inside.substr(0, comma)));
        const auto known = styles.variables.find(name);
        if (known == styles.variables.end() && comma == nowhere)
            return Problem{.message = fmt::format("this is ignored: no :root rule sets the variable {}", quote(name))};
        value.replace(start, end + 1 - start,
                      known != styles.variables.end() ? known->second : inside.substr(comma + 1));
    }
    return Problem{.message = "this is ignored: its variables stand for each other"};
}

bool applies(const CssRule& rule, const Viewport& viewport) {
    return std::ranges::all_of(rule.media, [&](const std::string& query) { return holds(query, viewport) == true; });
}

}  // namespace firsthand
