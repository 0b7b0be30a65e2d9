// Fields to and from values. fields.cpp reads them from text.
#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "world/fields.h"

namespace firsthand {
namespace {

struct Getter {
    const FieldRules& rules;

    Value operator()(Color* color) const { return dvec3(color->srgb); }
    Value operator()(ClockTime* time) const { return time->hour; }
    Value operator()(FileName* file) const { return *file ? Value(file->name) : Value(); }
    Value operator()(dvec2* pair) const { return dvec3(*pair, 0); }
    Value operator()(EntityName* entity) const { return entity->name.empty() ? Value(entity->id) : entity->name; }
    Value operator()(Choice choice) const { return rules.choices[*choice.index]; }

    Value operator()(Fog* fog) const {
        return Value::table({{"color", (*this)(&fog->color)}, {"near", fog->start}, {"far", fog->end}});
    }

    template <class T>
    Value operator()(T* plain) const {
        return *plain;
    }

    template <class T>
    Value operator()(std::optional<T>* maybe) const {
        return *maybe ? (*this)(&**maybe) : Value();
    }
};

// Each case returns what was wanted, or nothing if it has stored the value.
struct Putter {
    using Wanted = std::optional<std::string>;

    const FieldRules& rules;
    const Value& value;

    [[nodiscard]] bool in_range(double number) const { return number >= rules.least && number <= rules.most; }

    template <class T>
        requires std::is_arithmetic_v<T>
    Wanted operator()(T* target) const {
        const std::optional<double> number = value.number();
        if (!number) return "a number";
        if (!in_range(*number)) return fmt::format("a number from {} to {}", rules.least, rules.most);
        if (std::is_integral_v<T> && *number != std::floor(*number)) return "a whole number";
        *target = static_cast<T>(*number);
        return {};
    }

    Wanted operator()(dvec3* target) const {
        const auto* v = value.as<dvec3>();
        if (v == nullptr) return "a vector, such as vec(1, 2, 3)";
        if (!in_range(v->x) || !in_range(v->y) || !in_range(v->z))
            return fmt::format("numbers from {} to {}", rules.least, rules.most);
        if (rules.is_direction && *v == dvec3(0)) return "three numbers that are not all 0";
        *target = *v;
        return {};
    }

    Wanted operator()(dvec2* target) const {
        const auto* v = value.as<dvec3>();
        if (v == nullptr || !in_range(v->x) || !in_range(v->y))
            return fmt::format("a vector whose x and y are from {} to {}", rules.least, rules.most);
        *target = dvec2(*v);
        return {};
    }

    Wanted operator()(Color* target) const {
        dvec3 srgb = target->srgb;
        Wanted wanted = (*this)(&srgb);
        target->srgb = srgb;
        return wanted;
    }

    Wanted operator()(Fog* target) const {
        Fog fog;
        const bool is_valid = !Putter{{.least = 0, .most = 1}, value["color"]}(&fog.color) &&
                              !Putter{rules, value["near"]}(&fog.start) && !Putter{rules, value["far"]}(&fog.end);
        if (!is_valid || fog.start >= fog.end)
            return "a table such as {color = vec(0.5, 0.5, 0.6), near = 5, far = 40}";
        *target = fog;
        return {};
    }

    Wanted operator()(ClockTime* target) const { return Putter{{.least = 0, .most = 24}, value}(&target->hour); }

    Wanted operator()(bool* target) const {
        if (value.as<bool>() == nullptr) return "true or false";
        *target = *value.as<bool>();
        return {};
    }

    Wanted operator()(std::string* target) const {
        if (value.as<std::string>() == nullptr && !value.is_nil()) return "text";
        *target = value.text();
        return {};
    }

    Wanted operator()(FileName* target) const {
        FileName file;
        if ((*this)(&file.name)) return "a file's name";
        if (file.name != target->name) *target = file;
        return {};
    }

    Wanted operator()(EntityName* target) const {
        if (!value.entity() && !value.is_nil() && value.text().empty()) return "an entity, or its name";
        *target = {.name = std::string(value.text()), .id = value.entity()};
        return {};
    }

    Wanted operator()(Choice target) const {
        const auto chosen = std::ranges::find(rules.choices, value.text());
        if (chosen == rules.choices.end()) {
            std::string list;
            for (const std::string_view choice : rules.choices) list += (list.empty() ? "" : " or ") + quote(choice);
            return list;
        }
        *target.index = static_cast<std::uint8_t>(chosen - rules.choices.begin());
        return {};
    }

    Wanted operator()(Value* target) const {
        *target = value;
        return {};
    }

    template <class T>
    Wanted operator()(std::optional<T>* target) const {
        T inner{};
        if (Wanted wanted = value.is_nil() ? Wanted() : (*this)(&inner)) return wanted;
        *target = value.is_nil() ? std::nullopt : std::optional(inner);
        return {};
    }
};

}  // namespace

Value get_field(const Field& field, const void* owner) {
    return std::visit(Getter{field.rules}, field.in(const_cast<void*>(owner)));
}

Status put_field(const Field& field, void* owner, const Value& value) {
    const Putter::Wanted wanted = std::visit(Putter{field.rules, value}, field.in(owner));
    if (!wanted) return Done{};
    const bool is_short = !value.is_nil() && value.as<Value::Table>() == nullptr && !value.entity();
    const std::string given = is_short ? quote(to_text(value)) : std::string(kind_of(value));
    return Problem{.message = fmt::format("{} takes {}, not {}", field.name, *wanted, given)};
}

void hash_fields(Fields fields, const void* owner, Hasher& hasher) {
    for (const Field& field : fields) hash_value(get_field(field, owner), hasher);
}

}  // namespace firsthand
