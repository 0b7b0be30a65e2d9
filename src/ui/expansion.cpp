#include "ui/expansion.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "core/function_ref.h"
#include "core/text.h"
#include "ui/css_properties.h"
#include "ui/document.h"
#include "ui/html_reader.h"

namespace firsthand {
namespace {

// Past these a page is cut short, so that a script's huge list cannot stall the game.
constexpr std::size_t longest_html = 1 << 17;
constexpr std::size_t most_visits = 50'000;

using Attributes = std::map<std::string, Value, std::less<>>;

// Whether text can go into a CSS value without ending it or calling anything.
bool is_inert(std::string_view text) {
    const auto is_sign = [](char c) { return (c >= 0 && c < ' ') || std::strchr(";:!{}()[]\"'\\*", c) != nullptr; };
    return std::ranges::none_of(text, is_sign) || read_color(text);
}

double number_in(const Value& value, double otherwise) {
    const double number = value.number().value_or(to_number(value.text()).value_or(otherwise));
    return std::isfinite(number) ? number : otherwise;
}

void add_class(Attributes& attributes, std::string_view name) {
    Value& classes = attributes["class"];
    classes = fmt::format("{} {}", to_text(classes), name);
}

class Expander {
public:
    Expander(const PageSource& page, Scope scope, const Viewport& viewport, std::optional<std::size_t> focus)
        : page_(page), scope_(std::move(scope)), viewport_(viewport), focus_(focus) {}

    Expansion expand() {
        visit_shown({&page_.body, 1}, [&](const PageNode& node) { write(node); });
        return std::move(out_);
    }

private:
    using Visit = FunctionRef<void(const PageNode&)>;

    // Each node as often as its data-if, data-else and data-for say, with the loop's names in scope.
    void visit_shown(std::span<const PageNode> nodes, Visit visit) {
        bool chain_shown = false;
        for (const PageNode& node : nodes) {
            if (node.tag.empty()) {
                visit(node);
            } else if (!node.is_else || !chain_shown) {
                chain_shown = node.loop ? visit_each(node, visit) : visit_if(node, visit);
            }
        }
    }

    bool visit_if(const PageNode& node, Visit visit) {
        if (++visits_ > most_visits || out_.html.size() > longest_html) return false;
        if (node.condition && !counts_as_true(evaluate(*node.condition, scope_))) return false;
        visit(node);
        return true;
    }

    bool visit_each(const PageNode& node, Visit visit) {
        bool shown = false;
        const Value list = visits_ > most_visits ? Value() : evaluate(node.loop->list, scope_);
        for (const auto& [key, item] : list.entries()) {
            scope_.locals.insert(scope_.locals.end(), {{node.loop->key, &key}, {node.loop->item, &item}});
            shown = visit_if(node, visit) || shown;
            scope_.locals.resize(scope_.locals.size() - 2);
        }
        return shown;
    }

    [[nodiscard]] std::string text_of(const std::optional<Expression>& bound) const {
        return bound ? to_text(evaluate(*bound, scope_)).substr(0, longest_html / 4) : "";
    }

    // An attribute that is one binding and nothing else keeps that value's kind.
    [[nodiscard]] Value value_of(const BoundText& text) const {
        const auto& pieces = text.pieces;
        if (pieces.size() == 2 && pieces[0].written.empty() && pieces[1].written.empty())
            return evaluate(*pieces[0].bound, scope_);
        std::string joined;
        for (const auto& [written, bound] : pieces) joined += written + text_of(bound);
        return joined;
    }

    [[nodiscard]] std::string css_of(std::string_view name, const BoundText& text) const {
        std::string joined;
        for (const auto& [written, bound] : text.pieces) {
            const Value value = bound ? evaluate(*bound, scope_) : Value();
            const std::string filled = value.as<double>() ? fmt::format("{:.3f}", *value.number()) : to_text(value);
            if (!is_inert(filled)) return "";
            joined += written + filled;
        }
        const Result<std::string> value = with_variables(joined, page_.styles);
        return value && check_declaration(name, *value) ? translate_declaration(name, *value, viewport_) : "";
    }

    [[nodiscard]] Attributes attributes_of(const PageNode& node) const {
        Attributes attributes;
        for (const auto& [name, text] : node.attributes) {
            Value value = value_of(text);
            if (name == "value" || (!value.is_nil() && value != Value(false))) attributes[name] = std::move(value);
        }
        for (const auto& [name, condition] : node.classes) {
            if (counts_as_true(evaluate(condition, scope_))) add_class(attributes, name);
        }
        std::string style;
        for (const auto& [name, text] : node.style) style += css_of(name, text);
        if (!style.empty()) attributes["style"] = style;
        for (const char* side : {"width", "height"}) {
            const auto size = attributes.find(side);
            if (size != attributes.end() && !to_text(size->second).ends_with('%'))
                size->second =
                    fmt::format("{:.0f}", std::clamp(number_in(size->second, 0), 0.0, 1e4) * viewport_.scale());
        }
        return attributes;
    }

    static std::string start_tag(std::string_view tag, const Attributes& attributes) {
        std::string text = fmt::format("<{}", tag);
        for (const auto& [name, value] : attributes) {
            if (!value.is_nil()) text += fmt::format(R"( {}="{}")", name, escape_html(to_text(value)));
        }
        return text + '>';
    }

    void write(const PageNode& node) {
        for (const auto& [written, bound] : node.text.pieces) out_.html += written + escape_html(text_of(bound));
        if (node.tag.empty()) return;
        Attributes attributes = attributes_of(node);
        if (node.tag == "label") return write_label(node, attributes);
        if (node.tag == "input") return write_input(attributes);
        if (node.tag == "select") return write_select(node, attributes);
        if (node.tag == "button") add_control({Control::Kind::button, "", attributes["value"]}, attributes);
        out_.html += start_tag(node.tag, attributes);
        if (!is_void_tag(node.tag)) write_rest(node, node.tag);
    }

    void write_rest(const PageNode& node, std::string_view tag) {
        visit_shown(node.children, [&](const PageNode& child) { write(child); });
        out_.html += fmt::format("</{}>", tag);
    }

    void mark(Attributes& attributes, const char* name, std::size_t control) const {
        attributes[name] = static_cast<std::int64_t>(control);
        if (control == focus_) attributes["focused"] = "";
    }

    void add_control(Control control, Attributes& attributes) {
        if (attributes.contains("disabled")) return;
        control.autofocus = attributes.contains("autofocus");
        control.id = to_text(attributes["id"]);
        mark(attributes, control_attribute, out_.controls.size());
        out_.controls.push_back(std::move(control));
    }

    // A label stands for the first control in it.
    void write_label(const PageNode& node, Attributes& attributes) {
        const std::size_t start = out_.html.size();
        const std::size_t first = out_.controls.size();
        write_rest(node, "label");
        if (first < out_.controls.size()) mark(attributes, label_attribute, first);
        out_.html.insert(start, start_tag("label", attributes));
    }

    void write_input(Attributes& attributes) {
        const std::string type = to_text(attributes["type"]);
        add_class(attributes, type);
        if (type == "checkbox") {
            add_control({Control::Kind::checkbox, "", attributes.contains("checked")}, attributes);
            out_.html += start_tag("span", attributes) + R"(<span class="thumb"></span></span>)";
        } else if (type == "range") {
            Control range{Control::Kind::range, "", number_in(attributes["value"], 0), number_in(attributes["min"], 0)};
            range.most = std::max(number_in(attributes["max"], 100), range.least + 1e-6);
            range.step = std::max(number_in(attributes["step"], 1), 1e-6);
            add_control(range, attributes);
            out_.html += start_tag("span", attributes) +
                         fmt::format(R"(<span class="track"><span class="fill" style="width:{:.2f}%">)"
                                     R"(<span class="thumb"></span></span></span></span>)",
                                     range.share() * 100);
        }
    }

    // Only the chosen option is shown.
    void write_select(const PageNode& node, Attributes& attributes) {
        Control select{Control::Kind::select, "", attributes["value"]};
        const std::size_t start = out_.html.size();
        visit_shown(node.children, [&](const PageNode& option) {
            if (option.tag != "option") return;
            select.options.push_back(attributes_of(option)["value"]);
            if (select.options.size() > 1 && to_text(select.options.back()) != to_text(select.value)) return;
            out_.html.resize(start);
            write_rest(option, "span");
        });
        if (select.options.empty()) out_.html += "</span>";
        add_class(attributes, "select");
        add_control(std::move(select), attributes);
        out_.html.insert(start, start_tag("span", attributes));
    }

    const PageSource& page_;
    Scope scope_;
    Viewport viewport_;
    std::optional<std::size_t> focus_;
    std::size_t visits_ = 0;
    Expansion out_{"<!doctype html>"};
};

}  // namespace

Expansion expand_page(const PageSource& page, Scope scope, const Viewport& viewport, std::optional<std::size_t> focus) {
    return Expander(page, std::move(scope), viewport, focus).expand();
}

}  // namespace firsthand
