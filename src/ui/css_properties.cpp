#include "ui/css_properties.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/text.h"
#include "ui/effects.h"

namespace firsthand {
namespace {

// What the words of a value may be, beside the property's keywords.
enum Takes : std::uint8_t { keyword = 0, length = 1, number = 2, color = 4, image = 8, slash = 16, anything = 32 };

struct Property {
    std::string_view names;
    int takes = keyword;
    std::string_view keywords;
    bool (*accepts)(std::string_view) = nullptr;  // For a value with a grammar of its own, which `keywords` shows.
};

bool is_transform(std::string_view value) {
    return read_transform(value, {}).has_value();
}

bool is_shadow(std::string_view value) {
    return read_shadows(value, {}).has_value();
}

constexpr auto properties = std::to_array<Property>({
    {"display", keyword,
     "none block inline inline-block list-item table inline-table table-row table-cell table-caption "
     "table-row-group table-header-group table-footer-group"},
    {"position", keyword, "static relative absolute fixed"},
    {"inset left right top bottom width height", length, "auto"},
    {"min-width min-height text-indent border-spacing", length},
    {"max-width max-height", length, "none"},
    {"margin margin-left margin-right margin-top margin-bottom", length, "auto"},
    {"padding padding-left padding-right padding-top padding-bottom", length},
    {"box-sizing", keyword, "content-box border-box"},
    {"float", keyword, "none left right"},
    {"clear", keyword, "none left right both"},
    {"overflow overflow-y", keyword, "visible hidden auto scroll"},
    {"visibility", keyword, "visible hidden"},
    {"z-index opacity", number},
    {"border border-left border-right border-top border-bottom", length | color, "none solid"},
    {"border-width border-left-width border-right-width border-top-width border-bottom-width", length},
    {"border-style border-left-style border-right-style border-top-style border-bottom-style", keyword, "none solid"},
    {"color background-color border-color border-left-color border-right-color border-top-color border-bottom-color",
     color},
    {"border-radius border-top-left-radius border-top-right-radius border-bottom-right-radius "
     "border-bottom-left-radius",
     length},
    {"border-collapse", keyword, "collapse separate"},
    {"background", length | color | image | slash,
     "none repeat repeat-x repeat-y no-repeat left right top bottom center cover contain"},
    {"background-image", image, "none"},
    {"background-repeat", keyword, "repeat repeat-x repeat-y no-repeat"},
    {"background-position transform-origin", length, "left right top bottom center"},
    {"background-size", length, "auto cover contain"},
    {"image-rendering", keyword, "auto pixelated"},
    {"font font-family content", anything},
    {"font-size", length, "xx-small x-small small medium large x-large xx-large"},
    {"font-weight", number, "normal bold"},
    {"font-style", keyword, "normal italic"},
    {"line-height letter-spacing", length | number, "normal"},
    {"text-align", keyword, "left right center"},
    {"text-decoration", keyword, "none underline line-through"},
    {"text-transform", keyword, "none uppercase lowercase capitalize"},
    {"vertical-align", keyword, "baseline top middle bottom text-top text-bottom"},
    {"white-space", keyword, "normal nowrap pre pre-line pre-wrap"},
    {"list-style list-style-type", keyword, "none disc circle square decimal lower-alpha upper-alpha upper-roman"},
    {"transform", keyword, "none translate() rotate() scale()", is_transform},
    {"box-shadow text-shadow", keyword, "none 'X Y BLUR COLOUR'", is_shadow},
});

constexpr std::string_view in_place_of_flex = "lay things out with inline-block, float, position or a table";

const Property* find_property(std::string_view name) {
    const auto* found = std::ranges::find_if(properties, [&](const Property& p) { return is_among(name, p.names); });
    return found == properties.end() ? nullptr : found;
}

std::string advice_on(std::string_view name) {
    const auto starts = [&](auto... stems) { return (name.starts_with(stems) || ...); };
    if (starts("flex", "grid", "justify", "align", "place", "gap", "order")) return std::string(in_place_of_flex);
    if (starts("transition", "animation")) return "to move or fade something, bind its style to a value";
    if (starts("--")) return "variables can be set only in a :root rule outside @media";
    const std::string hint = suggest(name, css_property_names());
    return hint.starts_with("did you mean") ? hint : "docs/ui.md lists the properties that work";
}

bool is_image(std::string_view word) {
    const std::optional<CssCall> call = read_call(word);
    return call && (call->name == "url" || read_gradient(word));
}

bool takes_word(const Property& property, std::string_view word) {
    const std::optional<CssNumber> bare = read_css_number(word);
    return (property.takes & anything) != 0 || word == "inherit" || is_among(word, property.keywords) ||
           ((property.takes & length) != 0 && is_length(word)) ||
           ((property.takes & number) != 0 && bare && bare->unit.empty()) ||
           ((property.takes & color) != 0 && read_color(word)) || ((property.takes & image) != 0 && is_image(word)) ||
           ((property.takes & slash) != 0 && word == "/");
}

std::string what_it_takes(const Property& property) {
    std::string list;
    for (const auto& [kind, words] : {std::pair(length, "a length in px, em, rem, %, vw or vh"),
                                      {number, "a number"},
                                      {color, "a colour"},
                                      {image, "url(), linear-gradient(), radial-gradient()"}}) {
        if ((property.takes & kind) != 0) list += fmt::format(", {}", words);
    }
    for (const std::string_view word : split_css(property.keywords, ' ')) list += fmt::format(", {}", word);
    return list.substr(2);
}

std::pair<std::string_view, std::string_view> split_importance(std::string_view value) {
    constexpr std::string_view mark = "!important";
    if (!value.ends_with(mark)) return {value, ""};
    return {trim(value.substr(0, value.size() - mark.size())), mark};
}

// With a slash as a word of its own.
std::vector<std::string_view> words_of(std::string_view value) {
    std::vector<std::string_view> words;
    for (const std::string_view part : split_css(value, '/')) {
        if (!words.empty()) words.emplace_back("/");
        std::ranges::copy(split_css(part, ' '), std::back_inserter(words));
    }
    return words;
}

std::string swap_brackets(std::string_view text) {
    std::string swapped(text);
    for (char& c : swapped) {
        if (const std::size_t at = std::string_view("()[]").find(c); at != std::string_view::npos) c = "[]()"[at];
    }
    return swapped;
}

std::string translate_value(std::string_view value, const Viewport& viewport, bool rounded);

std::string translate_word(std::string_view word, const Viewport& viewport, bool rounded) {
    if (const std::optional<CssNumber> number = read_css_number(word)) {
        const std::optional<float> pixels = absolute_length(*number, viewport);
        if (!pixels) return fmt::format("{:.4f}{}", number->value, number->unit);
        // A hairline must not vanish in a small window.
        const float whole = std::copysign(std::max(std::round(std::abs(*pixels)), *pixels == 0 ? 0.0f : 1.0f), *pixels);
        return fmt::format("{:.2f}px", std::clamp(rounded ? whole : *pixels, -1e5f, 1e5f));
    }
    const std::optional<CssCall> call = read_call(word);
    if (const std::optional<Rgba8> c = call || word.starts_with('#') ? read_color(word) : std::nullopt)
        return fmt::format("rgba({},{},{},{:.4f})", c->r, c->g, c->b, std::min((c->a + 0.25) / 255, 1.0));
    if (!call) return std::string(word);
    if (call->name == "url") return fmt::format("url({})", unquoted(call->inside));
    if (call->name.ends_with("gradient")) return fmt::format("url({})", swap_brackets(word));
    return fmt::format("{}({})", call->name, translate_value(call->inside, viewport, rounded));
}

std::string translate_value(std::string_view value, const Viewport& viewport, bool rounded) {
    std::string translated;
    for (const std::string_view part : split_css(value, ',')) {
        if (!translated.empty()) translated.back() = ',';
        for (const std::string_view word : split_css(part, ' '))
            translated += translate_word(word, viewport, rounded) + ' ';
    }
    return std::string(trim(translated));
}

using Longhands = std::vector<std::pair<std::string, std::string>>;

Longhands expand_inset(const std::vector<std::string_view>& words) {
    const auto word = [&](std::size_t i, std::string_view otherwise) {
        return i < words.size() ? words[i] : otherwise;
    };
    const std::string_view right = word(1, words[0]);
    Longhands sides;
    sides.emplace_back("top", words[0]);
    sides.emplace_back("right", right);
    sides.emplace_back("bottom", word(2, words[0]));
    sides.emplace_back("left", word(3, right));
    return sides;
}

Longhands expand_font(const std::vector<std::string_view>& words) {
    Longhands parts{{"font-style", "normal"}, {"font-weight", "normal"}, {"line-height", "normal"}};
    auto word = words.begin();
    for (; word != words.end() && !is_length(*word); ++word) {
        if (*word != "normal") parts[*word == "italic" ? 0 : 1].second = *word;
    }
    if (word == words.end()) return {};
    parts.emplace_back("font-size", *word++);
    if (words.end() - word > 1 && *word == "/") {
        parts[2].second = word[1];
        word += 2;
    }
    if (word == words.end()) return {};
    parts.emplace_back("font-family", std::string(word->begin(), words.back().end()));
    return parts;
}

Longhands expand_background(const std::vector<std::string_view>& words) {
    Longhands parts{{"background", ""}, {"background-position", ""}, {"background-size", ""}};
    for (std::size_t placing = 1; const std::string_view word : words) {
        const bool places = is_length(word) || is_among(word, "left right top bottom center cover contain");
        if (word == "/") placing = 2;
        if (word != "/") parts[places ? placing : 0].second += fmt::format("{} ", word);
    }
    for (std::size_t i = 0; const char* otherwise : {"none", "0 0", "auto"}) {
        if (parts[i].second.empty()) parts[i].second = otherwise;
        ++i;
    }
    return parts;
}

// The shorthands that litehtml lacks or gets wrong.
Longhands expand(std::string_view name, std::string_view value) {
    if (name == "inset") return expand_inset(words_of(value));
    if (name == "font") return expand_font(words_of(value));
    if (name == "background") return expand_background(words_of(value));
    if (name == "overflow-y") name = "overflow";
    if (name.starts_with("border") && value == "none") {
        const std::string_view sides = name.substr(0, name.find("-style"));
        return {{fmt::format("{}-width", sides), "0"}};
    }
    return {{std::string(name), std::string(value)}};
}

std::string translate_longhand(std::string_view name, std::string_view value, const Viewport& viewport) {
    if (name == "font-family") return std::string(value);
    if (name == "content") return value.starts_with('\'') ? fmt::format("\"{}\"", unquoted(value)) : std::string(value);
    // litehtml takes every multiple of 100 for 400, but not a number with a fraction, which this gives it.
    return translate_value(value, viewport, name != "letter-spacing");
}

}  // namespace

std::vector<std::string> css_property_names() {
    std::vector<std::string> names;
    for (const Property& property : properties) {
        for (const std::string_view name : split_css(property.names, ' ')) names.emplace_back(name);
    }
    return names;
}

Status check_property(std::string_view name) {
    if (find_property(name) != nullptr) return Done{};
    return Problem{.message = fmt::format("the property {} is ignored; {}", quote(name), advice_on(name))};
}

Status check_declaration(std::string_view name, std::string_view value) {
    const Property* property = find_property(name);
    if (property == nullptr) return check_property(name);
    value = split_importance(value).first;
    const std::vector<std::string_view> words = words_of(value);
    const auto is_taken = [&](std::string_view word) { return takes_word(*property, word); };
    const bool accepted =
        property->accepts != nullptr ? property->accepts(value) : std::ranges::all_of(words, is_taken);
    if (accepted && !words.empty() && !expand(name, value).empty()) return Done{};

    std::string cause = fmt::format("{} needs a value", name);
    if (name == "font") cause = "font takes a size and a family, as in 'bold 16px/1.4 Inter'";
    if ((property->takes & anything) == 0) cause = fmt::format("{} takes {}", name, what_it_takes(*property));
    if (name == "display" && is_among(value, "flex inline-flex grid")) cause = in_place_of_flex;
    if (value.find(':') != std::string_view::npos && value.find('\n') != std::string_view::npos)
        cause = "is a semicolon missing?";
    return Problem{.message = fmt::format("{} is ignored; {}", quote(fmt::format("{}: {}", name, value)), cause)};
}

std::string translate_declaration(std::string_view name, std::string_view value, const Viewport& viewport) {
    const auto [plain, importance] = split_importance(value);
    std::string css;
    for (const auto& [longhand, part] : expand(name, plain))
        css += fmt::format("{}:{}{};", longhand, translate_longhand(longhand, part, viewport), importance);
    return css;
}

std::optional<std::string> gradient_in(std::string_view image_name) {
    const bool is_gradient = image_name.ends_with(']') && image_name.find("-gradient[") != std::string_view::npos;
    return is_gradient ? std::optional(swap_brackets(image_name)) : std::nullopt;
}

}  // namespace firsthand
