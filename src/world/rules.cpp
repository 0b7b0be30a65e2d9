#include "world/rules.h"

#include "world/components.h"

namespace firsthand {
namespace {

constexpr FieldRules hidden{.hidden = true};
constexpr std::array<std::string_view, 3> body_shapes{"hull", "box", "sphere"};
constexpr std::array<std::string_view, 3> media{"air", "water", "ladder"};

}  // namespace

Fields Origin::fields() {
    static constexpr std::array table{field<&Origin::home>("home", hidden),
                                      field<&Origin::home_rotation>("home_rotation", hidden)};
    return table;
}

Fields Script::fields() {
    static constexpr std::array table{
        field<&Script::path>("script", {.file = FileKind::script}),
        field<&Script::properties>("properties", hidden),
        field<&Script::started>("started", hidden),
    };
    return table;
}

Fields Signals::fields() {
    static constexpr std::array table{field<&Signals::list>("list", hidden)};
    return table;
}

Fields Timers::fields() {
    static constexpr std::array table{field<&Timers::list>("list", hidden), field<&Timers::next>("next", hidden)};
    return table;
}

Fields Lifetime::fields() {
    static constexpr std::array table{
        field<&Lifetime::seconds>("lifetime", {.least = 0}),
        field<&Lifetime::counted>("counted", hidden),
        field<&Lifetime::ends>("ends", hidden),
    };
    return table;
}

Fields Glide::fields() {
    static constexpr std::array table{
        field<&Glide::position>("position", hidden),
        field<&Glide::rotation>("rotation", hidden),
        field<&Glide::speed>("speed", hidden),
        field<&Glide::turn_speed>("turn_speed", hidden),
        field<&Glide::acceleration>("acceleration", hidden),
        field<&Glide::pace>("pace", hidden),
        field<&Glide::pivot>("pivot", hidden),
    };
    return table;
}

Fields Body::fields() {
    static constexpr std::array table{
        field<&Body::mass>("mass", {.least = 0}),
        field<&Body::friction>("friction", {.least = 0, .most = 10}),
        field<&Body::bounce>("bounce", {.least = 0, .most = 1}),
        field<&Body::shape>("shape", {.choices = body_shapes}),
        field<&Body::velocity>("velocity", {.least = -1e4, .most = 1e4}),
        field<&Body::spin>("spin", {.least = -1e6, .most = 1e6}),
    };
    return table;
}

Fields Trigger::fields() {
    static constexpr std::array table{
        field<&Trigger::medium>("medium", {.choices = media}),
        field<&Trigger::inside>("inside", hidden),
    };
    return table;
}

Fields Health::fields() {
    static constexpr std::array table{field<&Health::health>("health", {.least = 0})};
    return table;
}

Fields Usable::fields() {
    static constexpr std::array table{field<&Usable::prompt>("prompt")};
    return table;
}

bool is_movable(const Entities& entities, EntityId id) {
    for (; id; id = entities.parent(id)) {
        const auto* body = entities.find<Body>(id);
        if (id == player_entity || entities.find<Script>(id) != nullptr || (body != nullptr && body->mass > 0))
            return true;
    }
    return false;
}

EntityId whole_of(const Entities& entities, EntityId id) {
    for (;;) {
        const auto* origin = entities.find<Origin>(id);
        if (origin == nullptr || !origin->is_part || !entities.parent(id)) return id;
        id = entities.parent(id);
    }
}

EntityId part_of(const Entities& entities, EntityId whole, std::string_view name) {
    for (const EntityId child : entities.children(whole)) {
        const auto* origin = entities.find<Origin>(child);
        if (origin == nullptr || !origin->is_part) continue;
        if (origin->part == name) return child;
        if (const EntityId deeper = part_of(entities, child, name)) return deeper;
    }
    return {};
}

EntityId find_entity(const Entities& entities, std::string_view name) {
    if (name == "player") return player_entity;
    return name == "eye" ? eye_entity : entities.named(name);
}

std::string_view name_of(const Entities& entities, EntityId id) {
    if (id == player_entity) return "player";
    if (id == eye_entity) return "eye";
    const auto* identity = entities.find<Identity>(id);
    return identity != nullptr ? std::string_view(identity->name) : "";
}

}  // namespace firsthand
