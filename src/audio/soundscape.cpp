#include "audio/soundscape.h"

#include <algorithm>

#include "audio/al.h"
#include "physics/mover.h"
#include "physics/routes.h"
#include "world/sounds.h"

namespace firsthand {
namespace {

constexpr float loop_fade_rate = 12;  // Quick, but with no click.

// Whole within a fifteenth of the range; then halved as the distance doubles, and eased to nothing at the range.
float falloff_at(float distance, float range) {
    const float near = std::max(range / 15, std::min(range / 2, 1.0f));
    const float edge = std::max(1 - distance * distance / (range * range), 0.0f);
    return near / std::max(distance, near) * edge;
}

// From 0 with a clear line, through a half behind a post or a corner, to 1 behind a wall.
float muffle_of(const Level& level, const dvec3& ear, const dvec3& place, EntityId source) {
    constexpr float margin = 0.25f;  // m. A sound on a surface is not behind it.
    const auto is_blocked = [&](const dvec3& from, const dvec3& to) {
        const float reach = static_cast<float>(glm::distance(from, to)) - margin;
        if (reach <= 0) return false;
        const dvec3 direction = glm::normalize(to - from);
        const auto hit = level.space.cast(
            {from, direction, reach}, {.ignore = whole_of(level.entities, source), .portals = Sight::Portals::shut});
        constexpr double casing = 1.5;  // m. A radio does not muffle itself, but a house does muffle its radio.
        return hit && (!level.entities.descends_from(source, hit->entity) || glm::distance(hit->point, place) > casing);
    };
    if (!is_blocked(ear, place)) return 0;
    const dvec3 side = direction_or(glm::cross(place - ear, dvec3(up)), dvec3(1, 0, 0));
    float muffle = 1;
    for (const dvec3& way_round : {side, -side, dvec3(up)}) {
        const dvec3 bend = glm::mix(ear, place, 0.5) + way_round * 1.2;
        if (!is_blocked(ear, bend + direction_or(bend - ear, side) * double{margin}) && !is_blocked(bend, place))
            muffle -= 0.25f;
    }
    return muffle;
}

// How a source is heard: by whichever way is the loudest, straight or through portals.
struct Arrival {
    vec3 offset;
    Passage passage;
    float falloff = 0;
    float muffle = 0;

    [[nodiscard]] float strength() const { return falloff * (1 - 0.85f * muffle); }
};

Arrival arrival_of(const Level& level, const dvec3& ear, const SoundEvent& sound) {
    Arrival best{*sound.position - ear};
    visit_routes(level.space.openings(), ear, *sound.position, sound.range, [&](const Route& route) {
        Arrival way{route.image() - ear, route.passage, falloff_at(static_cast<float>(route.length), sound.range)};
        if (way.falloff <= best.strength()) return;
        for (const Route::Leg& leg : route.legs())
            way.muffle = std::max(way.muffle, muffle_of(level, leg.from, leg.to, sound.source));
        if (way.strength() > best.strength()) best = way;
    });
    return best;
}

bool is_within(const Level& level, const dvec3& ear, const dvec3& place, double range) {
    bool found = false;
    visit_routes(level.space.openings(), ear, place, range, [&](const Route&) { found = true; });
    return found;
}

void place_ear(const Ear& ear, float volume) {
    const std::array<vec3, 2> axes{ear.orientation * dvec3(0, 0, -1), ear.orientation * dvec3(0, 1, 0)};
    alListenerfv(AL_ORIENTATION, &axes[0].x);
    alListenerfv(AL_VELOCITY, &ear.velocity.x);
    alListenerf(AL_GAIN, volume);
}

}  // namespace

void Soundscape::play(const SoundEvent& event) {
    constexpr std::size_t most_emitters = 4096;
    std::shared_ptr<const Clip> clip = clips_.find(event.file);
    if (clip && emitters_.size() < most_emitters) emitters_.push_back({Kind::once, event, std::move(clip)});
}

void Soundscape::stop_sounds(bool only_placed) {
    loops_.clear();
    emitters_.remove_if([&](const Emitter& emitter) {
        return emitter.kind == Kind::loop || (emitter.kind == Kind::once && (!only_placed || emitter.sound.position));
    });
}

void Soundscape::reload(std::span<const Path> files) {
    if (!clips_.forget(files)) return;
    for (Emitter& emitter : emitters_) {
        const std::shared_ptr<const Clip> clip = emitter.kind == Kind::once ? nullptr : clips_.find(emitter.sound.file);
        if (clip && std::exchange(emitter.clip, clip) != clip) emitter.voice.reset();
    }
}

// Those out of range are not kept at all, so a level can have any number.
void Soundscape::follow_loops(const Moment& moment) {
    const Entities& entities = moment.level.entities;
    for (auto& [serial, emitter] : loops_) emitter->fade_rate = -loop_fade_rate;
    for (const auto& [id, sound] : entities.all<Sound>()) {
        if (sound.file.asset == no_index || !entities.enabled(id)) continue;
        const dvec3 place = entities.world_transform(id)[3];
        if (sound.range > 0 && !is_within(moment.level, moment.ear.position, place, sound.range)) continue;
        const Path& file = moment.level.content->files[sound.file.asset];
        const auto known = loops_.find(id.serial);
        Emitter* emitter = known != loops_.end() && known->second->sound.file == file ? known->second : nullptr;
        if (emitter == nullptr) {
            std::shared_ptr<const Clip> clip = clips_.find(file);
            if (!clip) continue;
            emitter = loops_[id.serial] = &emitters_.emplace_back(Emitter{Kind::loop, {file}, std::move(clip)});
            emitter->fade = 0;
        }
        emitter->fade_rate = loop_fade_rate;
        SoundEvent& playing = emitter->sound;
        std::tie(playing.source, playing.volume, playing.pitch, playing.range) =
            std::tie(id, sound.volume, sound.pitch, sound.range);
        playing.position = sound.range > 0 ? std::optional(place) : std::nullopt;
    }
    std::erase_if(loops_, [](const auto& entry) { return entry.second->fade_rate < 0; });
}

void Soundscape::follow_music(const Moment& moment) {
    const Music& music = moment.show.music;
    const bool is_new = std::exchange(music_, music.name) != music.name;
    const float rate = 1 / std::max(music.fade, 0.02f);
    for (Emitter& emitter : emitters_) {
        if (emitter.kind != Kind::music || emitter.fade_rate < 0) continue;
        is_new ? emitter.fade_rate = -rate : emitter.sound.volume = music.volume;
    }
    const Lookup lookup = is_new && !music.name.empty() ? moment.level.find(music.name) : Lookup();
    if (std::shared_ptr<const Clip> clip = lookup ? clips_.find(lookup.path) : nullptr)
        emitters_.push_back({Kind::music, {.file = lookup.path, .volume = music.volume}, std::move(clip), 0, 0, rate});
}

void Soundscape::hear(Emitter& emitter, const Moment& moment) {
    constexpr float fastest = 100;  // m/s, well short of the speed of sound.
    const Entities& entities = moment.level.entities;
    SoundEvent& sound = emitter.sound;
    const float bus = emitter.kind == Kind::music ? moment.volumes.music
                      : sound.bus == Bus::voice   ? moment.volumes.voice
                                                  : moment.volumes.effects;
    emitter.fade = std::clamp(emitter.fade + emitter.fade_rate * static_cast<float>(moment.seconds), 0.0f, 1.0f);
    emitter.reception = {.gain = sound.volume * bus * emitter.fade, .pitch = sound.pitch};
    if (!sound.position) return;
    if (const EntityId source = entities.current(sound.source)) {
        sound.position = entities.world_transform(source)[3];
        const dvec3 move = *sound.position - dvec3(entities.earlier_transform(source)[3]);
        emitter.reception.velocity = clamp_length(vec3(move) * float{ticks_per_second}, fastest);
    }
    const Arrival arrival = arrival_of(moment.level, moment.ear.position, sound);
    emitter.reception.offset = arrival.offset;
    emitter.reception.velocity = arrival.passage.vector_back(emitter.reception.velocity);
    emitter.reception.falloff = arrival.falloff;
    if (arrival.falloff == 0) return;
    const float muffle = moment.ear.underwater ? 1 : arrival.muffle;
    constexpr double easing = 0.08;  // Seconds.
    emitter.muffle =
        glm::mix(emitter.muffle.value_or(muffle), muffle, static_cast<float>(1 - std::exp(-moment.seconds / easing)));
    emitter.reception.muffle = *emitter.muffle;
}

void Soundscape::share_voices(const Moment& moment) {
    const auto audibility = [](const Emitter* emitter) {
        constexpr float incumbency = 1.3f;  // So that two equals do not trade a voice on every frame.
        const Reception& reception = emitter->reception;
        if (emitter->kind == Kind::music || emitter->sound.bus == Bus::voice) return infinity;
        return emitter->clip->loudness * reception.gain * reception.falloff * (1 - 0.6f * reception.muffle) *
               (emitter->voice ? incumbency : 1);
    };
    std::vector<Emitter*> ranked;
    for (Emitter& emitter : emitters_) ranked.push_back(&emitter);
    std::ranges::stable_sort(ranked, std::greater(), audibility);
    for (std::size_t rank = ranked.size(); rank-- > 0;) {  // The quietest first, which frees voices for the rest.
        Emitter& emitter = *ranked[rank];
        const bool is_held = moment.paused && emitter.kind != Kind::music;
        const bool loops = emitter.kind != Kind::once;
        if (rank >= most_voices || emitter.reception.falloff == 0) {
            emitter.voice.reset();
        } else if (!emitter.voice && !is_held && (loops || emitter.seconds < emitter.clip->seconds())) {
            emitter.voice = std::make_unique<Voice>(
                ClipCursor(emitter.clip, emitter.seconds, loops, emitter.sound.position.has_value()), echo_.slot());
        }
        if (!is_held) emitter.seconds += moment.seconds * emitter.sound.pitch;
        const bool is_sounding = emitter.voice ? emitter.voice->update(emitter.reception, is_held)
                                               : emitter.seconds < emitter.clip->seconds();
        emitter.ended = loops ? emitter.fade == 0 && emitter.fade_rate < 0 : !is_sounding;
    }
}

void Soundscape::update(const Moment& moment) {
    follow_loops(moment);
    follow_music(moment);
    for (Emitter& emitter : emitters_) hear(emitter, moment);
    place_ear(moment.ear, moment.volumes.master);
    echo_.update(moment.level.entities, moment.ear.position, moment.seconds);
    share_voices(moment);
    emitters_.remove_if([](const Emitter& emitter) { return emitter.ended; });
}

}  // namespace firsthand
