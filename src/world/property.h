#pragma once

#include "world/fields.h"

namespace firsthand {

enum class PropertyType : std::uint8_t { number, integer, boolean, text, vector, color, entity, file };
inline constexpr std::array<std::string_view, 8> property_type_names{"number", "integer", "boolean", "text",
                                                                     "vector", "color",   "entity",  "file"};

// A setting that a script declares, and that scenes set.
struct Property {
    std::string name;
    PropertyType type = PropertyType::number;
    Value fallback;
    double least = -1e9;
    double most = 1e9;
    std::vector<std::string> choices;
    bool required = false;
    std::string extension;  // That a file must have.
    std::string name_in;    // Another property, in whose scene the text must be an entity's name.
};

// From an entry of a script's `properties`: a bare default, or a table with its type and limits.
[[nodiscard]] Result<Property> declare_property(std::string_view name, const Value& declaration);

// From the text after its keyword in a scene. An entity stays a name. Neither problem has a file or a line.
[[nodiscard]] Result<Value> read_property(const Property& property, std::string_view keyword, std::string_view text);

// The value as the property stores it.
[[nodiscard]] Result<Value> fit_property(const Property& property, const Value& value);

}  // namespace firsthand
