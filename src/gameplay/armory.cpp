#include "gameplay/armory.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "gameplay/sounds.h"
#include "gameplay/world.h"

namespace firsthand {
namespace {

void load_named(World& world, const WeaponFile& file, const Move& move, Problems& problems) {
    const Problem where{file.path, move.line};
    const auto error = [&](std::string message) { problems.error({where.file, where.line, std::move(message)}); };
    if (!move.action.empty() && std::ranges::count(world.game.action_names, move.action) == 0)
        error(fmt::format("unknown action {}; {}", quote(move.action), suggest(move.action, world.game.action_names)));
    for (const std::string* name : {&move.sound, &move.hit_sound, &move.wall_sound}) {
        if (const Result<Path> found = name->empty() ? Path() : find_sound(world, *name, where); !found)
            error(found.problem().message);
    }
    Level& level = *world.level;
    Library library(*level.content, level.prefabs, world.behaviour.get(), problems);
    for (const std::string* name : {&move.effect, &move.wall_effect, &move.projectile}) {
        const Entities* prefab = name->empty() ? nullptr : library.prefab(*name, where);
        if (prefab != nullptr && name == &move.projectile && prefab->find<Projectile>(first_entity) == nullptr)
            error(fmt::format("the first block of {} must be a Projectile", quote(*name)));
    }
}

}  // namespace

Armory& Armory::of(World& world) {
    if (!world.armory) world.armory = std::make_shared<Armory>();
    return *world.armory;
}

void Armory::prepare(World& world) {
    const auto read_all = [&](const Entities& entities) {
        for (const auto& [id, weapon] : entities.all<Weapon>()) static_cast<void>(of(world).file_of(world, weapon));
    };
    read_all(world.entities());
    for (const auto& [name, prefab] : world.level->prefabs) read_all(prefab);
}

WeaponFile* Armory::file_of(World& world, const Weapon& weapon) {
    if (weapon.path.asset == no_index) return nullptr;
    const auto [entry, is_new] = files_.try_emplace(weapon.path.asset);
    WeaponFile& file = entry->second;
    if (!is_new) return &file;
    Problems problems;
    file = read_weapon_file(world.level->content->files[weapon.path.asset], problems);
    for (const Move& move : file.moves) load_named(world, file, move, problems);
    world.report(problems);
    return &file;
}

}  // namespace firsthand
