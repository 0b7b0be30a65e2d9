#include "scenery/halves.h"

#include <algorithm>

#include "world/effects.h"
#include "world/portals.h"

namespace firsthand {
namespace {

constexpr double longest_traveller = 12;  // m from its origin to its end. Any more of it is not looked for in portals.

void cut(Item& item, const Opening& opening) {
    item.cut = vec4(opening.normal(), opening.height_of(item.position));
}

}  // namespace

void Halves::mend() {
    for (const auto& [id, opening] : cuts_) keeper_.visit_items(id, [](Item& item) { item.cut = Item{}.cut; });
    cuts_.clear();
    scenery_.guests.clear();
}

std::span<const Disturbance> Halves::split(const Entities& entities, const Poser& poser,
                                           std::span<const Opening> openings, const std::optional<Wearer>& wearer) {
    openings_ = openings;
    const std::vector<WorldBounds> before = std::exchange(casters_, {});
    if (wearer) split_body(*wearer);
    if (!openings.empty()) {
        if (wearer) split_traveller(entities, poser, eye_entity, wearer->camera);
        const auto split_whole = [&](EntityId id) {
            const dvec3 origin = entities.world_transform(id)[3];
            const auto is_near = [&](const Opening& opening) {
                return glm::distance(origin, opening.center()) < glm::length(opening.half) + longest_traveller;
            };
            if (std::ranges::any_of(openings, is_near) && traveller_of(entities, id) == id)
                split_traveller(entities, poser, id, std::nullopt);
        };
        for (const auto& row : entities.all<Body>()) split_whole(row.id);
        for (const auto& row : entities.all<Projectile>()) {
            if (entities.find<Body>(row.id) == nullptr) split_whole(row.id);
        }
    }
    disturbances_.clear();
    if (casters_ == before) return disturbances_;
    for (const WorldBounds& bounds : before) disturbances_.push_back({bounds, false});
    for (const WorldBounds& bounds : casters_) disturbances_.push_back({bounds, false});
    return disturbances_;
}

const Opening* Halves::opening_around(EntityId id) const {
    const auto found = std::ranges::find(cuts_, id, &decltype(cuts_)::value_type::first);
    return found != cuts_.end() ? found->second : nullptr;
}

void Halves::add_corners(const WorldBounds& box, const dmat4& transform) {
    for (int i = 0; i < 8; ++i)
        corners_.push_back(transform_point(transform, box.low + box.size() * dvec3(i & 1, (i >> 1) & 1, i >> 2)));
}

void Halves::gather(const Entities& entities, const Poser& poser, EntityId id) {
    if (!entities.enabled(id)) return;
    members_.push_back(id);
    keeper_.visit_items(id, [&](const Item& item) { add_corners(item.own_bounds(), item.transform()); });
    if (const auto* sprite = entities.find<Sprite>(id))
        add_corners({dvec3(-sprite->size / 2), dvec3(sprite->size / 2)}, poser.pose(id));
    for (const EntityId child : entities.children(id)) {
        if (id == eye_entity || traveller_of(entities, child) != child) gather(entities, poser, child);
    }
}

// The one that the corners reach into from any of these centres.
const Opening* Halves::find_opening(std::span<const dvec3> centers) const {
    const Opening* nearest = nullptr;
    double least = infinity;
    for (const Opening& opening : openings_) {
        dvec4 sum(0);
        for (const dvec3& corner : corners_) {
            if (opening.height_of(corner) < opened_depth) sum += dvec4(corner, 1);
        }
        if (sum.w == 0) continue;
        const dvec3 tip = dvec3(sum) / sum.w;
        for (const dvec3& center : centers) {
            const double height = opening.height_of(center);
            if (height < 0 || height >= least) continue;
            if (opening.extent_of(center) > 1 && !opening.entered_by(center, tip - center)) continue;
            nearest = &opening;
            least = height;
        }
    }
    return nearest;
}

// Returns the other half.
Item Halves::split_item(Item& item, const Opening& opening) const {
    cut(item, opening);
    Item other = item;
    other.place(opening.link * item.transform());
    cut(other, openings_[opening.exit]);
    return other;
}

void Halves::split_body(const Wearer& wearer) {
    corners_.clear();
    for (Guest& guest : scenery_.guests) {
        add_corners(guest.item.own_bounds(), guest.item.transform());
        guest.wearer = wearer.eye;
    }
    const Opening* opening = find_opening(std::array{wearer.center});
    if (opening == nullptr) return;
    const dvec3 other_eye = transform_point(opening->link, wearer.eye);
    for (std::size_t i = scenery_.guests.size(); i-- > 0;)
        scenery_.guests.push_back({split_item(scenery_.guests[i].item, *opening), other_eye});
}

// With no `center`, it is a rigid body or a projectile, whose centre is its origin or the middle of its shape.
void Halves::split_traveller(const Entities& entities, const Poser& poser, EntityId id,
                             const std::optional<dvec3>& center) {
    members_.clear();
    corners_.clear();
    gather(entities, poser, id);
    if (corners_.empty()) return;
    WorldBounds bounds;
    for (const dvec3& corner : corners_) bounds.include(corner);
    const dvec3 origin = entities.world_transform(id)[3];
    const Opening* opening =
        center ? find_opening(std::array{*center})
               : find_opening(std::array{origin, bounds.center() + origin - dvec3(poser.pose(id)[3])});
    if (opening == nullptr) return;
    // What the player holds is drawn whole in the hand's view, so they must not see its other half through the portal.
    const std::optional<dvec3> wearer = center ? std::optional(transform_point(opening->link, *center)) : std::nullopt;
    for (const EntityId member : members_) {
        cuts_.emplace_back(member, opening);
        keeper_.visit_items(member, [&](Item& item) {
            const Item& other = scenery_.guests.emplace_back(Guest{split_item(item, *opening), wearer}).item;
            if (!item.is_held && scenery_.shading_of(item).casts_shadows)
                casters_.insert(casters_.end(), {item.bounds(), other.bounds()});
        });
    }
}

}  // namespace firsthand
