#include <algorithm>

#include "course.h"
#include "physics/mover.h"

namespace firsthand {
namespace {

class Firsthand final : public Contender {
public:
    void build(const Course& course) override {
        space_ = Space({{std::make_shared<TriangleTree>(build_triangle_tree(course.positions, course.indices))}});
    }

    std::size_t cast(std::span<const Ray> rays) override {
        return std::ranges::count_if(rays, [&](const Ray& ray) { return space_.cast(ray).has_value(); });
    }

    void place_walkers(std::span<const vec3> feet) override {
        for (const vec3& position : feet) movers_.push_back(place_mover(position, {}, space_));
    }

    double tick(std::span<const vec3> headings) override {
        double covered = 0;
        for (std::size_t i = 0; i < movers_.size(); ++i) {
            const Mover before = std::exchange(movers_[i], step(movers_[i], {headings[i]}, {}, space_).mover);
            covered += glm::length((movers_[i].position - before.position) * dvec3(1, 0, 1));
        }
        return covered;
    }

private:
    Space space_;
    std::vector<Mover> movers_;
};

}  // namespace

std::unique_ptr<Contender> make_firsthand() {
    return std::make_unique<Firsthand>();
}

}  // namespace firsthand
