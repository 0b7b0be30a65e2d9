#include "world/blocks.h"

namespace firsthand {
namespace {

template <class... Ts>
std::vector<ComponentType> made_of() {
    return {{Ts::fields(), [](Entities& entities, EntityId id) -> void* { return &entities.edit<Ts>(id); }}...};
}

}  // namespace

std::span<const Block> scene_blocks() {
    static const std::vector<Block> blocks{
        {.keyword = "Model",
         .components = made_of<ModelShape, Transform, Surface, Identity>(),
         .inline_field = "path",
         .unbuilt_properties = {"Mass", "Script", "Signal"}},
        {.keyword = "Box",
         .components = made_of<BoxShape, Transform, Surface, Identity>(),
         .unbuilt_properties = {"Mass", "Script", "Signal"}},
        {.keyword = "Player",
         .components = made_of<PlayerStart>(),
         .inline_field = "position",
         .single = true,
         .unbuilt_properties = {"Signal"}},
        {.keyword = "Skybox", .components = made_of<Skybox>(), .inline_field = "path", .single = true},
        {.keyword = "Sun", .components = made_of<Sun, Identity>(), .single = true, .unbuilt_properties = {"Signal"}},
        {.keyword = "Light", .components = made_of<Light, Transform, Identity>(), .unbuilt_properties = {"Signal"}},
        {.keyword = "Environment", .components = made_of<Environment>(), .single = true},
        {.keyword = "PS1", .components = made_of<Ps1>(), .single = true},
        {.keyword = "Portal",
         .components = made_of<Transform, Identity>(),
         .unbuilt = true,
         .unbuilt_properties = {"Link", "Size", "Signal"}},
        {.keyword = "Terrain",
         .components = made_of<Identity>(),
         .unbuilt = true,
         .unbuilt_properties = {"Seed", "ViewDistance", "Signal"}},
        {.keyword = "Entity",
         .components = made_of<Transform, Identity>(),
         .unbuilt = true,
         .unbuilt_properties = {"*"}},
    };
    return blocks;
}

}  // namespace firsthand
