#include "support/shapes.h"

#include <fmt/core.h>

#include "support/slow_geometry.h"

namespace firsthand::test {

std::string sheet_obj(int cells, const std::function<dvec3(double, double)>& shape) {
    std::string text;
    for (int v = 0; v <= cells; ++v) {
        for (int u = 0; u <= cells; ++u) {
            const dvec2 uv = dvec2(u, v) / static_cast<double>(cells);
            const dvec3 p = shape(uv.x, uv.y);
            text += fmt::format("v {:.6f} {:.6f} {:.6f}\nvt {} {}\n", p.x, p.y, p.z, uv.x, uv.y);
        }
    }
    for (int cell = 0; cell < cells * cells; ++cell) {
        const int a = cell + cell / cells + 1;
        text += fmt::format("f {0}/{0} {1}/{1} {2}/{2} {3}/{3}\n", a, a + 1, a + cells + 2, a + cells + 1);
    }
    return text;
}

std::string ball_obj(int cells) {
    return sheet_obj(cells, [](double u, double v) { return orientation({360 * u, 90 - 180 * v}) * dvec3(0, 0, 1); });
}

std::string box_block(const dvec3& position, const dvec3& size, const dvec3& rotation) {
    return fmt::format("Box\nPosition {} {} {}\nSize {} {} {}\nRotation {} {} {}\n", position.x, position.y, position.z,
                       size.x, size.y, size.z, rotation.x, rotation.y, rotation.z);
}

std::string slope_block(double degrees) {
    const auto [sin, cos] = sin_cos(degrees);
    return box_block(dvec3(0, cos, sin) * -0.5, {40, 1, 80}, {degrees, 0, 0});
}

std::string rubble_scene(std::uint64_t seed, const dvec3& origin) {
    std::string scene = fmt::format("Player {} {} {}\n", origin.x, origin.y + 5, origin.z);
    scene += box_block(origin - dvec3(0, 0.5, 0), {30, 1, 30});
    for (const dvec3 side : {dvec3(1, 0, 0), dvec3(-1, 0, 0), dvec3(0, 0, 1), dvec3(0, 0, -1)}) {
        scene += box_block(origin + side * 14.0, dvec3(30) - glm::abs(side) * 29.99);
    }
    Random random{seed};
    for (int i = 0; i < 120; ++i) {
        const vec3 position = random_point(random, 13) * vec3(1, 0.04, 1);
        const vec3 size = glm::abs(random_point(random, 2.5)) + 0.01f;
        const vec3 rotation = random_point(random, 180) * (i % 3 == 0 ? up : vec3(1));
        scene += box_block(origin + dvec3(position), size, rotation);
    }
    return scene;
}

}  // namespace firsthand::test
