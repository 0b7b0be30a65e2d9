#pragma once

#include <vector>

#include "world/entities.h"

// The grammar of a scene: which keywords start a block, and what each block is made of.
namespace firsthand {

struct Block {
    std::string_view keyword;
    std::vector<std::size_t> components;  // By their places in component_types().
    std::string_view inline_field;        // The field that the rest of the keyword's own line sets.
    bool single = false;                  // A level has at most one.

    // What is part of the format but not yet of the engine. It is accepted, with a warning.
    std::vector<std::string_view> unbuilt_properties;
};

[[nodiscard]] std::span<const Block> scene_blocks();
[[nodiscard]] const Block* find_block(std::string_view keyword);

// Whether the entity has the component, or gains it when one of its properties is set, as a box does with a mass.
[[nodiscard]] bool can_have(const Entities& entities, EntityId id, std::size_t type);

struct FieldOf {
    const ComponentType* type = nullptr;
    const Field* field = nullptr;

    explicit operator bool() const { return field != nullptr; }
};

// The property of this name that scenes and scripts can set on the entity, and the names of them all.
[[nodiscard]] FieldOf find_field(const Entities& entities, EntityId id, std::string_view name);
[[nodiscard]] std::vector<std::string> field_names(const Entities& entities, EntityId id);

}  // namespace firsthand
