#include "gameplay/levels.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "gameplay/hands.h"
#include "gameplay/inventory.h"
#include "gameplay/packing.h"
#include "gameplay/signals.h"
#include "gameplay/snapshot.h"
#include "gameplay/spawn.h"
#include "gameplay/tick.h"
#include "gameplay/world.h"

namespace firsthand {
namespace {

std::shared_ptr<Level> read(World& world, const Game& game, std::shared_ptr<Content> content,
                            const std::optional<std::string>& text, Problems& problems) {
    auto level = std::make_shared<Level>(read_level(std::move(content), text, world.behaviour.get(), problems));
    Library library(*level->content, level->prefabs, world.behaviour.get(), problems);
    for (const std::string& item : game.items) {
        if (library.has_prefab(item)) library.prefab(item, {game.settings});
    }
    if (!game.script.empty()) {
        level->original.edit<Script>(player_entity).path = {game.script};
        library.script(game.script, {game.settings});
        level->content->load(level->original, std::array{player_entity}, game.settings, problems);
    }
    if (may_have_portals(*level)) library.prefab(player_body_prefab, {level->file});
    return level;
}

std::shared_ptr<Level> read(World& world, const Path& file, const std::optional<std::string>& text,
                            Problems& problems) {
    const ContentRequest request{file, world.game.resolver, world.cache, world.setup.decode_images};
    return read(world, world.game, std::make_shared<Content>(request), text, problems);
}

// By the name that saves and scripts give it.
std::shared_ptr<Level> read_named(World& world, const std::string& name, Problems& problems) {
    if (world.scene_text && name == world.level->name)
        return read(world, world.level->file, world.scene_text, problems);
    const Game& game = world.game;
    const Lookup lookup = game.resolver.find_confined(name, game.root_file());
    if (!lookup) {
        problems.error({.message = lookup.remark("level", name)});
        return nullptr;
    }
    if (world.setup.progress) world.setup.progress(name, 0);
    return read(world, lookup.path.lexically_normal(), std::nullopt, problems);
}

// The player's place is the caller's to set, and then catch_up starts the scripts.
void enter(World& world, std::shared_ptr<Level> level, const Snapshot& snapshot, std::uint32_t next_serial,
           Problems& problems) {
    if (level->name != world.level->name) world.scene_text.reset();
    if (level->content != world.level->content) world.known_openings.clear();
    world.behaviour->unbind_all();
    world.level = std::move(level);
    world.level->entities = new_entities(next_serial);
    ++world.edition;
    world.bodies = {};
    world.crowd.reset();
    world.armory.reset();
    world.triggers = {};
    world.usables = {};
    world.sound_files.clear();
    world.deliveries.clear();
    world.doomed.clear();
    if (apply_snapshot(world, snapshot, problems)) announce(world, "reload");
    world.solids.build(*world.level);
    world.rules = {world.game.player, find_spawn(*world.level, world.game.player)};
    for (const auto& [name, value] : world.story.tuning.entries())
        static_cast<void>(tune(world.rules.tuning, name.text(), value));
    world.unbound = world.entities().ids();
}

void set_visited(World& world, Value visited) {
    world.visited = std::move(visited);
    Hasher hasher;
    hash_value(world.visited, hasher);
    world.visited_hash = hasher.value();
}

// All but the level. Scripts are run afresh, so that nothing of the last game is left in their locals.
void forget_game(World& world) {
    world.behaviour->reset();
    world.story = Story();
    world.show = {.revision = world.show.revision + 1};
    world.events.clear();
    world.old_events = world.old_sounds = 0;
    world.paused = false;
    world.journey.reset();
    set_visited(world, Value::table());
}

bool matters(const Path& file) {
    const std::string extension = extension_of(file);
    const bool is_hidden = file.filename().string().starts_with('.');
    return !is_hidden && (extension == ".lua" || extension == ".scene" || extension == ".toml");
}

}  // namespace

void start_game(World& world, const Path& level, std::optional<std::string> scene_text, Problems& problems) {
    std::shared_ptr<Level> first = read(world, level, scene_text, problems);
    if (!problems.errors.empty()) {
        if (world.edition == 0) world.level = std::move(first);  // For `check` to measure.
        return;
    }
    forget_game(world);
    world.random = {world.setup.seed};
    enter(world, std::move(first), {}, first_entity.serial, problems);
    world.scene_text = std::move(scene_text);
    world.player = spawn_player(world.rules, world.space());
    for (const std::string& item : world.game.items) {
        if (const Status given = give_item(world, {item}); !given)
            problems.error({world.game.settings, 0, given.problem().message});
    }
    announce(world, "level", {world.level->name});
    catch_up(world);
}

void travel(World& world, const Journey& journey) {
    Problems problems;
    std::shared_ptr<Level> level = read_named(world, journey.level, problems);
    if (level && !journey.entry.empty() && !level->original.named(journey.entry))
        problems.error({level->file, 0,
                        fmt::format("no entity has the name {}, for the player to arrive at", quote(journey.entry))});
    if (!world.report(std::exchange(problems, {}))) return;

    drop_carried(world);
    settle(world);
    Snapshot snapshot = take_snapshot(world);
    Value visited = world.visited;
    visited.set(world.level->name, snapshot.level);
    snapshot.level = visited[level->name];
    visited.set(level->name, {});
    set_visited(world, std::move(visited));
    enter(world, std::move(level), snapshot, world.entities().next_serial(), problems);
    world.report(problems);

    Spawn arrival = world.rules.spawn;
    world.story.checkpoint.reset();
    if (const EntityId entry = world.entities().named(journey.entry)) {
        const dmat4 place = world.entities().world_transform(entry);
        world.story.checkpoint = arrival.feet = place[3];
        world.story.checkpoint_yaw = arrival.aim.yaw = aim_along(-dvec3(place[2])).yaw;
    }
    if (world.story.marker.as<dvec3>() != nullptr) world.story.marker = {};
    teleport_player(world, arrival.feet, arrival.aim);
    record(world, "level", {{"name", world.level->name}});
    announce(world, "level", {world.level->name});
    catch_up(world);
}

bool reload_game(World& world, std::span<const Path> changed) {
    world.sound_files.clear();
    const bool content_changed = world.level->content->forget(changed);
    if (!content_changed && std::ranges::none_of(changed, matters)) return false;

    world.errors.clear();
    Problems problems;
    Game game = open_game(world.game.opened, problems);
    world.behaviour->reload(changed);
    std::shared_ptr<Level> level = read(world, game, world.level->content, world.scene_text, problems);
    if (!world.report(std::exchange(problems, {}))) return true;  // The scripts may have changed all the same.

    // The panel's tuning stands until game.toml itself is saved.
    const bool settings_changed = std::ranges::count(changed, real_path(game.settings)) > 0;
    const PlayerTuning tuning = world.rules.tuning;
    const std::vector<std::string> former_items = std::exchange(world.game, std::move(game)).items;
    enter(world, std::move(level), take_snapshot(world), world.entities().next_serial(), problems);
    world.report(problems);
    if (!settings_changed) world.rules.tuning = tuning;
    for (const std::string& item : world.game.items) {
        if (std::ranges::count(former_items, item) == 0) static_cast<void>(give_item(world, {item}));
    }
    if (std::ranges::count(world.deliveries, "reload", &Delivery::event) == 0) announce(world, "reload");
    catch_up(world);
    return true;
}

Result<Value> pack_game(World& world) {
    settle(world);
    Result<Value> states = world.behaviour->states();
    if (!states) return states;
    Snapshot snapshot = take_snapshot(world);
    Value levels = world.visited;
    levels.set(world.level->name, std::move(snapshot.level));
    Value packed = Value::table();
    packed.set("level", world.level->name);
    packed.set("levels", std::move(levels));
    packed.set("carried", std::move(snapshot.carried));
    packed.set("states", std::move(*states));
    packed.set("story", pack_fields(Story::fields(), &world.story));
    packed.set("player", pack_player(world.player));
    packed.set("show", pack_show(world.show));
    packed.set("random", static_cast<std::int64_t>(world.random.state));
    packed.set("next_serial", std::int64_t{world.entities().next_serial()});
    return packed;
}

Status unpack_game(World& world, const Value& packed) {
    Story story;
    const auto* random = packed["random"].as<std::int64_t>();
    const auto* next_serial = packed["next_serial"].as<std::int64_t>();
    const std::optional<Player> player = unpack_player(packed["player"]);
    if (!unpack_fields(Story::fields(), &story, packed["story"]) || !player || random == nullptr ||
        next_serial == nullptr)
        return Problem{.message = "the save is damaged"};
    Problems problems;
    std::shared_ptr<Level> level = read_named(world, std::string(packed["level"].text()), problems);
    if (!problems.errors.empty())
        return Problem{.message = "its level cannot be loaded: " + describe(problems.errors[0])};

    problems = {};
    forget_game(world);
    world.story = std::move(story);
    world.random = {static_cast<std::uint64_t>(*random)};
    unpack_show(packed["show"], world.show);
    Value visited = packed["levels"];
    visited.set(packed["level"], {});
    set_visited(world, std::move(visited));
    world.behaviour->set_states(packed["states"]);
    enter(world, std::move(level), {packed["levels"][packed["level"]], packed["carried"]},
          static_cast<std::uint32_t>(*next_serial), problems);
    world.report(problems);
    world.player = *player;
    catch_up(world);
    return Done{};
}

}  // namespace firsthand
