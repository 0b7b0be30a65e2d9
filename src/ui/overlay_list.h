#pragma once

#include <memory>
#include <vector>

#include "core/color.h"

// What is drawn flat over the picture, as plain data: pages and the editor's panel. Pixels count from the top left.
namespace firsthand {

struct OverlayTexture {
    ivec2 size{0};
    bool is_mask = false;  // One byte of coverage for each texel, in place of four of premultiplied sRGB.
    std::vector<std::uint8_t> bytes;
    std::uint64_t revision = 0;  // Raise it after changing the bytes.
};

// A rounded rectangle that a vertex's triangle is cut to.
struct OverlayShape {
    vec2 half_size{1e4f};
    float ring = 1e6f;   // How far in from the edge it is filled.
    float softness = 1;  // The width of the edge's fade.
    vec4 radii{0};       // Clockwise from the top left.
};

struct OverlayVertex {
    static constexpr vec2 untextured{-1e9f};

    vec2 position{0};
    vec2 uv = untextured;
    vec2 local{0};  // From the middle of the shape.
    Rgba8 color{255};
    OverlayShape shape;
};

struct OverlayBatch {
    enum class Sampling : std::uint8_t { smooth, repeated, pixelated };

    std::shared_ptr<const OverlayTexture> texture;
    Sampling sampling = Sampling::smooth;
    bool is_flat = false;  // It has no texture and no shape, and so can take a cheaper shader.
    glm::ivec4 clip{0};    // Left, top, right and bottom.
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

// Triangles. A list never changes once it is shared, so it is uploaded once.
struct OverlayList {
    std::vector<OverlayVertex> vertices;
    std::vector<OverlayBatch> batches;
};

struct OverlayLayer {
    std::shared_ptr<const OverlayList> list;
    ivec2 offset{0};
};

}  // namespace firsthand
