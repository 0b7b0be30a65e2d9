#include "assets/palette.h"

#include <algorithm>
#include <span>

#include "core/bounds.h"
#include "core/color.h"

namespace firsthand {
namespace {

// Splits the widest box of colours in two until there are enough, and gives each its mean.
void limit_colors(std::vector<vec4>& pixels, std::size_t colors) {
    struct Box {
        std::span<vec4*> members;
        Bounds bounds;
    };
    const auto box_of = [](std::span<vec4*> members) {
        Box box{members};
        for (const vec4* pixel : members) box.bounds.include(*pixel);
        return box;
    };
    std::vector<vec4*> order;
    for (vec4& pixel : pixels) order.push_back(&pixel);
    std::vector<Box> boxes{box_of(order)};
    while (boxes.size() < colors) {
        const auto spread = [](const Box& box) {
            return largest(box.bounds.size()) * std::sqrt(static_cast<float>(box.members.size()));
        };
        Box& widest = *std::ranges::max_element(boxes, {}, spread);
        const int axis = largest_axis(widest.bounds.size());
        const float middle = widest.bounds.center()[axis];
        const std::span<vec4*> members = widest.members;
        const std::size_t above =
            std::ranges::partition(members, [&](const vec4* pixel) { return (*pixel)[axis] < middle; }).size();
        if (above == members.size()) break;
        widest = box_of(members.last(above));
        boxes.push_back(box_of(members.first(members.size() - above)));
    }
    for (const Box& box : boxes) {
        dvec3 sum(0);
        for (const vec4* pixel : box.members) sum += dvec3(*pixel);
        for (vec4* pixel : box.members) *pixel = vec4(sum / static_cast<double>(box.members.size()), pixel->a);
    }
}

}  // namespace

Image reduced(const Image& image, const Reduction& reduction) {
    const std::size_t level = level_within(image, reduction.side);
    const ivec2 size = image.level_size(level);
    std::vector<vec4> pixels;
    for (int i = 0; i < size.x * size.y; ++i) {
        const vec4 texel = image.texel(level, {i % size.x, i / size.x});
        pixels.push_back(image.format == PixelFormat::linear ? texel : vec4(to_srgb(vec3(texel)), texel.a));
    }
    if (reduction.colors > 0) limit_colors(pixels, reduction.colors);

    Image result{size, PixelFormat::linear, image.transparency, {{}}};
    const auto steps = static_cast<float>((1 << reduction.bits) - 1);
    for (const vec4& pixel : pixels)
        result.levels[0].push_back(pack_texel({glm::round(vec3(pixel) * steps) / steps, pixel.a}, PixelFormat::linear));
    return result;
}

}  // namespace firsthand
