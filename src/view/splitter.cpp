#include "view/splitter.h"

#include <algorithm>

namespace firsthand {
namespace {

Attributes halfway(const Attributes& a, const Attributes& b) {
    const auto mean = []<class T>(const glm::vec<4, T>& x, const glm::vec<4, T>& y) {
        return glm::vec<4, T>((glm::ivec4(x) + glm::ivec4(y)) / 2);
    };
    return {mean(a.normal, b.normal),
            mean(a.tangent, b.tangent),
            {(a.uv[0] + b.uv[0]) / 2.0f, (a.uv[1] + b.uv[1]) / 2.0f},
            mean(a.color, b.color)};
}

}  // namespace

void Splitter::begin(const View& view, float longest, Mesh& loose) {
    view_ = view;
    is_narrowed_ = view.is_narrowed();
    longest_ = longest;
    loose_ = &loose;
    loose.positions.clear();
    loose.attributes.clear();
    loose.influences.clear();
    loose.indices.clear();
}

float Splitter::allowed(float distance) const {
    return longest_ * std::max({std::min(distance / 2, 1.0f), distance / 5, 0.15f});
}

bool Splitter::would_split(const Item& item, const Visible& visible) const {
    const float distance = std::sqrt(visible.bounds.distance_squared(vec3(0)));
    return longest_ > 0 && !item.is_skinned() &&
           item.mesh->pieces[visible.piece].longest_edge * item.scale > allowed(distance);
}

std::span<const Splitter::Triangle> Splitter::split(const Item& item, const Visible& visible) {
    const Mesh& mesh = *item.mesh;
    const Piece& piece = mesh.pieces[visible.piece];
    transform_ = item.seen_from(view_.eye);
    slack_ = item.slack;
    halves_ = longest_ > 0 && !item.is_skinned();
    triangles_.clear();
    for (auto& [index, corner] : recent_) index = no_index;
    const auto corner_at = [&](std::uint32_t place) {
        const std::uint32_t index = mesh.indices[place];
        auto& [known, corner] = recent_[index % recent_.size()];
        if (std::exchange(known, index) != index) corner = copy_corner(item, index);
        return corner;
    };
    for (std::uint32_t i = piece.first_index; i < piece.first_index + piece.index_count; i += 3) {
        const std::array corners{corner_at(i), corner_at(i + 1), corner_at(i + 2)};
        const auto& [a, b, c] = corners;
        const bool faces_away =
            (glm::dot(glm::cross(b.from_eye - a.from_eye, c.from_eye - a.from_eye), a.from_eye) > 0) != item.mirrored;
        if (!faces_away || visible.faces == Faces::both) add(a, b, c, 0);
    }
    return triangles_;
}

Splitter::Corner Splitter::copy_corner(const Item& item, std::uint32_t vertex) {
    const Mesh& mesh = *item.mesh;
    if (!item.is_skinned()) return add_corner(mesh.positions[vertex], mesh.attributes[vertex], mesh.positions[vertex]);
    loose_->influences.resize(loose_->positions.size());
    loose_->influences.push_back(mesh.influences[vertex]);
    return add_corner(mesh.positions[vertex], mesh.attributes[vertex], skins_.position_of(item.skin, mesh, vertex));
}

Splitter::Corner Splitter::add_corner(const vec3& position, const Attributes& attributes, const vec3& posed) {
    loose_->positions.push_back(position);
    loose_->attributes.push_back(attributes);
    const vec3 from_eye = transform_ * vec4(posed, 1);
    const vec4 clip = view_.to_clip * vec4(from_eye, 1);
    constexpr float margin = 0.02f;  // A snapped vertex may move into the picture.
    const vec2 low = (view_.low - margin) * clip.w;
    const vec2 high = (view_.high + margin) * clip.w;
    const auto bit = [](bool is_out, int side) { return is_out ? 1U << side : 0; };
    unsigned beyond = bit(clip.x > high.x, 0) | bit(clip.x < low.x, 1) | bit(clip.y > high.y, 2) |
                      bit(clip.y < low.y, 3) | bit(clip.w < view_.near, 4);
    if (is_narrowed_) {
        const auto is_behind = [&](const vec4& plane) { return glm::dot(plane, vec4(from_eye, 1)) < -slack_; };
        beyond |= bit(is_behind(view_.exit), 5) | bit(is_behind(view_.entry), 6);
    }
    const unsigned outside = beyond != 0 && slack_ > 0 && view_.may_see(from_eye, slack_) ? 0 : beyond;
    return {static_cast<std::uint32_t>(loose_->positions.size() - 1), from_eye, clip.w, outside};
}

// Above 1 if the edge is too long.
float Splitter::excess(const Corner& a, const Corner& b) const {
    const float most = allowed(glm::length(a.from_eye + b.from_eye) / 2);
    return length_squared(a.from_eye - b.from_eye) / (most * most);
}

void Splitter::add(const Corner& a, const Corner& b, const Corner& c, int depth) {
    constexpr int deepest = 48;
    if ((a.outside & b.outside & c.outside) != 0) return;
    const vec3 excesses = halves_ && depth < deepest ? vec3(excess(a, b), excess(b, c), excess(c, a)) : vec3(0);
    if (largest(excesses) <= 1) {
        triangles_.push_back({{a.index, b.index, c.index}, (a.depth + b.depth + c.depth) / 3});
        return;
    }
    const std::array corners{&a, &b, &c};
    const int worst = largest_axis(excesses);
    const Corner& from = *corners[worst];
    const Corner& to = *corners[(worst + 1) % 3];
    const vec3 position = (loose_->positions[from.index] + loose_->positions[to.index]) / 2.0f;
    const Corner middle =
        add_corner(position, halfway(loose_->attributes[from.index], loose_->attributes[to.index]), position);
    add(from, middle, *corners[(worst + 2) % 3], depth + 1);
    add(middle, to, *corners[(worst + 2) % 3], depth + 1);
}

}  // namespace firsthand
