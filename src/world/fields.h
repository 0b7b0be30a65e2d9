#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "core/hash.h"
#include "core/ids.h"
#include "core/math.h"
#include "core/result.h"

// A field table lists a struct's properties once, for everything that reads or writes them by name: scenes,
// game.toml, the state hash and the trace.
namespace firsthand {

// In sRGB, as people write it.
struct Color {
    vec3 srgb{1};
};

struct Fog {
    Color color;
    float start = 0;  // m.
    float end = 0;
};

// Written as HH:MM.
struct ClockTime {
    double hour = 0;
};

// A file as a scene names it.
struct FileName {
    std::string name;
    int line = 0;
    std::uint32_t asset = no_index;  // Into the level's models or images, once they are loaded.

    explicit operator bool() const { return !name.empty(); }
};

// Another entity, as a scene names it.
struct EntityName {
    std::string name;
    int line = 0;
    EntityId id;  // Set once the whole scene has been read.
};

// An enum's value, by its place in the field's choices.
struct Choice {
    std::uint8_t* index;
};

using FieldValue = std::variant<bool*, int*, float*, std::optional<float>*, double*, dvec3*, Color*,
                                std::optional<Color>*, std::optional<Fog>*, ClockTime*, std::optional<ClockTime>*,
                                std::string*, FileName*, EntityName*, Choice>;

struct FieldRules {
    double least = -1e9;  // For each number in the value.
    double most = 1e9;
    std::span<const std::string_view> choices;
    bool is_direction = false;
};

struct Field {
    std::string_view name;  // In snake_case. Scenes write day_length as DayLength.
    FieldValue (*in)(void* owner);
    FieldRules rules;
};

using Fields = std::span<const Field>;

template <class Owner, class Value>
Owner* owner_of(Value Owner::*);

// One line of a table, as in field<&Sun::intensity>("intensity", {.least = 0}).
template <auto Member>
constexpr Field field(std::string_view name, FieldRules rules = {}) {
    const auto in = [](void* owner) -> FieldValue {
        auto& value = static_cast<decltype(owner_of(Member))>(owner)->*Member;
        if constexpr (std::is_enum_v<std::remove_reference_t<decltype(value)>>) {
            static_assert(sizeof value == 1);
            return Choice{reinterpret_cast<std::uint8_t*>(&value)};
        } else {
            return &value;
        }
    };
    return {name, in, rules};
}

[[nodiscard]] const Field* find_field(Fields fields, std::string_view name);

// Sets a field from the text after its keyword. The problem has no file.
Status set_field(const Field& field, void* owner, std::string_view keyword, std::string_view text, int line);

void hash_fields(Fields fields, const void* owner, Hasher& hasher);

// A JSON value, with numbers in full.
[[nodiscard]] std::string field_json(const Field& field, const void* owner);
[[nodiscard]] std::string text_json(std::string_view text);

// "DayLength" for "day_length".
[[nodiscard]] std::string scene_spelling(std::string_view name);

}  // namespace firsthand
