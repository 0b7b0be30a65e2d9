#include "world/property.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/function_ref.h"
#include "core/text.h"
#include "world/behaviour.h"

namespace firsthand {
namespace {

// A member of each kind, so that a property is read and checked by the same code as a field.
struct Scratch {
    double number = 0;
    int integer = 0;
    bool boolean = false;
    std::string text;
    dvec3 vector{0};
    PropertyType choice{};  // Any enum will do.
};

Result<Value> through_field(const Property& property, FunctionRef<Status(const Field&, void*)> write) {
    static constexpr std::array by_type{
        field<&Scratch::number>(""), field<&Scratch::integer>(""), field<&Scratch::boolean>(""),
        field<&Scratch::text>(""),   field<&Scratch::vector>(""),  field<&Scratch::vector>(""),
        field<&Scratch::text>(""),   field<&Scratch::text>(""),
    };
    const std::vector<std::string_view> choices(property.choices.begin(), property.choices.end());
    Field field =
        choices.empty() ? by_type[static_cast<std::size_t>(property.type)] : firsthand::field<&Scratch::choice>("");
    field.name = property.name;
    field.rules = {property.least, property.most, choices};
    Scratch scratch;
    if (const Status written = write(field, &scratch); !written) return written.problem();
    // As a script would write it, so that 7 is not joined to text as "7.0".
    const bool is_whole =
        property.type == PropertyType::number && choices.empty() && scratch.number == std::floor(scratch.number);
    return is_whole && std::abs(scratch.number) < 1e15 ? Value(static_cast<std::int64_t>(scratch.number))
                                                       : get_field(field, &scratch);
}

std::optional<PropertyType> type_like(const Value& fallback) {
    if (fallback.number()) return PropertyType::number;
    if (fallback.as<bool>() != nullptr) return PropertyType::boolean;
    if (fallback.as<dvec3>() != nullptr) return PropertyType::vector;
    return fallback.as<std::string>() != nullptr ? std::optional(PropertyType::text) : std::nullopt;
}

Status read_declaration(const Value& declaration, Property& property) {
    const std::array<std::string, 8> keys{"type",    "default",  "min",       "max",
                                          "choices", "required", "extension", "name_in"};
    for (const auto& [key, value] : declaration.entries()) {
        if (std::ranges::count(keys, key.text()) == 0)
            return Problem{.message =
                               fmt::format("unknown key {}; {}", quote(to_text(key)), suggest(key.text(), keys))};
    }
    const std::vector<std::string> types(property_type_names.begin(), property_type_names.end());
    const auto named = std::ranges::find(types, declaration["type"].text());
    const std::optional<PropertyType> implied = type_like(declaration["default"]);
    if (named == types.end() && (!declaration["type"].is_nil() || !implied))
        return Problem{.message = "it needs a type; " + suggest(declaration["type"].text(), types)};
    property.type = named != types.end() ? static_cast<PropertyType>(named - types.begin()) : *implied;
    property.least = declaration["min"].number().value_or(property.type == PropertyType::color ? 0 : property.least);
    property.most = declaration["max"].number().value_or(property.most);
    property.extension = declaration["extension"].text();
    property.name_in = declaration["name_in"].text();
    property.required = declaration["required"] == true;
    for (const auto& [place, choice] : declaration["choices"].entries()) property.choices.push_back(to_text(choice));
    if (property.choices.size() > UINT8_MAX) return Problem{.message = "it has more than 255 choices"};
    const Result<Value> fallback = fit_property(property, declaration["default"]);
    if (!fallback) return Problem{.message = "its default is wrong: " + fallback.problem().message};
    property.fallback = *fallback;
    return Done{};
}

}  // namespace

Result<Property> declare_property(std::string_view name, const Value& declaration) {
    Property property{std::string(name)};
    const bool is_bare = declaration.as<Value::Table>() == nullptr;
    const Status read = read_declaration(is_bare ? Value::table({{"default", declaration}}) : declaration, property);
    if (read) return property;
    return Problem{.message = fmt::format("the property {}: {}", quote(name), read.problem().message)};
}

Result<Value> read_property(const Property& property, std::string_view keyword, std::string_view text) {
    return through_field(property,
                         [&](const Field& field, void* owner) { return set_field(field, owner, keyword, text, 0); });
}

Result<Value> fit_property(const Property& property, const Value& value) {
    if (value.is_nil() || (property.type == PropertyType::entity && value.entity())) return value;
    return through_field(property, [&](const Field& field, void* owner) { return put_field(field, owner, value); });
}

const Property* ScriptInfo::property(std::string_view keyword) const {
    const auto found =
        std::ranges::find_if(properties, [&](const Property& p) { return same_keyword(p.name, keyword); });
    return found != properties.end() ? &*found : nullptr;
}

bool ScriptInfo::has_method(std::string_view name) const {
    return std::ranges::count(methods, name) > 0;
}

}  // namespace firsthand
