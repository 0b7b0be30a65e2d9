#include "scenery/emitters.h"

#include <algorithm>
#include <numbers>

#include "core/random.h"
#include "physics/mover.h"
#include "scenery/pose.h"
#include "scenery/sky.h"

namespace firsthand {
namespace {

constexpr float turn = 2 * std::numbers::pi_v<float>;
constexpr double tick = 1.0 / ticks_per_second;

double rate_of(const Particles& settings) {
    return std::min(settings.rate.value_or(settings.burst > 0 ? 0 : 20), Particles::most / settings.life);
}

// How far something has gone after a time, for each unit of its first speed and for each of a steady pull.
vec2 travel(float drag, float seconds) {
    if (drag * seconds < 1e-2f) return {seconds, seconds * seconds / 2};
    const float coasted = (1 - std::exp(-drag * seconds)) / drag;
    return {coasted, (seconds - coasted) / drag};
}

class Births {
public:
    Births(const Particles& settings, const Emitter::Spell& spell)
        : settings_(settings),
          spell_(spell),
          frame_(frame_around(direction_or(spell.basis * vec3(settings.direction), up))),
          least_rise_(std::cos(glm::radians(settings.spread / 2))) {}

    [[nodiscard]] std::optional<Particle> particle(std::uint64_t seed, double born_at, double now) const {
        Random random{seed};
        const auto share = [&] { return static_cast<float>(random.between(0, 1)); };
        const auto varied = [&] { return 1 - settings_.variety * share(); };
        const auto seconds = static_cast<float>(now - born_at);
        const float age = seconds / (settings_.life * varied());
        if (age < 0 || age >= 1) return std::nullopt;

        const float rise = glm::mix(1.0f, least_rise_, share());
        const float heading = turn * share();
        const float across = std::sqrt(std::max(1 - rise * rise, 0.0f));
        const vec3 launch =
            frame_ * vec3(across * std::cos(heading), rise, across * std::sin(heading)) * (settings_.speed * varied());
        const vec3 within{share(), share(), share()};
        const vec3 phases{share(), share(), share()};
        const vec2 gone = travel(settings_.drag, seconds);
        vec3 offset = spell_.basis * ((within - 0.5f) * vec3(settings_.area)) + launch * gone.x -
                      up * (settings_.gravity * gone.y);
        if (settings_.wander > 0) {
            const vec3 sway = glm::sin(phases * turn + (vec3(phases.y, phases.z, phases.x) + 0.7f) * 1.5f * seconds);
            offset += (sway - glm::sin(phases * turn)) * (settings_.wander / 2);
        }
        const dvec3 origin = glm::mix(spell_.from, spell_.to, std::min((born_at - spell_.start) / tick, 1.0));
        const float size = glm::mix(settings_.size, settings_.end_size.value_or(settings_.size), age) * varied();
        const float spin = glm::radians(settings_.spin) * (2 * share() - 1);
        // A picture that the game gives stays the right way up unless it spins.
        const float angle = settings_.texture && settings_.spin == 0 ? 0 : turn * share();
        return Particle{origin + dvec3(offset),
                        launch * (1 - settings_.drag * gone.x) - up * (settings_.gravity * gone.x), age, size,
                        angle + spin * seconds};
    }

private:
    const Particles& settings_;
    const Emitter::Spell& spell_;
    mat3 frame_;
    float least_rise_;
};

// The newest are kept.
void limit_bursts(Emitter& emitter) {
    int room = Particles::most;
    std::for_each(emitter.spells.rbegin(), emitter.spells.rend(), [&](Emitter::Spell& spell) {
        spell.burst = std::min(spell.burst, room);
        room -= spell.burst;
    });
}

void forget_spells(Emitter& emitter, double seconds) {
    while (emitter.spells.size() > 1 && emitter.spells[1].start < seconds - tick - emitter.settings.life)
        emitter.spells.pop_front();
}

}  // namespace

WorldBounds Emitter::bounds() const {
    WorldBounds origins;
    for (const Spell& spell : spells) {
        const dvec3 half = transformed(Bounds{vec3(0), settings.area}, mat4(spell.basis)).size() / 2.0f;
        origins.include({glm::min(spell.from, spell.to) - half, glm::max(spell.from, spell.to) + half});
    }
    const vec2 gone = travel(settings.drag, settings.life + settings.stretch);
    origins.include(origins.moved(dvec3(0, -settings.gravity * gone.y, 0)));
    return origins.grown(std::abs(settings.speed) * (gone.x + settings.stretch) + settings.wander +
                         std::max(settings.size, settings.end_size.value_or(0)));
}

void Emitter::visit(double seconds, FunctionRef<void(const Particle&)> visit) const {
    const std::uint64_t seed = scramble(id.serial);
    for (std::size_t i = 0; i < spells.size() && spells[i].start <= seconds; ++i) {
        const Spell& spell = spells[i];
        const Births births(settings, spell);
        const auto bear = [&](std::uint64_t own, double born_at) {
            if (const auto particle = births.particle(scramble(seed + own), born_at, seconds)) visit(*particle);
        };
        const std::uint64_t burst_seed = scramble(std::llround(spell.start * ticks_per_second) + 1);
        for (int n = 0; n < spell.burst && seconds - spell.start < settings.life; ++n)
            bear(burst_seed + n, spell.start);
        if (spell.rate == 0) continue;
        const auto count_at = [&](double time) { return std::ceil(spell.born + (time - spell.start) * spell.rate); };
        const double end = i + 1 < spells.size() ? std::min(spells[i + 1].start, seconds) : seconds;
        const auto last = static_cast<std::int64_t>(count_at(end));
        for (auto n = static_cast<std::int64_t>(count_at(std::max(spell.start, seconds - settings.life))); n < last;
             ++n)
            bear(n, spell.start + (static_cast<double>(n) - spell.born) / spell.rate);
    }
}

void Emitters::load(const Level& level, double seconds, bool with_bursts) {
    emitters_.clear();
    for (const auto& [id, settings] : level.entities.all<Particles>()) {
        notice(level.entities, id, seconds + tick);
        if (!emitters_.contains(id.serial)) continue;
        std::deque<Emitter::Spell>& spells = emitters_[id.serial].spells;
        // Counting from the start of play keeps each particle where it was over a live edit.
        Emitter::Spell& now = spells.front();
        now.born = now.rate * (seconds + settings.life);
        now.burst = with_bursts ? now.burst : 0;
        spells.push_front({seconds - settings.life, now.rate * seconds, now.rate, 0, now.to, now.to, now.basis});
    }
}

void Emitters::notice(const Entities& entities, EntityId id, double seconds) {
    const auto* settings = entities.find<Particles>(id);
    const bool is_on = settings != nullptr && entities.enabled(id);
    if (!is_on && (emitters_.empty() || !emitters_.contains(id.serial))) return;
    Emitter& emitter = emitters_[id.serial];
    const Emitter::Spell* last = emitter.spells.empty() ? nullptr : &emitter.spells.back();
    const double start = std::max(seconds - tick, last != nullptr ? last->start : -infinity);
    Emitter::Spell spell = last != nullptr ? *last : Emitter::Spell{start};
    spell = {start, spell.born + (start - spell.start) * spell.rate, 0, 0, spell.to, spell.to, spell.basis};
    if (is_on) {
        const dmat4 pose = entities.world_transform(id);
        const bool bursts = !emitter.is_on || settings->bursts != emitter.settings.bursts;
        std::tie(spell.rate, spell.burst) = std::pair(rate_of(*settings), bursts ? settings->burst : 0);
        std::tie(spell.to, spell.basis) = std::pair(dvec3(pose[3]), mat3(pose));
        spell.from = entities.earlier_transform(id)[3];  // That has gone through any portal with it.
        if (bursts || glm::distance(spell.from, spell.to) > longest_stride) spell.from = spell.to;
        emitter.settings = *settings;
    }
    emitter.id = id;
    emitter.is_on = is_on;
    if (last == nullptr || spell.burst > 0 || spell.rate != last->rate || spell.to != last->to ||
        spell.basis != last->basis)
        emitter.spells.push_back(spell);
    if (spell.burst > 0) limit_bursts(emitter);
    forget_spells(emitter, seconds);
}

void Emitters::forget(const Entities& entities, double seconds) {
    for (auto& [serial, emitter] : emitters_) forget_spells(emitter, seconds);
    std::erase_if(emitters_, [&](const auto& entry) {
        const Emitter& emitter = entry.second;
        return !(emitter.is_on && entities.alive(emitter.id)) &&
               emitter.spells.back().start < seconds - tick - emitter.settings.life;
    });
}

}  // namespace firsthand
