#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <set>

#include "core/text.h"
#include "script/api.h"
#include "script/handlers.h"
#include "script/scripts.h"

namespace firsthand {
namespace {

struct Parameter {
    std::string_view name;  // With its question mark.
    std::string_view type;
};

std::vector<Parameter> parameters_of(const Function& function) {
    std::vector<Parameter> parameters;
    for (std::string_view rest = function.parameters; !rest.empty();) {
        const std::size_t colon = rest.find(':');
        const std::size_t end = std::min(rest.find(',', rest[colon + 2] == '{' ? rest.find('}') : colon), rest.size());
        parameters.push_back({rest.substr(0, colon), rest.substr(colon + 2, end - colon - 2)});
        rest = trim(rest.substr(std::min(end + 1, rest.size())));
    }
    return parameters;
}

std::string prefix_of(const Module& module) {
    if (&module == &global_module()) return "";
    return module.name + std::string(module.is_class ? ":" : ".");
}

std::string in_cell(std::string_view text) {
    std::string cell;
    for (const char c : text) (cell += c == '|' ? "\\" : "") += c;
    return cell;
}

const char* type_of(const FieldValue& value) {
    const auto type = Overloaded{
        [](bool*) { return "boolean"; },
        [](dvec3*) { return "vec"; },
        [](Color*) { return "vec"; },
        [](std::optional<Color>*) { return "vec"; },
        [](std::optional<dvec3>*) { return "vec"; },
        [](std::optional<Fog>*) { return "{color: vec, near: number, far: number}"; },
        [](std::string*) { return "string"; },
        [](FileName*) { return "string"; },
        [](EntityName*) { return "Entity"; },
        [](Choice) { return "string"; },
        [](auto) { return "number"; },
    };
    return std::visit(type, value);
}

// Those of any block, since an editor cannot know which an entity is.
std::string component_fields() {
    std::map<std::string_view, std::set<std::string_view>> types;
    for (const ComponentType& type : component_types()) {
        for (const Field& field : type.fields) {
            if (!field.rules.hidden) types[field.name].insert(type_of(field.in(const_cast<void*>(type.defaults))));
        }
    }
    for (const std::string& name : member_names(entity_module())) types.erase(name);
    std::string text;
    for (const auto& [name, kinds] : types) text += fmt::format("---@field {} {}\n", name, fmt::join(kinds, "|"));
    return text + "---@field [string] any Its script's properties and methods.\n";
}

std::string annotate(const Module& module, const Function& function) {
    std::string text = fmt::format("\n---{}\n", function.summary);
    std::vector<std::string_view> names;
    for (const auto& [name, type] : parameters_of(function)) {
        text += fmt::format("---@param {} {}\n", name, type);
        names.push_back(name.substr(0, name.find('?')));
    }
    if (*function.result != '\0') text += fmt::format("---@return {}\n", function.result);
    const std::string prefix = &module == &vector_module() ? "Vector:" : prefix_of(module);
    return text + fmt::format("function {}{}({}) end\n", prefix, function.name, fmt::join(names, ", "));
}

}  // namespace

std::string lua_reference() {
    std::string page =
        "# Lua reference\n\n`firsthand api --markdown` writes this page from the bindings. [Scripts](scripts.md) says "
        "how the parts fit together.\n"
        "Units are metres, seconds and degrees. A field marked ✎ can be set.\n\n## What the engine calls\n\n| A "
        "script's function | When |\n| --- | --- |\n";
    for (const auto& [signature, summary] : handlers) page += fmt::format("| `{}` | {} |\n", signature, summary);
    for (const Module* module : all_modules()) {
        page += fmt::format("\n## {}\n\n{}\n\n| Name | Gives | Meaning |\n| --- | --- | --- |\n", module->name,
                            module->summary);
        for (const Accessor& accessor : module->accessors) {
            page += fmt::format("| `{}.{}`{} | {} | {} |\n", module->is_class ? "" : module->name, accessor.name,
                                accessor.set != nullptr ? " ✎" : "", in_cell(accessor.type), accessor.summary);
        }
        for (const Function& function : module->functions) {
            page += fmt::format("| `{}{}({})` | {} | {} |\n", module->is_class ? ":" : prefix_of(*module),
                                function.name, in_cell(function.parameters), function.result, function.summary);
        }
    }
    return page;
}

std::string lua_annotations() {
    std::string text = "---@meta\n-- Firsthand's API, for the Lua language server. `firsthand api` writes this file.\n";
    for (const Module* module : all_modules()) {
        const bool is_vector = module == &vector_module();
        if (module != &global_module()) {
            text += fmt::format("\n---{}\n---@class {}{}\n", module->summary, module->name,
                                module == &player_module() ? ": Entity" : "");
            for (const Accessor& accessor : module->accessors)
                text += fmt::format("---@field {} {} {}\n", accessor.name, accessor.type, accessor.summary);
            if (module == &entity_module()) text += component_fields();
            if (is_vector)
                text +=
                    "---@operator add(vec): vec\n---@operator sub(vec): vec\n---@operator mul(number|vec): "
                    "vec\n---@operator div(number|vec): vec\n---@operator unm: vec\n";
            text += fmt::format("{}{} = {{}}\n", module->is_class ? "local " : "", is_vector ? "Vector" : module->name);
        }
        for (const Function& function : module->functions) {
            if (function.name != std::string_view("require"))
                text += annotate(*module, function);  // The server knows it.
        }
    }
    return text + "\n---@type Player\nplayer = Player\n";
}

}  // namespace firsthand
