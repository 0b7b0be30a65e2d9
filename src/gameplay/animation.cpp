#include "gameplay/animation.h"

#include <algorithm>

#include "gameplay/signals.h"
#include "gameplay/world.h"
#include "world/fighters.h"

namespace firsthand {
namespace {

constexpr double slack = 1e-6;  // Seconds. Ticks do not add up to just the time that a file or a scene gives.

struct Cue {
    EntityId id;
    double time;
    const char* event;
    Value argument;
};

const Rig& rig_of(const World& world, EntityId id) {
    return rig_of(world.entities(), id, *world.level->content);
}

// Of the three clips that may be showing, the faintest is dropped.
void begin_fade(Animation& animation, float seconds) {
    const float left = animation.fade_left;
    const bool keeps_second = animation.second_share > 0.5f;
    const float kept = left * (keeps_second ? animation.second_share : 1 - animation.second_share);
    animation.former = {static_cast<const Playhead&>(animation), animation.former[keeps_second ? 1 : 0]};
    animation.second_share = kept / (kept + 1 - left);
    animation.fade = seconds;
    animation.fade_left = seconds > 0 ? 1 : 0;
    animation.fade_step = 0;
}

double length_of(const Rig& rig, const Playhead& head) {
    const std::uint32_t clip = find_clip(rig, head.clip);
    return clip != no_index ? rig.clips[clip].length : 0;
}

void advance(Playhead& head, double length, double seconds) {
    const double next = head.time + seconds * head.speed;
    if (head.loop && length > 0) {
        head.step = std::fmod(next - head.time, length);
        head.time = std::fmod(next, length);
    } else {
        head.step = std::max(std::min(next, length) - head.time, 0.0);
        head.time = next + slack >= length ? length : next;
    }
}

void advance_fade(Animation& animation, const Rig& rig, double seconds) {
    animation.fade_step =
        animation.fade > 0 ? std::min(static_cast<float>(seconds) / animation.fade, animation.fade_left) : 0;
    if (animation.fade_left == 0) return;
    animation.fade_left -= animation.fade_step;
    for (Playhead& head : animation.former) advance(head, length_of(rig, head), seconds);
}

// Those that the coming tick passes. Each comes at most once in a tick, however fast the clip.
void find_cues(EntityId id, const Animation& animation, double length, std::vector<Cue>& cues) {
    const double from = animation.time + (animation.begun ? slack : -slack);
    const double to = animation.time + double{animation.speed} / ticks_per_second + slack;
    for (const auto& [place, event] : animation.events.entries()) {
        if (event["clip"].text() != animation.clip) continue;
        double time = event["time"].number().value_or(0);
        if (animation.loop && time <= from) time += length;
        if (time > from && time <= to) cues.push_back({id, time, "clip_event", event["name"]});
    }
    if (!animation.loop && to >= length) cues.push_back({id, infinity, "clip_end", animation.clip});
}

// Whether the space has to hear of each move of its bones.
bool moves_solids(const World& world, EntityId id) {
    const auto* surface = world.entities().find<Surface>(id);
    const auto* shape = world.entities().find<ModelShape>(id);
    return surface != nullptr && surface->solid && shape != nullptr && shape->path.asset != no_index &&
           std::ranges::any_of(world.level->content->models[shape->path.asset].placements, &Placement::follows_bone);
}

void run_animation(World& world, EntityId id, const Animation& now, bool is_paused, std::vector<Cue>& cues) {
    Entities& entities = world.entities();
    const bool is_over = now.ended && now.fade_left == 0 && (!now.loop || now.time == 0);
    const bool is_idle = now.clip.empty() || now.speed == 0 || is_paused || is_over || !entities.enabled(id);
    if (is_idle && !now.is_moving()) return;

    // The picture follows it from when it starts to move until it stops.
    const bool is_news = now.step == 0 || moves_solids(world, id);
    auto& animation = is_news ? entities.edit<Animation>(id) : entities.edit_quietly<Animation>(id);
    if (is_idle) {
        animation.step = animation.former[0].step = animation.former[1].step = 0;
        animation.fade_step = 0;
        return;
    }
    constexpr double seconds = 1.0 / ticks_per_second;
    const Rig& rig = rig_of(world, id);
    const double length = length_of(rig, animation);
    if (!animation.ended) find_cues(id, animation, length, cues);
    advance(animation, length, seconds);
    advance_fade(animation, rig, seconds);
    animation.begun = true;
    animation.ended = (!animation.loop || length == 0) && animation.time >= length;  // One frame is no loop.
}

}  // namespace

bool has_clip(const World& world, EntityId id, std::string_view clip) {
    return find_clip(rig_of(world, id), clip) != no_index;
}

Status play_clip(World& world, EntityId id, std::string_view clip, const ClipOptions& options) {
    const Rig& rig = rig_of(world, id);
    if (Status known = require_clip(rig, clip); !known) return known;
    Entities& entities = world.entities();
    if (const auto* now = entities.find<Animation>(id);
        now != nullptr && now->clip == clip && now->loop && options.loop) {
        if (now->speed != options.speed) entities.edit_quietly<Animation>(id).speed = options.speed;
        return Done{};
    }
    auto& animation = entities.edit<Animation>(id);
    // A first clip has only the rest pose to fade from, and a frozen one would never finish its fade.
    begin_fade(animation, animation.clip.empty() || options.speed == 0 ? 0 : options.fade);
    const double from = std::min<double>(options.from, rig.clips[find_clip(rig, clip)].length);
    static_cast<Playhead&>(animation) = {std::string(clip), from, 0, options.speed, options.loop};
    animation.begun = animation.ended = false;
    return Done{};
}

void run_animations(World& world) {
    Entities& entities = world.entities();
    std::vector<Cue> cues;
    std::vector<EntityId> paused;  // By a blow.
    for (const auto& [id, weapon] : entities.all<Weapon>()) {
        if (weapon.paused > 0) paused.push_back(wielder_of(entities, id) ? wielder_of(entities, id) : id);
    }
    for (const auto& [id, animation] : entities.all<Animation>()) {
        const auto holds = [&, own = id](EntityId wielder) { return entities.descends_from(own, wielder); };
        run_animation(world, id, animation, std::ranges::any_of(paused, holds), cues);
    }
    std::ranges::stable_sort(cues, {}, [](const Cue& cue) { return std::pair(cue.id.serial, cue.time); });
    for (const auto& [id, time, event, argument] : cues) {
        emit(world, id, event, {argument});
        if (const EntityId whole = whole_of(entities, id); whole != id) emit(world, whole, event, {argument});
    }
    follow_bones(entities, *world.level->content);
}

}  // namespace firsthand
