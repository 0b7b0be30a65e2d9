#pragma once

#include "core/result.h"
#include "world/value.h"

// A field table lists a struct's properties once, for everything that reads or writes them by name: scenes,
// game.toml, scripts, saves, the state hash, the trace and the panel.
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

// Decides which of Content's lists a file joins: models, images, or for all the others, files.
enum class FileKind : std::uint8_t { image, model, sound, shader, script, data };

// A file as a scene or a script names it.
struct FileName {
    std::string name;
    int line = 0;
    std::uint32_t asset = no_index;  // Into the level's content, once it is loaded.

    explicit operator bool() const { return !name.empty(); }
};

// Another entity, by its name or by its id.
struct EntityName {
    std::string name;
    int line = 0;
    EntityId id;
};

// An enum's value, by its place in the field's choices.
struct Choice {
    std::uint8_t* index;
};

using FieldValue = std::variant<bool*, int*, float*, std::optional<float>*, double*, dvec2*, dvec3*,
                                std::optional<dvec3>*, Color*, std::optional<Color>*, std::optional<Fog>*, ClockTime*,
                                std::optional<ClockTime>*, std::string*, FileName*, EntityName*, Choice, Value*>;

struct FieldRules {
    double least = -1e9;  // For each number in the value.
    double most = 1e9;
    std::span<const std::string_view> choices;
    bool is_direction = false;
    FileKind file = FileKind::image;
    bool hidden = false;  // The engine's own: saved and hashed, but out of the reach of scenes and scripts.
};

struct Field {
    std::string_view name;  // In snake_case. Scenes write day_length as DayLength.
    FieldValue (*in)(void* owner);
    FieldRules rules;
};

using Fields = std::span<const Field>;

template <class Owner, class Member>
Owner* owner_of(Member Owner::*);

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

// Hidden fields are not found.
[[nodiscard]] const Field* find_field(Fields fields, std::string_view name);

// Sets a field from the text after its keyword. The problem has no file.
Status set_field(const Field& field, void* owner, std::string_view keyword, std::string_view text, int line);

// A colour and a pair are vectors, a time is in hours, a file and a choice are text, and fog is {color, near, far}.
[[nodiscard]] Value get_field(const Field& field, const void* owner);

// The reverse. A value of the wrong kind or out of range changes nothing, and the problem has no file.
Status put_field(const Field& field, void* owner, const Value& value);

void hash_fields(Fields fields, const void* owner, Hasher& hasher);

// "DayLength" for "day_length".
[[nodiscard]] std::string scene_spelling(std::string_view name);

}  // namespace firsthand
