#include "ui/document.h"

#include "ui/css_properties.h"
#include "ui/painter.h"

namespace firsthand {
namespace {

// What a browser knows of tags, less its margins around the page.
constexpr const char* defaults = R"(
html, body { display: block; height: 100% }
head, style, script, title, link, meta { display: none }
div, p, h1, h2, h3, h4, h5, h6, ul, ol, dl, dt, dd, pre, hr, blockquote, figure, figcaption,
    header, footer, main, nav, section, article, aside, form, br { display: block }
p, ul, ol, dl, pre, blockquote { margin: 1em 0 }
ul, ol { padding-left: 1.5em }
ol { list-style-type: decimal }
li { display: list-item }
h1 { font-size: 2em; margin: 0.67em 0 }
h2 { font-size: 1.5em; margin: 0.83em 0 }
h3 { font-size: 1.17em; margin: 1em 0 }
h1, h2, h3, h4, h5, h6, b, strong, th { font-weight: bold }
i, em, cite { font-style: italic }
u { text-decoration: underline }
s, del { text-decoration: line-through }
small { font-size: 0.83em }
pre, code { font-family: monospace }
pre { white-space: pre }
img, button { display: inline-block }
table { display: table; border-collapse: separate }
thead { display: table-header-group }
tbody { display: table-row-group }
tfoot { display: table-footer-group }
caption { display: table-caption }
tr { display: table-row }
td, th { display: table-cell; vertical-align: middle }
)";

}  // namespace

struct Document::State {
    Container container;
    litehtml::context context;
    litehtml::css css;
    litehtml::document::ptr document;
};

Document::Document(const Styles& styles, const Path& page, const Viewport& viewport, Fonts& fonts, Images& images)
    : state_(new State{{styles.fonts, page, viewport, fonts, images}}) {
    state_->context.load_master_stylesheet(defaults);
    for (const CssRule& rule : styles.rules) {
        if (rule.declarations.empty() || !applies(rule, viewport)) continue;
        std::string text = rule.selector + '{';
        for (const Declaration& each : rule.declarations)
            text += translate_declaration(each.name, each.value, viewport);
        state_->css.parse_stylesheet((text + '}').c_str(), rule.file.c_str(), nullptr, nullptr);
    }
    state_->css.sort_selectors();
}

Document::~Document() = default;

void Document::lay_out(const std::string& html) {
    auto& [container, context, css, document] = *state_;
    document = litehtml::document::createFromUTF8(html.c_str(), &container, &context, &css);
    space_letters(*document->root(), container);
    document->render(container.viewport().size.x);
}

Painting Document::paint(float scroll) {
    return paint_document(*state_->document->root(), state_->container, scroll);
}

}  // namespace firsthand
