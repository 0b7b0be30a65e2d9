#include "world/blocks.h"

#include <algorithm>

#include "core/text.h"

namespace firsthand {
namespace {

template <class... Ts>
std::vector<std::size_t> made_of() {
    return {component_index<Ts>...};
}

}  // namespace

std::span<const Block> scene_blocks() {
    static const std::vector<Block> blocks{
        {.keyword = "Model", .components = made_of<ModelShape, Transform, Surface>(), .inline_field = "mesh"},
        {.keyword = "Box", .components = made_of<BoxShape, Transform, Surface>()},
        {.keyword = "Player", .components = made_of<PlayerStart>(), .inline_field = "position", .single = true},
        {.keyword = "Skybox", .components = made_of<Skybox>(), .inline_field = "path", .single = true},
        {.keyword = "Sun", .components = made_of<Sun>(), .single = true},
        {.keyword = "Light", .components = made_of<Light, Transform>()},
        {.keyword = "Environment", .components = made_of<Environment>(), .single = true},
        {.keyword = "PS1", .components = made_of<Ps1>(), .single = true},
        {.keyword = "Point", .components = made_of<Transform>()},
        {.keyword = "Trigger", .components = made_of<Trigger, BoxShape, Transform>()},
        {.keyword = "Particles", .components = made_of<Particles, Transform>()},
        {.keyword = "Beam", .components = made_of<Beam, Transform>()},
        {.keyword = "Trail", .components = made_of<Trail, Transform>()},
        {.keyword = "Sprite", .components = made_of<Sprite, Transform>()},
        {.keyword = "Decal", .components = made_of<Decal, Transform>()},
        {.keyword = "Sound", .components = made_of<Sound, Transform>(), .inline_field = "file"},
        {.keyword = "Reverb", .components = made_of<Reverb, BoxShape, Transform>(), .inline_field = "room"},
        {.keyword = "Entity", .components = made_of<Transform>()},
        {.keyword = "Portal", .components = made_of<Portal, Transform>()},
        {.keyword = "Projectile", .components = made_of<Projectile, Transform>()},
        {.keyword = "Character", .components = made_of<Character, Transform>()},
        {.keyword = "Terrain", .unbuilt_properties = {"Seed", "ViewDistance"}},
    };
    return blocks;
}

const Block* find_block(std::string_view keyword) {
    const auto found =
        std::ranges::find_if(scene_blocks(), [&](const Block& b) { return same_keyword(b.keyword, keyword); });
    return found == scene_blocks().end() ? nullptr : &*found;
}

bool can_have(const Entities& entities, EntityId id, std::size_t type) {
    const auto has = [&](std::size_t other) { return entities.find(other, id) != nullptr; };
    switch (type) {
        case component_index<Identity>:
        case component_index<Script>: return true;
        case component_index<Animation>: return has(component_index<ModelShape>);
        case component_index<Attachment>:
        case component_index<Lifetime>:
        case component_index<Health>:
        case component_index<Weapon>:
        case component_index<Usable>: return has(component_index<Transform>);
        case component_index<ModelShape>:
        case component_index<Body>: return has(component_index<Surface>);
        default: return has(type);
    }
}

FieldOf find_field(const Entities& entities, EntityId id, std::string_view name) {
    for (const ComponentType& type : component_types()) {
        const Field* field = can_have(entities, id, type.index) ? find_field(type.fields, name) : nullptr;
        if (field != nullptr) return {&type, field};
    }
    return {};
}

std::vector<std::string> field_names(const Entities& entities, EntityId id) {
    std::vector<std::string> names;
    for (const ComponentType& type : component_types()) {
        for (const Field& field : can_have(entities, id, type.index) ? type.fields : Fields()) {
            if (!field.rules.hidden) names.emplace_back(field.name);
        }
    }
    return names;
}

}  // namespace firsthand
