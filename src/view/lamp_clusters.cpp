#include "view/lamp_clusters.h"

#include <algorithm>
#include <bit>

namespace firsthand {
namespace {

// A float's leading bits are a logarithm: this gives four slices to each doubling of depth, from half a metre.
constexpr int first_slice_bits = 126 << 2;

int slice_at(float depth) {
    return std::clamp((std::bit_cast<int>(std::max(depth, 0.0f)) >> 21) - first_slice_bits, 0,
                      LampClusters::size.z - 1);
}

float start_of(int slice) {
    if (slice == LampClusters::size.z) return 1e30f;
    return slice == 0 ? -1e30f : std::bit_cast<float>((slice + first_slice_bits) << 21);
}

}  // namespace

void LampClusters::begin(int texels_each) {
    stride_ = texels_each;
    texels_.clear();
}

LampClusters::Part LampClusters::add_view(const View& view, std::span<const Lamp> lamps,
                                          std::span<const LampShadow> shadows, float gain) {
    if (stride_ == 0) return {};
    const float margin =
        view.purpose == View::Purpose::eye ? 0 : 4;  // m. A vertex outside the view may light pixels inside it.
    const Region tiles{glm::floor((view.low + 1.0f) / 2.0f * vec2(size)),
                       glm::ceil((view.high + 1.0f) / 2.0f * vec2(size))};
    const ivec2 count = tiles.size();
    const int origin = static_cast<int>(texels_.size() / stride_) - tiles.low.y * count.x - tiles.low.x;
    const Part part{tiles, {origin, count.x, count.x * count.y}};
    texels_.resize(texels_.size() + stride_ * count.x * count.y * size.z, vec4(0));
    for (std::size_t i = 0; i < lamps.size(); ++i) {
        const Lamp& lamp = lamps[i];
        const vec3 position = lamp.position - view.eye;
        if (!lamp.shines() || !view.may_see(position, lamp.range + margin)) continue;
        add(view, part, lamp,
            {vec4(position, 1 / (lamp.range * lamp.range)), vec4(lamp.color * gain, 0), lamp.beam,
             vec4(shadows[i].right, shadows[i].first_layer)});
    }
    return part;
}

void LampClusters::finish() {
    if (stride_ > 0) texels_.resize(static_cast<std::size_t>(texture_size().x) * texture_size().y);
}

// The number of rows is odd, since llvmpipe compiles apart for powers of two.
ivec2 LampClusters::texture_size() const {
    const std::size_t row = stride_ * entries_a_row;
    return {row, ((texels_.size() + row - 1) / row) | 1};
}

// Clusters at a view's edges and ends run on for ever, so that any point at all finds the lamps that reach it.
void LampClusters::add(const View& view, const Part& part, const Lamp& lamp, const std::array<vec4, 4>& entry) {
    // The least ball around a narrow spot's cone is smaller than its range's.
    const bool is_narrow = lamp.cone > 0 && lamp.cone < 90;
    const float radius = is_narrow ? lamp.range / (2 * std::cos(glm::radians(lamp.cone / 2))) : lamp.range;
    const vec4 clip = view.to_clip * vec4(vec3(entry[0]) + lamp.direction * (is_narrow ? radius : 0), 1);
    const vec2 zoom = view.zoom();
    const vec2 center = vec2(clip) / zoom;
    const vec2 tiles(size);
    const auto tile_at = [&](vec2 slope) {
        return ivec2(glm::clamp((slope * zoom + 1.0f) / 2.0f * tiles, vec2(part.tiles.low), vec2(part.tiles.high - 1)));
    };

    for (int z = slice_at(clip.w - radius); z <= slice_at(clip.w + radius); ++z) {
        const float gap = clip.w - std::clamp(clip.w, start_of(z), start_of(z + 1));
        const float width_squared = std::max(radius * radius - gap * gap, 0.0f);
        const float near = std::max({start_of(z), clip.w - radius, 0.01f});
        const float far = std::max(std::min(start_of(z + 1), clip.w + radius), 0.01f);
        const auto tiles_within = [&](vec2 low, vec2 high) {
            return std::pair(tile_at(glm::min(low / near, low / far)), tile_at(glm::max(high / near, high / far)));
        };
        const auto [first, last] = tiles_within(center - std::sqrt(width_squared), center + std::sqrt(width_squared));
        for (int y = first.y; y <= last.y; ++y) {
            // The ball is narrower in the rows above and below its centre.
            const auto edge = [&](int row) { return (static_cast<float>(2 * row) / tiles.y - 1) / zoom.y; };
            const float below = y == part.tiles.low.y ? -infinity : std::min(edge(y) * near, edge(y) * far);
            const float above = y == part.tiles.high.y - 1 ? infinity : std::max(edge(y + 1) * near, edge(y + 1) * far);
            const float rise = center.y - std::clamp(center.y, below, above);
            const float half = std::sqrt(std::max(width_squared - rise * rise, 0.0f));
            const auto [left, right] = tiles_within(center - half, center + half);
            for (int x = left.x; x <= right.x; ++x) link(part.steps.x + z * part.steps.z + y * part.steps.y + x, entry);
        }
    }
}

void LampClusters::link(std::size_t cluster, const std::array<vec4, 4>& entry) {
    const std::size_t head = cluster * stride_;
    if (texels_[head].w == 0) {
        std::copy_n(entry.begin(), stride_, &texels_[head]);
        return;
    }
    const std::size_t added = texels_.size();
    texels_.insert(texels_.end(), entry.begin(), entry.begin() + stride_);
    const std::size_t number = added / stride_;
    texels_[added + 1].w = std::exchange(texels_[head + 1].w, static_cast<float>(number));
}

}  // namespace firsthand
