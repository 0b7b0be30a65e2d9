#pragma once

#include "ui/css_reader.h"
#include "ui/css_values.h"
#include "ui/font_files.h"
#include "ui/page_files.h"

namespace firsthand {

// All the stylesheets of one page, with their variables filled in and all that would be ignored taken out.
struct Styles {
    std::vector<CssRule> rules;
    std::map<std::string, std::string> variables;
    std::vector<FontFile> fonts;
};

// Both add to `rules`, and follow @import.
void add_stylesheet(const Path& file, PageFiles& files, std::vector<CssRule>& rules, int depth = 0);
void add_rules(std::vector<CssRule> read, PageFiles& files, std::vector<CssRule>& rules, int depth = 0);

[[nodiscard]] Styles make_styles(std::vector<CssRule> rules, PageFiles& files);

// Fills in the variables and finds the files. If the declaration would be ignored, it warns and returns false.
bool settle_declaration(Declaration& declaration, const Styles& styles, const Path& file, PageFiles& files);

// `value` with each var() replaced. The problem has no file or line yet.
Result<std::string> with_variables(std::string value, const Styles& styles);

// Whether the queries around a rule hold.
[[nodiscard]] bool applies(const CssRule& rule, const Viewport& viewport);

}  // namespace firsthand
