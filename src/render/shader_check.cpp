#include "render/shader_check.h"

#include "render/variants.h"

namespace firsthand {

GameShaders game_shaders_of(const Level& level) {
    GameShaders shaders;
    const auto add = [&](const FileName& name, Hook::Kind kind) {
        if (std::string path = shader_path(name, *level.content); !path.empty()) shaders.emplace(std::move(path), kind);
    };
    const auto add_all = [&](const Entities& entities) {
        for (const auto& row : entities.all<Surface>()) add(row.value.shader, Hook::Kind::material);
        for (const auto& row : entities.all<Environment>()) add(row.value.post_shader, Hook::Kind::post);
    };
    add_all(level.entities);
    for (const auto& [name, prefab] : level.prefabs) add_all(prefab);
    return shaders;
}

std::vector<Problem> mistakes_in(const GameShaders& shaders) {
    const Features features{Features::bits({Feature::game_shader, Feature::masked, Feature::lit, Feature::emissive})};
    Programs programs;
    for (const auto& [path, kind] : shaders) {
        for (const Pipeline::Kind look : {Pipeline::Kind::modern, Pipeline::Kind::ps1}) {
            if (kind == Hook::Kind::material) {
                programs.get(surface_recipe({look}, features, path, presets[0], {}));
            } else {
                programs.screen("game_post.frag", look == Pipeline::Kind::ps1 ? ps1_color_defines({}) : Defines{},
                                path);
            }
        }
    }
    return programs.problem() ? std::vector{*programs.problem()} : programs.mistakes();
}

}  // namespace firsthand
