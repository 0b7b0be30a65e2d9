#include "gameplay/shots.h"

#include <algorithm>

#include "gameplay/crossings.h"
#include "gameplay/lives.h"
#include "gameplay/signals.h"
#include "gameplay/world.h"
#include "physics/crossing.h"

namespace firsthand {
namespace {

std::optional<BallHit> sweep_at_player(const World& world, const dvec3& from, const dvec3& move, float radius) {
    if (world.player.dead()) return std::nullopt;
    const Mover& mover = world.player.mover;
    const MoveTuning& tuning = world.rules.tuning.move;
    std::optional<BallHit> hit =
        sweep_ball({mover.position - from, tuning.radius, body_height(tuning, mover.crouched)}, move, radius);
    if (hit) hit->entity = player_entity;
    return hit;
}

// One projectile's tick. It ends at the first blow, so that its script can answer before it strikes again.
class Flight {
public:
    Flight(World& world, EntityId id)
        : world_(world),
          id_(id),
          shot_(*world.entities().find<Projectile>(id)),
          pose_(without_scale(world.entities().world_transform(id))),
          passes_(tags_in(shot_.passes)),
          owner_(shot_.owner.name.empty() ? world.entities().current(shot_.owner.id)
                                          : resolve_name(world.entities(), id, shot_.owner.name)) {}

    void run() {
        constexpr int most_legs = 200;
        constexpr double longest_leg = 2;  // m. A longer one would gather triangles far to its sides.
        if (shot_.velocity.y < -world_.rules.tuning.move.top_speed) gravity_ = 0;
        const dvec3 half_fall(0, -gravity_ * tick_seconds / 2, 0);
        shot_.velocity += half_fall;
        for (int leg = 0; leg < most_legs && left_ > 1e-9; ++leg)
            fly(std::min(left_, longest_leg / glm::length(shot_.velocity)));
        shot_.velocity = clamp_length(shot_.velocity + half_fall, 1e4);
        world_.entities().edit_quietly<Projectile>(id_) = shot_;
        place_in_world(world_, id_, pose_);
        for (const Opening* entry : entries_) announce_crossing(world_, id_, *entry);
        if (pose_[3].y < world_.rules.spawn.fatal_depth) doom(world_, id_);
    }

private:
    void fly(double seconds) {
        const dvec3 from = pose_[3];
        const std::optional<Ingress> ingress = first_entry(world_.space().openings(), from, shot_.velocity * seconds);
        if (ingress) seconds *= ingress->share;
        const std::optional<BallHit> hit = first_hit(from, shot_.velocity * seconds);
        if (hit) seconds *= hit->share;
        pose_[3] += dvec4(shot_.velocity * seconds, 0);
        left_ -= seconds;
        if (hit) return strike(*hit);
        if (!ingress) return;
        const Opening& entry = *entries_.emplace_back(ingress->opening);
        const dvec3 out = entry.out_from(pose_[3]);
        pose_ = entry.link * pose_;
        pose_[3] = dvec4(out, 1);
        shot_.velocity = velocity_beyond(entry.link, shot_.velocity, gravity_, left_ - tick_seconds / 2);
        disown();
    }

    [[nodiscard]] std::optional<BallHit> first_hit(const dvec3& from, const dvec3& move) const {
        const auto radius = static_cast<float>(shot_.radius);
        const Sight sight{.ignore = owner_ ? owner_ : id_, .passes = passes_};
        const std::optional<BallHit> solid =
            move != dvec3(0) ? sweep_ball(world_.space(), from, move, radius, sight) : std::nullopt;
        const auto player = owner_ != player_entity ? sweep_at_player(world_, from, move, radius) : std::nullopt;
        return player && closing_speed(*player) > 0 && (!solid || player->share < solid->share) ? player : solid;
    }

    // The player may walk into a projectile that is flying away from them.
    [[nodiscard]] double closing_speed(const BallHit& hit) const {
        const dvec3 other = hit.entity == player_entity ? world_.player.mover.velocity : vec3(0);
        return std::max(glm::dot(other, hit.normal), 0.0) - glm::dot(shot_.velocity, hit.normal);
    }

    void strike(const BallHit& hit) {
        const double speed = closing_speed(hit);
        const bool only_rests = speed <= 2 * std::abs(gravity_) * tick_seconds;
        const double into = std::max(-glm::dot(shot_.velocity, hit.normal), 0.0);
        const double kept = only_rests ? 0 : shot_.bounce;
        shot_.velocity += hit.normal * (speed + into * kept);
        if (only_rests) return;
        left_ = 0;
        disown();
        const Entities& entities = world_.entities();
        const EntityId whole = whole_of(entities, hit.entity);
        record(world_, "hit", {{"name", name_of(entities, id_)}, {"target", name_of(entities, whole)}});
        emit(world_, id_, "hit",
             {Value::table({{"entity", whole},
                            {"part", hit.entity},
                            {"position", dvec3(pose_[3]) - hit.normal * shot_.radius},
                            {"normal", hit.normal},
                            {"speed", speed}})});
    }

    void disown() {
        owner_ = {};
        shot_.owner = {};
    }

    World& world_;
    EntityId id_;
    Projectile shot_;
    dmat4 pose_;
    std::vector<std::uint64_t> passes_;
    EntityId owner_;
    double gravity_ = shot_.gravity;
    double left_ = 1.0 / ticks_per_second;
    std::vector<const Opening*> entries_;
};

}  // namespace

std::optional<RayHit> cast_at_all(const World& world, const Ray& ray, const Sight& sight) {
    constexpr double farthest = 1e6;  // m.
    std::optional<RayHit> hit = world.space().cast(ray, sight);
    if (sight.ignore == player_entity) return hit;
    const double reach = std::min<double>(hit ? hit->distance : ray.reach, farthest);
    double travelled = 0;
    bool has_met = false;
    const auto try_leg = [&](const dvec3& from, const dvec3& move, const Passage& passage) {
        const std::optional<BallHit> met = has_met ? std::nullopt : sweep_at_player(world, from, move, 0);
        if (met && (met->share > 0 || passage.hops > 0)) {
            hit = {.distance = static_cast<float>(travelled + glm::length(move) * met->share),
                   .point = from + move * met->share,
                   .normal = met->normal,
                   .front = true,
                   .entity = player_entity,
                   .passage = passage};
            has_met = true;
        }
        travelled += glm::length(move);
    };
    const bool is_shut = sight.portals == Sight::Portals::shut;
    follow(is_shut ? std::span<const Opening>() : world.space().openings(), ray.origin, dvec3(ray.direction) * reach,
           try_leg);
    return hit;
}

void run_projectiles(World& world) {
    std::vector<EntityId> ids;
    for (const auto& [id, projectile] : world.entities().all<Projectile>()) {
        if (world.entities().enabled(id)) ids.push_back(id);
    }
    std::ranges::sort(ids, {}, &EntityId::serial);
    for (const EntityId id : ids) Flight(world, id).run();
}

}  // namespace firsthand
