// How the space's two questions follow portals. space.cpp answers them for one side.
#include <algorithm>

#include "physics/opening_cut.h"
#include "physics/space.h"

namespace firsthand {
namespace {

// Whether a ray has met only the surface that a portal opens, on its way in or out.
bool is_opened(const Opening& opening, const Ray& ray, const RayHit& hit, bool enters) {
    if (std::abs(opening.height_of(hit.point)) > portal_skin ||
        std::abs(glm::dot(dvec3(hit.normal), opening.normal())) < 0.9)
        return false;
    return enters || (glm::dot(dvec3(ray.direction), opening.normal()) > 0 && opening.height_of(ray.origin) >= 0 &&
                      opening.extent_of(hit.point) <= 1.001);
}

void cut_openings(std::span<const Opening* const> openings, const dvec3& origin, const Triangle& triangle,
                  TriangleVisit visit) {
    if (openings.empty()) return visit(triangle);
    keep_around(*openings[0], origin, triangle,
                [&](const Triangle& piece) { cut_openings(openings.subspan(1), origin, piece, visit); });
}

}  // namespace

void Space::set_openings(std::vector<Opening> openings) {
    if (openings == openings_) return;
    for (const std::vector<Opening>* list : {&openings_, &openings}) {
        for (const Opening& opening : *list) {
            if (disturbed_ &&
                (std::ranges::count(openings_, opening) == 0 || std::ranges::count(openings, opening) == 0))
                disturbed_->push_back(opening.bounds());
        }
    }
    openings_ = std::move(openings);
    find_twins();
}

void Space::find_twins() {
    if (!twins_.empty()) {
        for (Placed& placed : moving_.placed) placed.cut = no_index;
    }
    twins_.clear();
    std::vector<EntityId> bodies;
    for (std::uint32_t index = 0; index < openings_.size(); ++index) {
        bodies.clear();
        moving_.visit(openings_[index].bounds(), [&](const Placed& placed) {
            const EntityId body = placed.collider.body;
            if (body && std::ranges::count(bodies, body) == 0) bodies.push_back(body);
        });
        for (const EntityId body : bodies) add_twins(body, index);
    }
}

void Space::add_twins(EntityId body, std::uint32_t entry) {
    const Opening& opening = openings_[entry];
    const auto is_part = [&](const Placed& placed) { return placed.present && placed.collider.body == body; };
    WorldBounds bounds;
    for (const Placed& placed : moving_.placed) {
        if (is_part(placed)) bounds.include(placed.bounds);
    }
    // Its centre of mass, which is what crosses, may be some way from the middle of its bounds.
    const dvec3 middle = bounds.center() - opening.normal() * (largest(-bounds.size()) / 5);
    if (!opening.holds(bounds, middle) || opening.extent_of(middle) > 1) return;
    for (Placed& placed : moving_.placed) {
        if (!is_part(placed)) continue;
        placed.cut = entry;
        Placed& twin = twins_.emplace_back(placed);
        twin.place(opening.link * placed.collider.transform);
        twin.cut = opening.exit;
    }
}

std::optional<RayHit> Space::cast_through(Ray ray, const Sight& sight) const {
    constexpr float farthest = 1e9f;  // m. An endless move has no shares.
    constexpr float past = 1e-4f;
    Passage passage;
    double travelled = 0;
    for (int turn = 0; turn < 8 * most_hops && passage.hops <= most_hops; ++turn) {
        const float reach = std::min(ray.reach, farthest);
        const std::optional<Ingress> ingress = first_entry(openings_, ray.origin, dvec3(ray.direction) * double{reach});
        const double length = ingress ? ingress->share * reach : reach;
        std::optional<RayHit> hit = cast_here({ray.origin, ray.direction, static_cast<float>(length)}, sight);
        const auto opens = [&](const Opening& opening) {
            return is_opened(opening, ray, *hit, ingress && ingress->opening == &opening);
        };
        if (hit && std::ranges::none_of(openings_, opens)) {
            hit->distance = static_cast<float>(travelled + hit->distance);
            hit->passage = passage;
            return hit;
        }
        if (!hit && !ingress) break;
        const double advance = hit ? std::min<double>(hit->distance + past, length) : length;
        ray.origin += dvec3(ray.direction) * advance;
        ray.reach -= static_cast<float>(advance);
        travelled += advance;
        if (!ingress || advance < length) continue;
        ray.origin = ingress->opening->out_from(ray.origin);
        ray.direction = dmat3(ingress->opening->link) * dvec3(ray.direction);
        passage.add(*ingress->opening);
    }
    return std::nullopt;
}

void Space::gather_through(const dvec3& origin, const Bounds& bounds, GatherVisit visit, const Sight& sight) const {
    const WorldBounds wanted = widened(bounds).moved(origin);
    const dvec3 middle = origin + dvec3(sight.middle);
    std::array<const Opening*, 8> near{};
    std::size_t count = 0;
    for (const Opening& opening : openings_) {
        if (count < near.size() && opening.holds(wanted, middle)) near[count++] = &opening;
    }
    const std::span<const Opening* const> held(near.data(), count);
    const auto cut = [&](const Triangle& triangle, const Collider& collider) {
        cut_openings(held, origin, triangle, [&](const Triangle& piece) { visit(piece, collider); });
    };
    if (sight.portals != Sight::Portals::far_side) gather_here(origin, bounds, cut, sight);
    if (sight.portals == Sight::Portals::near_side) return;

    for (const Placed& twin : twins_) {
        if (twin.bounds.overlaps(wanted) && sight.sees(twin.collider)) emit(twin, origin, wanted, visit);
    }
    for (const Opening* opening : held) {
        const dmat3 turn(opening->link);
        const dvec3 far_origin = transform_point(opening->link, origin);
        const auto bring_back = [&](const Triangle& triangle, const Collider& collider) {
            keep_beyond(openings_[opening->exit], far_origin, triangle, [&](const Triangle& t) {
                visit({dvec3(t[0]) * turn, dvec3(t[1]) * turn, dvec3(t[2]) * turn}, collider);
            });
        };
        const WorldBounds far_bounds = transformed(widened(bounds), dmat4(turn));
        gather_here(far_origin, narrowed(far_bounds), bring_back, sight);
        for (const Placed& twin : twins_) {
            if (twin.cut == opening->exit && sight.sees(twin.collider))
                emit(twin, far_origin, far_bounds.moved(far_origin), bring_back);
        }
    }
}

}  // namespace firsthand
