#include "ui/html_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/text.h"
#include "ui/css_values.h"

namespace firsthand {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;
constexpr std::string_view white_space = " \t\r\n";
constexpr std::array<std::pair<char, std::string_view>, 5> entities{
    {{'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}, {'\'', "&#39;"}}};

bool may_stay_open(std::string_view tag) {
    return is_among(tag, "html head body p li dt dd tr td th thead tbody tfoot option");
}

bool is_ended_by(std::string_view open, std::string_view next) {
    if (open == "p") return is_among(next, "p div ul ol table h1 h2 h3 h4 h5 h6 hr pre section nav header footer");
    if (is_among(open, "td th")) return is_among(next, "td th tr");
    if (is_among(open, "dt dd")) return is_among(next, "dt dd");
    return open == "head" ? next == "body" : open == next && is_among(open, "li tr option");
}

class HtmlReader {
public:
    HtmlReader(std::string_view text, const Path& file) : rest_(text), file_(file) {}

    Result<HtmlNode> read() {
        while (!rest_.empty()) {
            if (const Status read = read_next(); !read) return read.problem();
        }
        if (const Status closed = close_down_to(1, "the file ends"); !closed) return closed.problem();
        return std::move(open_.front());
    }

private:
    std::string_view take(std::size_t count) {
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(taken.size());
        line_ += static_cast<int>(std::ranges::count(taken, '\n'));
        return taken;
    }

    void skip_space() { take(rest_.find_first_not_of(white_space)); }

    Result<std::string_view> take_until(std::string_view end, std::string_view what) {
        const std::size_t at = rest_.find(end);
        if (at == nowhere) return Problem{file_, line_, fmt::format("this {} has no {} to end it", what, end)};
        return take(at + end.size()).substr(0, at);
    }

    [[nodiscard]] bool starts_markup(std::size_t at) const {
        const auto next = static_cast<unsigned char>(at + 1 < rest_.size() ? rest_[at + 1] : ' ');
        return rest_[at] == '<' && (std::isalpha(next) != 0 || next == '/' || next == '!');
    }

    Status read_next() {
        if (!starts_markup(0)) return read_text();
        if (rest_.starts_with("</")) return read_end_tag();
        if (!rest_.starts_with("<!")) return read_start_tag();
        const auto skipped = take_until(rest_.starts_with("<!--") ? "-->" : ">", "comment");
        return skipped ? Status(Done{}) : skipped.problem();
    }

    // A binding may compare with <, so nothing inside one is markup.
    Status read_text() {
        std::size_t end = 0;
        while (end < rest_.size() && !starts_markup(end)) {
            const std::size_t close = rest_.substr(end).starts_with("{{") ? rest_.find("}}", end) : nowhere;
            end = close != nowhere ? close : end + 1;
        }
        const int line = line_;
        open_.back().children.push_back({.text = std::string(take(end)), .line = line});
        return Done{};
    }

    Status read_end_tag() {
        const Result<std::string_view> inside = take_until(">", "tag");
        if (!inside) return inside.problem();
        const std::string tag = lowercase(trim(inside->substr(2)));
        const auto match = std::find_if(open_.rbegin(), open_.rend() - 1, [&](auto& node) { return node.tag == tag; });
        if (match == open_.rend() - 1) return Problem{file_, line_, fmt::format("this </{}> closes nothing", tag)};
        const std::string event = fmt::format("the </{}> on line {}", tag, line_);
        Status closed = close_down_to(open_.rend() - match, event);
        if (closed) close();
        return closed;
    }

    Status read_start_tag() {
        constexpr std::size_t deepest = 32;
        HtmlNode node{.line = line_};
        node.tag = lowercase(take(rest_.find_first_of(" \t\r\n/>")).substr(1));
        for (skip_space(); !rest_.starts_with('>') && !rest_.starts_with("/>"); skip_space()) {
            if (const Status read = read_attribute(node); !read) return read.problem();
        }
        const bool is_empty = take(rest_.find('>') + 1).size() == 2 || is_void_tag(node.tag);
        while (is_ended_by(open_.back().tag, node.tag)) close();
        if (open_.size() > deepest) return Problem{file_, line_, fmt::format("tags go more than {} deep", deepest)};
        const std::string end = "</" + node.tag + '>';
        const bool is_raw = !is_empty && is_among(node.tag, "style script title");
        if (const int line = line_; is_raw) {
            const Result<std::string_view> text = take_until(end, "element");
            if (!text) return text.problem();
            node.children.push_back({.text = std::string(*text), .line = line});
        }
        open_.push_back(std::move(node));
        if (is_empty || is_raw) close();
        return Done{};
    }

    Status read_attribute(HtmlNode& node) {
        HtmlAttribute attribute{.line = line_};
        attribute.name = lowercase(take(rest_.find_first_of(" \t\r\n=/<>\"'{")));
        if (attribute.name.empty()) {
            return Problem{file_, line_,
                           fmt::format("an attribute or a > should follow in <{}, not {}", node.tag,
                                       rest_.empty() ? "the file's end" : quote(rest_.substr(0, 1)))};
        }
        if (skip_space(); rest_.starts_with('=')) {
            take(1);
            skip_space();
            const bool is_quoted = rest_.starts_with('"') || rest_.starts_with('\'');
            const Result<std::string_view> value =
                is_quoted ? take_until(take(1), "attribute") : take(rest_.find_first_of(" \t\r\n>"));
            if (!value) return value.problem();
            attribute.value = unescape_html(*value);
        }
        node.attributes.push_back(std::move(attribute));
        return Done{};
    }

    void close() {
        open_[open_.size() - 2].children.push_back(std::move(open_.back()));
        open_.pop_back();
    }

    Status close_down_to(std::size_t count, std::string_view event) {
        for (; open_.size() > count; close()) {
            const HtmlNode& node = open_.back();
            if (may_stay_open(node.tag)) continue;
            return Problem{file_, node.line, fmt::format("this <{0}> has no </{0}> before {1}", node.tag, event)};
        }
        return Done{};
    }

    std::string_view rest_;
    const Path& file_;
    int line_ = 1;
    std::vector<HtmlNode> open_{1};
};

}  // namespace

const HtmlAttribute* HtmlNode::find(std::string_view name) const {
    const auto found = std::ranges::find(attributes, name, &HtmlAttribute::name);
    return found == attributes.end() ? nullptr : &*found;
}

Result<HtmlNode> read_html(std::string_view text, const Path& file) {
    return HtmlReader(text, file).read();
}

bool is_void_tag(std::string_view tag) {
    return is_among(tag, "br hr img input link meta col wbr");
}

std::string unescape_html(std::string_view text) {
    std::string plain;
    while (!text.empty()) {
        const auto* entity = std::ranges::find_if(entities, [&](auto& each) { return text.starts_with(each.second); });
        plain += entity == entities.end() ? text.front() : entity->first;
        text.remove_prefix(entity == entities.end() ? 1 : entity->second.size());
    }
    return plain;
}

std::string escape_html(std::string_view text) {
    std::string escaped;
    for (const char c : text) {
        const auto* entity = std::ranges::find_if(entities, [&](auto& each) { return each.first == c; });
        if (entity != entities.end()) {
            escaped += entity->second;
        } else if (c != '\0') {
            escaped += c;
        }
    }
    return escaped;
}

}  // namespace firsthand
