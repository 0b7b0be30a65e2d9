#pragma once

#include <vector>

#include "world/entities.h"

// The grammar of a scene: which keywords start a block, and what each block is made of.
namespace firsthand {

struct ComponentType {
    Fields fields;
    void* (*edit)(Entities& entities, EntityId id);
};

struct Block {
    std::string_view keyword;
    std::vector<ComponentType> components;
    std::string_view inline_field;  // The field that the rest of the keyword's own line sets.
    bool single = false;            // A level has at most one.

    // What is part of the format but not yet of the engine. It is accepted, with a warning.
    bool unbuilt = false;
    std::vector<std::string_view> unbuilt_properties;  // "*" stands for any.
};

[[nodiscard]] std::span<const Block> scene_blocks();

}  // namespace firsthand
