#pragma once

#include "ui/overlay_list.h"
#include "ui/rect.h"

namespace firsthand {

// What an element inherits from those around it, and applies to all that it paints.
struct Pen {
    mat3 transform{1};
    float opacity = 1;
    Rect clip;  // In the window.

    [[nodiscard]] vec2 map(vec2 point) const { return transform * vec3(point, 1); }
    [[nodiscard]] Rect bounds_of(const Rect& box) const;
    [[nodiscard]] float zoom() const;
};

struct RoundedBox {
    Rect box;
    vec4 radii{0};  // Clockwise from the top left.
    float ring = OverlayShape{}.ring;
    float blur = 0;
};

struct Paint {
    Rgba8 color{255};
    std::shared_ptr<const OverlayTexture> texture;
    mat3 to_uv{1};  // From the page's pixels.
    OverlayBatch::Sampling sampling = OverlayBatch::Sampling::smooth;
};

// The matrix that takes `from` onto `to`.
[[nodiscard]] mat3 mapping(const Rect& from, const Rect& to);

// Collects quads into as few batches as their order allows.
class Canvas {
public:
    void fill(const Pen& pen, const RoundedBox& shape, const Paint& paint);

    // Only what lies within `part`.
    void fill_part(const Pen& pen, const RoundedBox& shape, const Rect& part, const Paint& paint);

    // With no shape: the texture has its own edge.
    void stamp(const Pen& pen, const Rect& box, const Paint& paint) { add_quad(pen, box, paint, {}, false); }

    [[nodiscard]] std::shared_ptr<const OverlayList> finish() {
        return std::make_shared<OverlayList>(std::move(list_));
    }

private:
    void add_quad(const Pen& pen, const Rect& box, const Paint& paint, const OverlayVertex& middle, bool is_flat);
    OverlayBatch& batch_for(const OverlayBatch& wanted);

    OverlayList list_;
};

}  // namespace firsthand
