#include "gameplay/triggers.h"

#include <algorithm>

#include "gameplay/lives.h"
#include "gameplay/people.h"
#include "gameplay/signals.h"
#include "gameplay/world.h"

namespace firsthand {
namespace {

WorldBounds extent_of(const World& world, EntityId visitor) {
    if (const std::optional<Person> person = person_of(world, visitor)) {
        const dvec3 across(person->radius, 0, person->radius);
        return {person->feet - across, person->feet + across + dvec3(0, person->height, 0)};
    }
    if (const std::optional<WorldBounds> bounds = world.bodies.bounds(visitor)) return *bounds;
    const dvec3 position = world.entities().world_transform(visitor)[3];
    WorldBounds extent{position, position};
    const auto* projectile = world.entities().find<Projectile>(visitor);
    if (projectile == nullptr) return extent;
    extent.include(world.entities().earlier_transform(visitor)[3]);
    return extent.grown(projectile->radius);
}

}  // namespace

void Triggers::notice(const Entities& entities, EntityId id) {
    const auto* trigger = entities.find<Trigger>(id);
    if (trigger != nullptr) {
        // After a load, this is how what was inside stays so.
        for (const auto& [visitor, yes] : trigger->inside.entries()) {
            std::vector<EntityId>& zones = zones_of_[visitor.entity().serial];
            if (std::ranges::count(zones, id) == 0) zones.push_back(id);
            stirred_.push_back(visitor.entity());
        }
    }
    if (trigger != nullptr && entities.enabled(id) && entities.find<BoxShape>(id)->size != dvec3(0)) {
        const dmat4 box = entities.world_transform(id) * compose(dvec3(0), dvec3(0), entities.find<BoxShape>(id)->size);
        zones_[id.serial] = {id, transformed(WorldBounds{dvec3(-0.5), dvec3(0.5)}, box),
                             inverse_affine(without_scale(box)), glm::abs(scale_of(box)) / 2.0};
        zones_changed_ = true;
    } else if (!zones_.empty() && zones_.erase(id.serial) > 0) {
        zones_changed_ = true;
    }

    const auto* body = entities.find<Body>(id);
    if (((body != nullptr && body->mass > 0) || entities.find<Health>(id) != nullptr ||
         entities.find<Projectile>(id) != nullptr || entities.find<Character>(id) != nullptr) &&
        entities.enabled(id)) {
        visitors_[id.serial] = id;
        stirred_.push_back(id);
    } else if (!visitors_.empty() && visitors_.erase(id.serial) > 0) {
        stirred_.push_back(id);
    }
}

std::optional<double> Triggers::Zone::met_by(const dvec3& from, const dvec3& move, double margin) const {
    const dvec3 start = transform_point(to_local, from);
    const dvec3 inverse = 1.0 / (dmat3(to_local) * move + 1e-30);
    const dvec3 reach = (half + margin) * glm::abs(inverse);
    const double enters = std::max(largest(-start * inverse - reach), 0.0);
    const double leaves = std::min(-largest(start * inverse - reach), 1.0);
    return enters <= leaves ? std::optional(enters) : std::nullopt;
}

std::optional<double> Triggers::stops_portals(const Entities& entities, const dvec3& from, const dvec3& move) const {
    std::optional<double> first;
    for (const auto& [serial, zone] : zones_) {
        const auto* trigger = entities.find<Trigger>(zone.id);
        const auto share = trigger != nullptr && !trigger->portals ? zone.met_by(from, move, 0) : std::nullopt;
        if (share) first = std::min(first.value_or(1), *share);
    }
    return first;
}

bool Triggers::holds(const World& world, const Zone& zone, EntityId visitor, const WorldBounds& extent) {
    if (visitor != player_entity && world.entities().descends_from(zone.id, visitor)) return false;
    if (const auto* projectile = world.entities().find<Projectile>(visitor)) {
        const dvec3 from = world.entities().earlier_transform(visitor)[3];
        return zone.met_by(from, dvec3(world.entities().world_transform(visitor)[3]) - from, projectile->radius)
            .has_value();
    }
    const WorldBounds box{-zone.half, zone.half};
    if (visitor != player_entity) return transformed(extent, zone.to_local).overlaps(box);
    // The capsule, as spheres along its axis.
    constexpr int spheres = 6;
    const double radius = extent.size().x / 2;
    for (int i = 0; i < spheres; ++i) {
        const double height = glm::mix(extent.low.y + radius, extent.high.y - radius, i / (spheres - 1.0));
        const dvec3 center = transform_point(zone.to_local, {extent.center().x, height, extent.center().z});
        if (box.distance_squared(center) <= radius * radius) return true;
    }
    return false;
}

void Triggers::visit(World& world, EntityId visitor) {
    Entities& entities = world.entities();
    std::vector<EntityId> now;
    if (visitor == player_entity ? !world.player.dead() : visitors_.contains(visitor.serial)) {
        const WorldBounds extent = extent_of(world, visitor);
        for (const auto& [bounds, zone] : packed_) {
            if (bounds.overlaps(extent) && holds(world, *zone, visitor, extent)) now.push_back(zone->id);
        }
    }
    const auto known = zones_of_.find(visitor.serial);
    if (known == zones_of_.end() && now.empty()) return;
    const std::vector<EntityId> before = std::exchange(zones_of_[visitor.serial], now);
    if (now.empty()) zones_of_.erase(visitor.serial);
    const auto tell = [&](std::span<const EntityId> these, std::span<const EntityId> but, bool entered) {
        for (const EntityId zone : these) {
            if (std::ranges::count(but, zone) > 0 || !entities.alive(zone)) continue;
            entities.edit_quietly<Trigger>(zone).inside.set(visitor, entered ? Value(true) : Value());
            const char* event = entered ? "enter" : "leave";
            record(world, event,
                   {{"name", name_of(entities, whole_of(entities, zone))}, {"target", name_of(entities, visitor)}});
            emit(world, zone, event, {visitor, zone});
            if (whole_of(entities, zone) != zone) emit(world, whole_of(entities, zone), event, {visitor, zone});
        }
    };
    tell(before, now, false);
    tell(now, before, true);
}

void Triggers::update(World& world) {
    if (std::exchange(zones_changed_, false)) {
        packed_.clear();
        for (const auto& [serial, zone] : zones_) packed_.emplace_back(zone.bounds, &zone);
        for (const auto& [serial, visitor] : visitors_) stirred_.push_back(visitor);
    }
    stirred_.push_back(player_entity);
    std::ranges::sort(stirred_, {}, &EntityId::serial);
    stirred_.erase(std::unique(stirred_.begin(), stirred_.end()), stirred_.end());
    for (const EntityId stirred : stirred_) {
        const EntityId living = world.entities().current(stirred);
        visit(world, living ? living : stirred);
    }
    stirred_.clear();
}

Triggers::Immersion Triggers::immersion_of(const Entities& entities, EntityId visitor) const {
    Immersion immersion;
    const auto inside = zones_of_.find(visitor.serial);
    if (inside == zones_of_.end()) return immersion;
    for (const EntityId id : inside->second) {
        const auto zone = zones_.find(id.serial);
        const auto* trigger = entities.find<Trigger>(id);
        if (zone == zones_.end() || trigger == nullptr) continue;
        if (trigger->medium == Medium::water) immersion.water = std::max(immersion.water, zone->second.bounds.high.y);
        if (trigger->medium == Medium::ladder)
            immersion.ladder = direction_or(vec3(entities.world_transform(id)[2]) * vec3(1, 0, 1), vec3(0, 0, 1));
    }
    return immersion;
}

}  // namespace firsthand
