#include "gameplay/sounds.h"

#include <fmt/core.h>

#include <algorithm>

#include "assets/sound_file.h"
#include "core/text.h"
#include "gameplay/people.h"
#include "gameplay/signals.h"
#include "gameplay/world.h"

namespace firsthand {
namespace {

std::string surface_below(const World& world) {
    const Entities& entities = world.entities();
    const dvec3 feet = world.player.mover.position;
    const Triggers::Immersion immersion = world.triggers.immersion_of(entities, player_entity);
    if (immersion.water > feet.y) return "water";
    if (immersion.ladder != vec3(0) && !world.player.mover.grounded) return "wood";
    const std::optional<RayHit> ground = world.space().cast({feet + dvec3(0, 0.3, 0), -up, 1});
    for (EntityId id = ground ? ground->entity : EntityId{}; id; id = entities.parent(id)) {
        const auto* surface = entities.find<Surface>(id);
        if (surface != nullptr && !surface->footsteps.empty()) return surface->footsteps;
    }
    return "stone";
}

// When the line is over, in seconds from its start.
Result<double> length_of(const Value& line, const Path& file) {
    const auto to_read = [](std::string_view text) { return std::max(2.0, static_cast<double>(text.size()) * 0.065); };
    const std::span<const Value::Entry> cues = line["text"].entries();
    if (!file.empty()) return sound_seconds(file);
    if (cues.empty()) return to_read(line["text"].text());
    return cues.back().value[1].number().value_or(0) + to_read(cues.back().value[2].text());
}

}  // namespace

Result<Path> find_sound(World& world, std::string_view name, const Problem& where) {
    if (const auto known = world.sound_files.find(name); known != world.sound_files.end()) return known->second;
    const Lookup lookup = world.level->find(name);
    const Problem problem{.message = lookup.remark("sound", name)};
    if (lookup.outcome == Lookup::Outcome::forbidden) return problem;
    if (!problem.message.empty()) world.report(Problems{.warnings = {{where.file, where.line, problem.message}}});
    return world.sound_files[std::string(name)] = lookup.path;
}

Status play_sound(World& world, std::string_view name, SoundEvent sound) {
    constexpr std::size_t most_at_once = 256;
    const Result<Path> file = find_sound(world, name);
    if (!file) return file.problem();
    sound.file = *file;
    if (!file->empty() && world.show.sounds.size() < most_at_once) world.show.sounds.push_back(std::move(sound));
    return Done{};
}

std::string stock_footstep(std::string_view surface, std::uint64_t choice) {
    constexpr int takes = 4;
    return fmt::format("kit/sounds/steps/{}{}.ogg", surface, choice % takes + 1);
}

void take_steps(World& world, bool landed) {
    const Mover& mover = world.player.mover;
    const bool climbing = world.triggers.immersion_of(world.entities(), player_entity).ladder != vec3(0);
    const double speed = glm::length(mover.velocity);
    if ((mover.grounded && mover.agility.dash == 0) || climbing || mover.agility.wall != dvec3(0))
        world.story.stride += speed / ticks_per_second;
    if (!landed && world.story.stride < 0.8 + 0.22 * speed) return;
    world.story.stride = 0;
    constexpr double running_noise = 12;  // m.
    const bool is_loud = landed || speed > world.rules.tuning.move.walk_speed * 1.1;
    if (!mover.crouched)
        make_noise(world, mover.position + dvec3(0, 0.5, 0), is_loud ? running_noise : running_noise / 4,
                   player_entity);

    // Not from the game's own random numbers, so that adding a sound changes no outcome.
    Random random{static_cast<std::uint64_t>(world.story.clock)};
    const std::string surface = surface_below(world);
    const auto own = world.game.footsteps.find(surface);
    if (own != world.game.footsteps.end() && own->second.empty()) return;
    const std::string name = own != world.game.footsteps.end() ? own->second[random.next() % own->second.size()]
                                                               : stock_footstep(surface, random.next());
    const double volume = landed ? 0.7 : mover.crouched ? 0.15 : std::min(0.25 + 0.04 * speed, 0.6);
    const SoundEvent step{.position = mover.position,
                          .source = player_entity,
                          .volume = static_cast<float>(volume),
                          .pitch = static_cast<float>(random.between(0.92, 1.08))};
    if (const Status played = play_sound(world, name, step); !played) world.report(played.problem());
}

Status say(World& world, const Value& line) {
    constexpr std::size_t longest_queue = 100;
    if (world.story.voice.entries().size() >= longest_queue)
        return Problem{.message = "100 lines are waiting to be said already"};
    const Result<Path> file = line["file"].is_nil() ? Path() : find_sound(world, line["file"].text());
    if (!file) return file.problem();
    const Result<double> seconds = length_of(line, *file);
    if (!seconds) return Problem{.message = describe(seconds.problem())};
    constexpr double breath = 0.35;  // Seconds between lines.
    Value queued = line;
    queued.set("ticks", std::ceil((*seconds + breath) * ticks_per_second));
    world.story.voice.append(queued);
    return Done{};
}

void run_voice(World& world) {
    Value& voice = world.story.voice;
    const double now = world.story.clock;
    if (voice[1]["began"].number().value_or(infinity) + voice[1]["ticks"].number().value_or(0) <= now) {
        announce(world, "said", {voice[1]["file"].is_nil() ? voice[1]["text"] : voice[1]["file"]});
        Value rest = Value::table();
        for (const auto& [place, line] : voice.entries().subspan(1)) rest.append(line);
        voice = rest;
    }
    if (!voice[1].is_nil() && voice[1]["began"].is_nil()) {
        Value line = voice[1];
        line.set("began", now);
        voice.set(1, line);
        SoundEvent sound{.source = world.entities().current(line["entity"].entity()),
                         .volume = static_cast<float>(line["volume"].number().value_or(1)),
                         .bus = Bus::voice};
        if (sound.source) sound.position = world.entities().world_transform(sound.source)[3];
        if (!line["file"].is_nil()) static_cast<void>(play_sound(world, line["file"].text(), sound));  // Found by say.
        record(world, "say", {{"file", line["file"]}});
    }

    const Value& line = voice[1];
    const Value* text = line["text"].entries().empty() ? &line["text"] : &line["no cue yet"];
    for (const auto& [place, cue] : line["text"].entries()) {
        if (line["began"].number().value_or(0) + cue[1].number().value_or(0) * ticks_per_second <= now) text = &cue[2];
    }
    world.show.set("subtitle", *text);
    world.show.set("speaker", line["speaker"]);
}

}  // namespace firsthand
