#include "scenery/decals.h"

#include <glm/matrix.hpp>

#include "core/polygon.h"
#include "world/effects.h"

namespace firsthand {
namespace {

const WorldBounds unit_box{dvec3(-1), dvec3(1)};

class Cutter {
public:
    Cutter(const Item& item, const dmat4& box, std::vector<DecalCorner>& corners)
        : item_(item), to_world_(normal_matrix(box)), facing_(glm::normalize(to_world_[2])), corners_(corners) {
        dmat4 transform(item.basis);
        transform[3] = dvec4(item.position - dvec3(box[3]), 1);
        to_box_ = dmat4(glm::inverse(dmat3(box))) * transform;
        normals_ = normal_matrix(to_box_);
    }

    void add_piece(std::uint32_t index) {
        const Piece& piece = item_.mesh->pieces[index];
        if (!transformed(widened(piece.bounds), to_box_).overlaps(unit_box)) return;
        for (const std::uint32_t finer : piece.finer) {
            if (finer != no_index) add_piece(finer);
        }
        for (std::uint32_t i = 0; piece.is_leaf() && i < piece.index_count; i += 3)
            add_triangle(&item_.mesh->indices[piece.first_index + i]);
    }

private:
    void add_triangle(const std::uint32_t* indices) {
        constexpr double steepest = 0.2;  // The cosine beyond which the picture would smear.
        Polygon whole;
        for (int i = 0; i < 3; ++i) whole.add(transform_point(to_box_, item_.mesh->positions[indices[i]]));
        Polygon part = whole;
        for (int side = 0; side < 6; ++side) part.clip(dmat3(side < 3 ? 1 : -1)[side % 3], -1);
        const dvec3 face = whole.normal() * (mirrors(to_box_) ? -1.0 : 1.0);
        const double slant = glm::dot(direction_or(to_world_ * face, dvec3(0)), facing_);
        if (part.count < 3 || (item_.primitive->closed ? slant : std::abs(slant)) < steepest) return;

        const auto corner = [&](std::size_t i) {
            vec3 normal(0);
            for (std::size_t k = 0; k < 3; ++k) {
                const dvec3& next = whole.after(k);
                const dvec3 area = glm::cross(next - part.corners[i], whole.corners[(k + 2) % 3] - part.corners[i]);
                normal += unpack_direction(item_.mesh->attributes[indices[k]].normal) *
                          static_cast<float>(glm::length(area) / glm::length(face));
            }
            return DecalCorner{part.corners[i], normals_ * dvec3(normal) * (slant < 0 ? -1.0 : 1.0)};
        };
        const bool is_backward = (slant < 0) != item_.mirrored;
        for (std::size_t i = 1; i + 1 < part.count; ++i)
            corners_.insert(corners_.end(),
                            {corner(0), corner(is_backward ? i + 1 : i), corner(is_backward ? i : i + 1)});
    }

    const Item& item_;
    dmat3 to_world_;  // Of normals.
    dvec3 facing_;
    dmat4 to_box_;
    dmat3 normals_;
    std::vector<DecalCorner>& corners_;
};

}  // namespace

void Decals::visit_carriers(const Entities& entities, EntityId id, FunctionRef<void(const Item&)> visit) const {
    keeper_.visit_items(id, [&](const Item& item) {
        if (!item.is_fixture) visit(item);
    });
    for (const EntityId child : entities.children(id)) {
        if (entities.find<Decal>(child) == nullptr) visit_carriers(entities, child, visit);
    }
}

std::span<const DecalCorner> Decals::cut(const Entities& entities, EntityId id, const dmat4& box, const dvec3& half) {
    const EntityId parent = entities.parent(id);
    const auto* local = entities.find<Transform>(id);
    bool rides = false;
    Hasher key;
    const auto add_carrier = [&](const Item& item) {
        rides = true;
        key.add(item.rank);
    };
    // A parent with a shape is enough to tell by, which saves each of its many decals a walk of the others.
    keeper_.visit_items(parent, [&](const Item& item) {
        if (!item.is_fixture) add_carrier(item);
    });
    if (!rides && parent && is_movable(entities, parent)) visit_carriers(entities, parent, add_carrier);
    rides ? key.add_all(local->position, local->rotation, local->scale, half)
          : key.add_all(box, keeper_.fixture_revision());

    Cut& cut = cuts_[id.serial];
    if (std::exchange(cut.key, key.value()) == key.value()) return cut.corners;
    cut.corners.clear();
    const auto add_item = [&](const Item& item) {
        const bool has_holes = scenery_.shading_of(item).material.alpha_mode == AlphaMode::mask;
        if (!has_holes && !item.is_skinned() && (rides || item.is_fixture))
            Cutter(item, box, cut.corners).add_piece(item.primitive->root);
    };
    rides ? visit_carriers(entities, parent, add_item) : scenery_.visit_near(transformed(unit_box, box), add_item);
    return cut.corners;
}

}  // namespace firsthand
