#include "gameplay/lives.h"

#include <fmt/core.h>

#include <algorithm>

#include "gameplay/world.h"

namespace firsthand {
namespace {

constexpr std::size_t most_entities = 500'000;

// Warnings are logged, and the first error is returned for the script's line to be put to it.
Status outcome(World& world, Problems& problems) {
    const std::vector<Problem> errors = std::exchange(problems.errors, {});
    world.report(problems);
    return errors.empty() ? Status(Done{}) : Problem{.message = describe(errors[0])};
}

void detach_all_below(World& world, EntityId id) {
    world.behaviour->detach(id);
    for (const EntityId child : world.entities().children(id)) detach_all_below(world, child);
}

}  // namespace

Result<EntityId> spawn(World& world, std::string_view prefab) {
    Level& level = *world.level;
    if (level.entities.count() >= most_entities)
        return Problem{.message = fmt::format("a level can have {} entities, and this one is full", most_entities)};
    Problems problems;
    const Entities* original =
        Library(*level.content, level.prefabs, world.behaviour.get(), problems).prefab(prefab, {});
    if (const Status loaded = outcome(world, problems); !loaded) return loaded.problem();
    const std::vector<EntityId> made = copy_entities(*original, level.entities, [](EntityId) { return 0; });
    for (const EntityId id : std::span(made).subspan(first_entity.index)) {
        level.entities.edit<Origin>(id).source = prefab;
        bind_script(world, id);
        if (level.entities.find<Script>(id) != nullptr) world.unbound.push_back(id);
    }
    return made[first_entity.index];
}

void doom(World& world, EntityId id) {
    if (!exists(world, id) || id == player_entity || id == eye_entity) return;
    world.entities().edit<Transform>(id).enabled = false;
    world.entities().edit_quietly<Origin>(id).doomed = true;
    world.doomed.push_back(id);
}

bool exists(const World& world, EntityId id) {
    const auto* origin = world.entities().find<Origin>(id);
    return world.entities().alive(id) && (origin == nullptr || !origin->doomed);
}

void bury_doomed(World& world) {
    for (const EntityId id : world.doomed) {
        if (!world.entities().alive(id)) continue;
        detach_all_below(world, id);
        world.entities().destroy(id);
    }
    world.doomed.clear();
}

void bind_script(World& world, EntityId id) {
    Entities& entities = world.entities();
    if (entities.find<Script>(id) != nullptr) world.behaviour->attach(id);
    if (entities.find<Usable>(id) != nullptr || id == player_entity) return;
    const ScriptInfo* info = world.behaviour->info(id);
    const auto* signals = entities.find<Signals>(id);
    const auto is_use = [](const Value::Entry& signal) { return signal.value["event"] == "use"; };
    if ((info != nullptr && info->has_method("on_use")) ||
        (signals != nullptr && std::ranges::any_of(signals->list.entries(), is_use)))
        entities.edit_quietly<Usable>(id).prompt = "Use";
}

Status load_files(World& world, EntityId id) {
    Problems problems;
    world.level->content->load(world.entities(), std::array{id}, {}, problems, Content::Reach::confined);
    return outcome(world, problems);
}

void place_in_world(World& world, EntityId id, const dmat4& transform) {
    Entities& entities = world.entities();
    const dmat4 local = entities.parent(id) ? inverse_affine(entities.frame_of(id)) * transform : transform;
    if (!is_finite(dvec3(local[3]))) return;
    auto& own = entities.edit<Transform>(id);
    // A mirror is in the scale, and must not get into the rotation too.
    own.position = local[3];
    own.rotation = rotation_of(local * compose(dvec3(0), dvec3(0), glm::sign(own.scale + 1e-300)));
}

}  // namespace firsthand
