#include "scenery/scenery.h"

#include <algorithm>

#include "physics/triangle_tree.h"

namespace firsthand {
namespace {

// An upper bound on the largest singular value, which is exact where there is no shear.
float most_stretch(const mat3& basis) {
    const mat3 products = glm::transpose(basis) * basis;
    return std::sqrt(largest(glm::abs(products[0]) + glm::abs(products[1]) + glm::abs(products[2])));
}

}  // namespace

void Item::place(const dmat4& transform) {
    position = transform[3];
    basis = mat3(transform);
    scale = most_stretch(basis);
    mirrored = mirrors(transform);
}

dmat4 Item::transform() const {
    dmat4 whole(basis);
    whole[3] = dvec4(position, 1);
    return whole;
}

WorldBounds Item::bounds() const {
    return transformed(own_bounds(), transform()).grown(slack);
}

IndexedBox Scenery::box_of(std::uint32_t item) const {
    const Bounds box = narrowed(items[item].bounds().moved(-center));
    return {box.low, item, box.high};
}

void Scenery::visit_near(const WorldBounds& box, FunctionRef<void(const Item&)> visit) const {
    for (const auto& each : {std::pair(&still, Item::State::still), {&resting, Item::State::resting}}) {
        if (each.first->nodes.empty()) continue;
        visit_leaves(*each.first, narrowed(box.moved(-center)), [&](std::uint32_t leaf) {
            for (const std::uint32_t index : each.first->boxes_in(leaf)) {
                if (items[index].state == each.second) visit(items[index]);
            }
        });
    }
    for (const std::uint32_t index : stirring) visit(items[index]);
}

Fixtures::Fixtures(const Scenery& scenery)
    : content(scenery.catalog.content()),
      shadings(scenery.catalog.shadings().begin(), scenery.catalog.shadings().end()),
      bounds(scenery.bounds),
      center(scenery.center) {
    for (const Image& image : content->images) images.push_back(&image);
    std::ranges::copy_if(scenery.items, std::back_inserter(items),
                         [](const Item& item) { return item.is_fixture && item.state != Item::State::gone; });
}

}  // namespace firsthand
