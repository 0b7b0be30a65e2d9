#pragma once

#include "core/result.h"
#include "ui/css_values.h"

// The one list of the CSS that works. All else is ignored, with a warning.
namespace firsthand {

[[nodiscard]] std::vector<std::string> css_property_names();

// Each problem says why the declaration will be ignored, and has no file or line yet.
Status check_property(std::string_view name);
Status check_declaration(std::string_view name, std::string_view value);

// A declaration that has passed the check, in the terms that litehtml and the painter take, with its semicolon.
[[nodiscard]] std::string translate_declaration(std::string_view name, std::string_view value,
                                                const Viewport& viewport);

// litehtml takes a gradient only as an image's name, which may have no brackets. This undoes the disguise.
[[nodiscard]] std::optional<std::string> gradient_in(std::string_view image_name);

}  // namespace firsthand
