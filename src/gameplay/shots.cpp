#include "gameplay/shots.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

#include "gameplay/crossings.h"
#include "gameplay/lives.h"
#include "gameplay/people.h"
#include "gameplay/signals.h"
#include "gameplay/strikes.h"
#include "gameplay/world.h"
#include "physics/crossing.h"

namespace firsthand {
namespace {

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
        std::optional<BallHit> first =
            move != dvec3(0) ? sweep_ball(world_.space(), from, move, radius, sight) : std::nullopt;
        visit_people(world_, from, move, radius, [&](const BallHit& hit) {
            const bool is_spared = hit.entity == owner_ || are_allies(world_.entities(), owner_, hit.entity);
            if (!is_spared && closing_speed(hit) > 0 &&
                (!first || std::pair(hit.share, hit.entity.serial) < std::pair(first->share, first->entity.serial)))
                first = hit;
        });
        return first;
    }

    // A person may walk into a projectile that is flying away from them.
    [[nodiscard]] double closing_speed(const BallHit& hit) const {
        const dvec3 other = person_of(world_, hit.entity).value_or(Person{}).velocity;
        return std::max(glm::dot(other, hit.normal), 0.0) - glm::dot(shot_.velocity, hit.normal);
    }

    bool is_parried(const BallHit& hit) {
        const std::optional<dvec3> aim =
            person_of(world_, hit.entity)
                ? parry(world_, hit.entity, id_, direction_or(shot_.velocity, -hit.normal), pose_[3])
                : std::nullopt;
        if (!aim) return false;
        const dvec3 place = hit.entity == player_entity ? world_.entities().world_transform(eye_entity)[3] : pose_[3];
        pose_ = glm::mat4_cast(orientation(aim_along(*aim)));
        pose_[3] = dvec4(place, 1);
        shot_.velocity = *aim * glm::length(shot_.velocity);
        shot_.owner = {.id = hit.entity};
        left_ = 0;
        return true;
    }

    void strike(const BallHit& hit) {
        if (is_parried(hit)) return;
        const double speed = closing_speed(hit);
        const bool only_rests = speed <= 2 * std::abs(gravity_) * tick_seconds;
        const double into = std::max(-glm::dot(shot_.velocity, hit.normal), 0.0);
        const double kept = only_rests ? 0 : shot_.bounce;
        shot_.velocity += hit.normal * (speed + into * kept);
        if (only_rests) return;
        left_ = 0;
        const Entities& entities = world_.entities();
        const EntityId whole = whole_of(entities, hit.entity);
        record(world_, "hit", {{"name", name_of(entities, id_)}, {"target", name_of(entities, whole)}});
        emit(world_, id_, "hit",
             {Value::table({{"entity", whole},
                            {"part", hit.entity},
                            {"position", dvec3(pose_[3]) - hit.normal * shot_.radius},
                            {"normal", hit.normal},
                            {"speed", speed},
                            {"owner", owner_}})});
        disown();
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

void run_projectiles(World& world) {
    std::vector<EntityId> ids;
    for (const auto& [id, projectile] : world.entities().all<Projectile>()) {
        if (world.entities().enabled(id)) ids.push_back(id);
    }
    std::ranges::sort(ids, {}, &EntityId::serial);
    for (const EntityId id : ids) Flight(world, id).run();
}

}  // namespace firsthand
