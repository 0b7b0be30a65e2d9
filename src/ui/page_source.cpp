#include "ui/page_source.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "ui/css_properties.h"
#include "ui/html_reader.h"

namespace firsthand {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

void find_stylesheets(const HtmlNode& node, const Path& file, PageFiles& files, std::vector<CssRule>& rules) {
    const HtmlAttribute* link = node.tag == "link" ? node.find("href") : nullptr;
    if (const std::optional<Path> sheet = link ? files.find("stylesheet", link->value, file, node.line) : std::nullopt)
        add_stylesheet(*sheet, files, rules);
    for (const HtmlNode& child : node.children) {
        if (node.tag == "style") add_rules(read_css(child.text, file, child.line, files.problems), files, rules);
        find_stylesheets(child, file, files, rules);
    }
}

// litehtml makes an element of every space.
std::string without_indents(std::string_view text) {
    std::string kept;
    for (const char c : text) {
        if (!kept.ends_with('\n') || (c != ' ' && c != '\t')) kept += c;
    }
    return kept;
}

bool is_bound(const BoundText& text) {
    return text.pieces.size() > 1;
}

class PageCompiler {
public:
    PageCompiler(PageSource& page, PageFiles& files) : page_(page), files_(files) {}

    // What is in <html> and <head> goes into the body with the rest.
    void add_contents(const HtmlNode& parent, PageNode& node) {
        for (const HtmlNode& child : parent.children) {
            if (child.tag == "script") warn(child.line, "<script> is ignored; a game's Lua sets the values to bind");
            if (is_among(child.tag, "script style link meta title")) continue;
            if (child.tag == "body") add_attributes(child, page_.body);
            if (is_among(child.tag, "html head body")) {
                add_contents(child, node);
                continue;
            }
            PageNode compiled = compile(child);
            if (compiled.is_else) check_else(node, child.line);
            node.children.push_back(std::move(compiled));
        }
    }

private:
    void error(int line, std::string message) { files_.problems.error({page_.file, line, std::move(message)}); }
    void warn(int line, std::string message) { files_.problems.warn({page_.file, line, std::move(message)}); }

    PageNode compile(const HtmlNode& html) {
        PageNode node{html.tag};
        if (html.tag.empty()) node.text = bound_text(is_verbatim_ ? html.text : without_indents(html.text), html.line);
        check_control(html);
        add_attributes(html, node);
        const bool was_verbatim = std::exchange(is_verbatim_, is_verbatim_ || html.tag == "pre");
        add_contents(html, node);
        is_verbatim_ = was_verbatim;
        return node;
    }

    void check_else(const PageNode& parent, int line) {
        const auto before = std::find_if(parent.children.rbegin(), parent.children.rend(),
                                         [](const PageNode& node) { return !node.tag.empty(); });
        if (before == parent.children.rend() || (!before->condition && !before->loop))
            error(line, "data-else must come right after an element with data-if or data-for");
    }

    void check_control(const HtmlNode& html) {
        if (is_among(html.tag, "textarea canvas svg video audio iframe object embed"))
            warn(html.line, fmt::format("<{}> does nothing in a page", html.tag));
        if (!is_among(html.tag, "button input select")) return;
        if (html.find("id") == nullptr) warn(html.line, fmt::format("this <{}> has no id to send", html.tag));
        const HtmlAttribute* type = html.find("type");
        if (html.tag == "input" && (type == nullptr || !is_among(type->value, "range checkbox")))
            warn(html.line, R"(this <input> is ignored: it takes type="range" or type="checkbox")");
    }

    Expression expression(std::string_view text, int line) {
        if (trim(text).starts_with("game.state") || trim(text).starts_with("self.state") ||
            trim(text).starts_with("player.health"))
            warn(line, fmt::format("a page cannot see {}; give it the value with ui.set", quote(trim(text))));
        Result<Expression> read = read_expression(text);
        if (read) return std::move(*read);
        error(line, read.problem().message);
        return {};
    }

    BoundText bound_text(std::string_view text, int line) {
        BoundText bound;
        for (std::size_t open = 0; (open = text.find("{{")) != nowhere;) {
            const std::string_view written = text.substr(0, open);
            line += static_cast<int>(std::ranges::count(written, '\n'));
            const std::size_t close = text.find("}}", open);
            if (close == nowhere) {
                error(line, "this {{ has no }}");
                break;
            }
            const std::string inside = unescape_html(text.substr(open + 2, close - open - 2));
            bound.pieces.push_back({std::string(written), expression(inside, line)});
            line += static_cast<int>(std::ranges::count(inside, '\n'));
            text.remove_prefix(close + 2);
        }
        bound.pieces.push_back({std::string(text)});
        return bound;
    }

    void add_attributes(const HtmlNode& html, PageNode& node) {
        constexpr std::string_view class_prefix = "data-class-";
        for (const auto& [name, value, line] : html.attributes) {
            if (name == "data-if") {
                node.condition = expression(value, line);
            } else if (name == "data-else") {
                node.is_else = true;
            } else if (name == "data-for") {
                add_loop(value, line, node);
            } else if (name.starts_with(class_prefix)) {
                node.classes.emplace_back(name.substr(class_prefix.size()), expression(value, line));
            } else if (name.starts_with("data-")) {
                const std::array<std::string, 4> known{"data-if", "data-else", "data-for", "data-class-NAME"};
                warn(line, fmt::format("{} is ignored; {}", quote(name), suggest(name, known)));
            } else if (name == "style") {
                add_style(value, line, node);
            } else if (name.starts_with("on")) {
                warn(line, fmt::format("{} is ignored; a control sends its id to the game's scripts", quote(name)));
            } else {
                const BoundText& text = node.attributes.emplace_back(name, bound_text(value, line)).second;
                if (html.tag == "img" && name == "src" && !is_bound(text)) files_.find_image(value, page_.file, line);
            }
        }
    }

    void add_loop(std::string_view text, int line, PageNode& node) {
        const std::size_t in = text.find(" in ");
        const std::vector<std::string_view> names = split_css(text.substr(0, in), ',');
        if (in == nowhere || names.empty() || names.size() > 2) {
            error(line, fmt::format("data-for takes 'item in list' or 'key, item in list', not {}", quote(text)));
            return;
        }
        node.loop = {std::string(names.size() == 2 ? names[0] : ""), std::string(names.back()),
                     expression(text.substr(in + 4), line)};
    }

    // A bound value can be checked only once it is known.
    void add_style(std::string_view text, int line, PageNode& node) {
        for (Declaration& declaration : read_declarations(text, page_.file, line, files_.problems)) {
            if (declaration.value.find("{{") == nowhere) {
                if (!settle_declaration(declaration, page_.styles, page_.file, files_)) continue;
            } else if (const Status known = check_property(declaration.name); !known) {
                warn(declaration.line, known.problem().message);
                continue;
            }
            node.style.emplace_back(declaration.name, bound_text(declaration.value, declaration.line));
        }
    }

    PageSource& page_;
    PageFiles& files_;
    bool is_verbatim_ = false;
};

}  // namespace

std::optional<PageSource> read_page(const Path& file, std::span<const Path> stylesheets, PageFiles& files) {
    std::vector<CssRule> rules;
    for (const Path& sheet : stylesheets) add_stylesheet(sheet, files, rules);
    const std::optional<std::string> text = files.read(file);
    if (!text) return std::nullopt;
    const Result<HtmlNode> html = read_html(*text, file);
    if (!html) {
        files.problems.error(html.problem());
        return std::nullopt;
    }
    find_stylesheets(*html, file, files, rules);
    PageSource page{file, {"body"}, make_styles(std::move(rules), files)};
    PageCompiler(page, files).add_contents(*html, page.body);
    return files.problems.errors.empty() ? std::optional(std::move(page)) : std::nullopt;
}

}  // namespace firsthand
