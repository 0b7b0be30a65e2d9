#include "world/portals.h"

#include <algorithm>
#include <set>

#include "world/fighters.h"
#include "world/rules.h"

namespace firsthand {
namespace {

constexpr std::array<std::string_view, 2> shapes{"rectangle", "oval"};

// From a side of the outline that is inside a fixed solid, the way to the centre leads out through that solid's back.
dvec4 clear_shares(const Entities& entities, const Space& space, const Opening& opening) {
    dvec4 clear(1);
    for (int side = 0; side < 4; ++side) {
        const dvec3 spoke = dmat3(opening.frame) * dvec3(opening.side(side) * opening.half, 0);
        const Ray inward{opening.center() + opening.normal() * (portal_skin * 1.5) + spoke, -glm::normalize(spoke),
                         static_cast<float>(glm::length(spoke) * 0.95)};
        const auto hit = space.cast(inward, {.bodies = false, .portals = Sight::Portals::shut});
        if (hit && !hit->front && !is_movable(entities, hit->entity)) clear[side] -= hit->distance / glm::length(spoke);
    }
    return clear;
}

}  // namespace

Fields Portal::fields() {
    static constexpr std::array table{
        field<&Portal::link>("link"),
        field<&Portal::size>("size", {.least = 0.01, .most = 1e4}),
        field<&Portal::shape>("shape", {.choices = shapes}),
        field<&Portal::color>("color", {.least = 0, .most = 1}),
    };
    return table;
}

EntityId linked_portal(const Entities& entities, EntityId id) {
    const EntityName& link = entities.find<Portal>(id)->link;
    const EntityId other = link.name.empty() ? entities.current(link.id) : resolve_name(entities, id, link.name);
    return other != id && entities.find<Portal>(other) != nullptr ? other : EntityId{};
}

Opening opening_of(const Entities& entities, EntityId id) {
    const Portal& portal = *entities.find<Portal>(id);
    const dmat4 transform = entities.world_transform(id);
    return {.entity = id,
            .frame = without_scale(transform),
            .half = portal.size * glm::abs(dvec2(scale_of(transform))) / 2.0,
            .oval = portal.shape == PortalShape::oval};
}

std::vector<Opening> find_openings(const Entities& entities, const Space& space) {
    std::vector<EntityId> ids;
    for (const auto& [id, portal] : entities.all<Portal>()) {
        if (entities.enabled(id)) ids.push_back(id);
    }
    std::ranges::sort(ids, {}, &EntityId::serial);
    std::vector<Opening> openings;
    std::set<std::uint32_t> paired;
    for (const EntityId id : ids) {
        const EntityId other = linked_portal(entities, id);
        if (!entities.enabled(other) || paired.contains(id.serial) || paired.contains(other.serial)) continue;
        Opening a = opening_of(entities, id);
        Opening b = opening_of(entities, other);
        a.half = b.half = glm::min(a.half, b.half);
        a.oval = b.oval = a.oval || b.oval;
        if (!(std::min(a.half.x, a.half.y) > 1e-4)) continue;
        const auto mirrored = [](const dvec4& v) { return dvec4(v.z, v.y, v.x, v.w); };
        a.clear = glm::min(clear_shares(entities, space, a), mirrored(clear_shares(entities, space, b)));
        b.clear = mirrored(a.clear);
        a.link = link_between(a.frame, b.frame);
        b.link = link_between(b.frame, a.frame);
        b.exit = static_cast<std::uint32_t>(openings.size());
        a.exit = b.exit + 1;
        openings.insert(openings.end(), {a, b});
        paired.insert({id.serial, other.serial});
    }
    return openings;
}

EntityId traveller_of(const Entities& entities, EntityId id) {
    if (entities.descends_from(id, player_entity)) return player_entity;
    for (; id; id = entities.parent(id)) {
        const auto* body = entities.find<Body>(id);
        if ((body != nullptr && body->mass > 0) || entities.find<Projectile>(id) != nullptr ||
            entities.find<Character>(id) != nullptr)
            break;
    }
    return id;
}

}  // namespace firsthand
