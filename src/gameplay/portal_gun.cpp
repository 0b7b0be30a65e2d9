#include "gameplay/portal_gun.h"

#include <algorithm>

#include "gameplay/lives.h"
#include "gameplay/world.h"
#include "world/portals.h"

namespace firsthand {
namespace {

constexpr Sight level_only{.bodies = false, .portals = Sight::Portals::shut};
constexpr double hover = portal_skin * 1.5;  // m above the surface, from where it is felt.
constexpr double spacing = 1.06;             // Another portal counts as this much larger.

bool takes_portals(const World& world, const RayHit& hit) {
    const Surface* surface = world.entities().find<Surface>(hit.entity);
    if (surface == nullptr || !surface->portals || !surface->visible || surface->opacity < 1 ||
        surface->blend != Blend::alpha || is_movable(world.entities(), hit.entity))
        return false;
    const Material* material = world.solids.material_at(*world.level, hit);
    return material == nullptr || material->alpha_mode == AlphaMode::opaque ||
           (material->alpha_mode == AlphaMode::automatic && material->color.a == 1);
}

// Slides one portal over one flat surface.
class Fitter {
public:
    Fitter(const World& world, EntityId portal, const RayHit& hit)
        : world_(world),
          aimed_(hit.point),
          normal_(glm::normalize(dvec3(hit.normal))),
          shape_(opening_of(world.entities(), portal)) {
        for (const auto& [id, other] : world.entities().all<Portal>()) {
            const Opening opening = opening_of(world.entities(), id);
            if (id != portal && world.entities().enabled(id) && glm::dot(opening.normal(), normal_) > 0.9 &&
                std::abs(opening.height_of(aimed_)) < 4 * portal_skin)
                others_.push_back(opening);
        }
    }

    // `top` is the way that its up should point, and must lie along the surface.
    [[nodiscard]] std::optional<dmat4> fit(const dvec3& top) {
        constexpr int most_slides = 16;
        constexpr double farthest = 1.5;  // Of the way from its centre to its rim, for the point that was aimed at.
        shape_.frame = dmat4(dmat3(glm::cross(top, normal_), top, normal_));
        shape_.frame[3] = dvec4(clear_of_others(), 1);
        for (int slide = 0; slide < most_slides && shape_.extent_of(aimed_) <= farthest && is_within_reach(); ++slide) {
            const dvec3 push = worst_overhang();
            if (push == dvec3(0)) return lowered();
            shape_.frame[3] += dvec4(push, 0);
        }
        return std::nullopt;
    }

private:
    [[nodiscard]] dvec3 clear_of_others() const {
        for (const Opening& other : others_) {
            const dvec3 out = aimed_ - other.center() - other.normal() * other.height_of(aimed_);
            const double extent = other.extent_of(aimed_);
            if (extent < spacing && extent > 0) return aimed_ + out * ((spacing + 0.02) / extent - 1);
        }
        return aimed_;
    }

    // Whether the surface is there, takes portals and is free.
    [[nodiscard]] bool bears(const dvec3& point) const {
        if (std::ranges::any_of(others_, [&](const Opening& other) { return other.extent_of(point) < spacing; }))
            return false;
        const auto hit = world_.space().cast(
            {point + normal_ * hover, -normal_, static_cast<float>(hover + portal_skin / 2)}, level_only);
        return hit && hit->distance > portal_skin && takes_portals(world_, *hit);
    }

    // Whether it could have slid to where it is. From inside a large prop, all its spokes would seem free.
    [[nodiscard]] bool is_within_reach() const {
        const dvec3 slide = shape_.center() - aimed_;
        const Ray way{aimed_ + normal_ * hover, direction_or(slide, normal_), static_cast<float>(glm::length(slide))};
        return bears(shape_.center()) && !world_.space().cast(way, level_only);
    }

    // How much of the way along a spoke the portal has room.
    [[nodiscard]] double room_along(const dvec3& spoke) const {
        constexpr int samples = 10;
        constexpr int halvings = 9;
        const double length = glm::length(spoke);
        const auto wall = world_.space().cast(
            {shape_.center() + normal_ * hover, spoke / length, static_cast<float>(length)}, level_only);
        const double open = wall ? wall->distance / length * 0.9999 : 1;
        for (int sample = 1; sample <= samples; ++sample) {
            double beyond = open * sample / samples;
            if (bears(shape_.center() + spoke * beyond)) continue;
            double within = open * (sample - 1) / samples;
            for (int i = 0; i < halvings; ++i) {
                const double middle = (within + beyond) / 2;
                (bears(shape_.center() + spoke * middle) ? within : beyond) = middle;
            }
            return within;
        }
        return open;
    }

    // The slide that mends the worst of it. Of equals, one along its own axes comes first.
    [[nodiscard]] dvec3 worst_overhang() const {
        dvec3 push(0);
        double least = 1;
        for (const int turn : {0, 45, 30, 60, 15, 75}) {
            for (int quarter = 0; quarter < 4; ++quarter) {
                const auto [sin, cos] = sin_cos(turn + 90 * quarter);
                dvec3 spoke = dmat3(shape_.frame) * dvec3(dvec2(cos, sin) * shape_.half, 0);
                spoke /= shape_.extent_of(shape_.center() + spoke);
                const double room = room_along(spoke);
                if (room >= least - (push == dvec3(0) ? 0 : 0.002)) continue;
                least = room;
                push = spoke * (room - 1 - 0.0002);
            }
        }
        return push;
    }

    // One that is just above a floor comes down to it, so that it can be walked through.
    [[nodiscard]] dmat4 lowered() {
        constexpr float highest_sill = 0.7f;  // m.
        const dmat4 fitted = shape_.frame;
        const dvec3 top = fitted[1];
        const Ray down{shape_.center() + normal_ * hover, -top, static_cast<float>(shape_.half.y) + highest_sill};
        const auto floor = top.y > 0.7 ? world_.space().cast(down, level_only) : std::nullopt;
        if (!floor) return fitted;
        shape_.frame[3] -= dvec4(top * (floor->distance - shape_.half.y - 0.0003), 0);
        return bears(shape_.center()) && worst_overhang() == dvec3(0) ? shape_.frame : fitted;
    }

    const World& world_;
    dvec3 aimed_;
    dvec3 normal_;
    Opening shape_;
    std::vector<Opening> others_;
};

// On a wall or a slope it stands upright. On a floor or a ceiling it points the way that it was shot, or failing that
// along one of the world's axes, as most small floors do.
std::vector<dvec3> tops_to_try(const dvec3& normal, const dvec3& shot) {
    const auto along = [&](const dvec3& v) { return direction_or(v - normal * glm::dot(v, normal), dvec3(0)); };
    if (std::abs(normal.y) < 0.99) return {along(up)};
    const dvec3 ahead = along(shot) == dvec3(0) ? along({0, 0, -1}) : along(shot) * glm::sign(normal.y);
    const dvec3 x = along({ahead.x < 0 ? -1 : 1, 0, 0});
    const dvec3 z = along({0, 0, ahead.z < 0 ? -1 : 1});
    return std::abs(ahead.x) > std::abs(ahead.z) ? std::vector{ahead, x, z} : std::vector{ahead, z, x};
}

}  // namespace

PortalShot place_portal(World& world, EntityId portal, const Ray& ray) {
    const std::optional<RayHit> hit =
        world.space().cast(ray, {.ignore = world.story.carried.id, .portals = Sight::Portals::shut});
    const dvec3 move = dvec3(ray.direction) * double{hit ? hit->distance : ray.reach};
    std::optional<double> stop = world.triggers.stops_portals(world.entities(), ray.origin, move);
    // A portal that stands free is in the way. One that lies on the surface is slid off.
    if (const auto ingress = first_entry(world.space().openings(), ray.origin, move);
        ingress && ingress->opening->height_of(ray.origin + move) < -4 * portal_skin)
        stop = std::min(stop.value_or(1), ingress->share);
    if (stop) return {.end = ray.origin + move * *stop};
    if (!hit) return {};
    if (!takes_portals(world, *hit)) return {.end = hit->point};

    Fitter fitter(world, portal, *hit);
    for (const dvec3& top : tops_to_try(glm::normalize(dvec3(hit->normal)), ray.direction)) {
        const std::optional<dmat4> frame = fitter.fit(top);
        if (!frame) continue;
        place_in_world(world, portal, *frame);
        world.entities().edit<Transform>(portal).enabled = true;
        world.entities().cut(portal);
        return {true, hit->point};
    }
    return {.end = hit->point};
}

}  // namespace firsthand
