#include "world/rules.h"

#include "world/animation.h"
#include "world/components.h"
#include "world/fighters.h"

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

Fields Projectile::fields() {
    static constexpr std::array table{
        field<&Projectile::velocity>("velocity", {.least = -1e4, .most = 1e4}),
        field<&Projectile::radius>("radius", {.least = 0.001, .most = 100}),
        field<&Projectile::gravity>("gravity", {.least = -1000, .most = 1000}),
        field<&Projectile::bounce>("bounce", {.least = 0, .most = 1}),
        field<&Projectile::passes>("passes"),
        field<&Projectile::owner>("owner"),
    };
    return table;
}

Fields StateMachine::fields() {
    static constexpr std::array table{field<&StateMachine::state>("state", hidden),
                                      field<&StateMachine::since>("since", {.most = 1e15, .hidden = true})};
    return table;
}

Fields Trigger::fields() {
    static constexpr std::array table{
        field<&Trigger::medium>("medium", {.choices = media}),
        field<&Trigger::portals>("portals"),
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
        if (id == player_entity || entities.find<Script>(id) != nullptr || (body != nullptr && body->mass > 0) ||
            entities.find<Projectile>(id) != nullptr || entities.find<Character>(id) != nullptr ||
            is_animated(entities, id))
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

Ray gaze_of(const Entities& entities, float reach) {
    const dmat4 eye = entities.world_transform(eye_entity);
    return {eye[3], -dvec3(eye[2]), reach};
}

EntityId find_entity(const Entities& entities, std::string_view name) {
    if (name == "player") return player_entity;
    return name == "eye" ? eye_entity : entities.named(name);
}

EntityId resolve_name(const Entities& entities, EntityId from, std::string_view name) {
    const EntityId whole = whole_of(entities, from);
    // A whole's own lines may be the level's, so there the level's names come first.
    const EntityId named = find_entity(entities, name);
    if (named && whole == from) return named;
    if (name == "self") return whole;
    const EntityId part = entities.alive(whole) ? part_of(entities, whole, name) : EntityId{};
    return part ? part : named;
}

std::string_view name_of(const Entities& entities, EntityId id) {
    if (id == player_entity) return "player";
    if (id == eye_entity) return "eye";
    const auto* identity = entities.find<Identity>(id);
    return identity != nullptr ? std::string_view(identity->name) : "";
}

}  // namespace firsthand
