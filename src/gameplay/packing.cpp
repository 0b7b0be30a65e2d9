#include "gameplay/packing.h"

#include <algorithm>

namespace firsthand {

Value pack_fields(Fields fields, const void* owner) {
    Value packed = Value::table();
    for (const Field& field : fields) packed.set(field.name, get_field(field, owner));
    return packed;
}

bool unpack_fields(Fields fields, void* owner, const Value& packed) {
    return std::ranges::all_of(fields, [&](const Field& field) {
        return packed[field.name].is_nil() || static_cast<bool>(put_field(field, owner, packed[field.name]));
    });
}

Value pack_player(const Player& player) {
    // Binding every member by name makes a new one a compile error here.
    const auto& [mover, aim, held, health, eye_height, ticks_dead, lean, tilt] = player;
    const auto& [position, velocity, grounded, crouched, foothold, agility] = mover;
    return Value::table({{"position", position},
                         {"velocity", dvec3(velocity)},
                         {"grounded", grounded},
                         {"crouched", crouched},
                         {"foothold", foothold},
                         {"agility", pack_fields(agility_fields(), &agility)},
                         {"yaw", aim.yaw},
                         {"pitch", aim.pitch},
                         {"held", std::int64_t{held.bits}},
                         {"health", health},
                         {"eye_height", eye_height},
                         {"ticks_dead", ticks_dead},
                         {"lean", lean},
                         {"tilt", dvec3(tilt.x, tilt.y, tilt.z)}});
}

std::optional<Player> unpack_player(const Value& packed) {
    const auto* position = packed["position"].as<dvec3>();
    const auto* velocity = packed["velocity"].as<dvec3>();
    if (position == nullptr || velocity == nullptr || !is_finite(*position + *velocity)) return std::nullopt;
    Agility agility;
    if (!unpack_fields(agility_fields(), &agility, packed["agility"])) return std::nullopt;
    const auto number = [&](const char* name) { return packed[name].number().value_or(0); };
    const auto single = [&](const char* name) { return static_cast<float>(number(name)); };
    const auto bounded = [&](const char* name, double most) {
        const auto* vector = packed[name].as<dvec3>();
        return vector != nullptr && is_finite(*vector) ? clamp_length(*vector, most) : dvec3(0);
    };
    return Player{
        {*position, *velocity, packed["grounded"] == true, packed["crouched"] == true, single("foothold"), agility},
        turned({number("yaw"), number("pitch")}, {}),
        {static_cast<std::uint32_t>(number("held"))},
        single("health"),
        single("eye_height"),
        static_cast<int>(number("ticks_dead")),
        bounded("lean", 100),
        tilt_about(bounded("tilt", 1))};
}

Value pack_show(const Show& show) {
    Value pages = Value::table();
    for (const auto& [name, modal] : show.pages) pages.append(Value::table({{"name", name}, {"modal", modal}}));
    return Value::table(
        {{"values", show.values}, {"pages", pages}, {"music", show.music.name}, {"music_volume", show.music.volume}});
}

void unpack_show(const Value& packed, Show& show) {
    for (const auto& [name, value] : packed["values"].entries()) show.set(name, value);
    for (const auto& [place, page] : packed["pages"].entries())
        show.pages.push_back({std::string(page["name"].text()), page["modal"] == true});
    show.music = {std::string(packed["music"].text()), static_cast<float>(packed["music_volume"].number().value_or(1))};
}

}  // namespace firsthand
