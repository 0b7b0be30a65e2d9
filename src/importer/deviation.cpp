#include "importer/deviation.h"

#include <algorithm>

namespace firsthand {
namespace {

struct Sample {
    vec3 position{0};
    vec3 normal{0};
    vec2 uv{0};
    vec4 color{0};
};

Sample sample_of(const Patch& patch, std::uint32_t vertex) {
    const Attributes& attributes = patch.attributes[vertex];
    return {patch.positions[vertex], unpack_direction(attributes.normal), attributes.uv[0],
            vec4(attributes.color) / 255.0f};
}

class Face {
public:
    Face(const Patch& patch, std::span<const std::uint32_t> corners, bool textured)
        : corners_{sample_of(patch, corners[0]), sample_of(patch, corners[1]), sample_of(patch, corners[2])} {
        const auto& [a, b, c] = corners_;
        for (const Sample& corner : corners_) bounds_.include(corner.position);
        const float area = glm::length(glm::cross(b.position - a.position, c.position - a.position));
        const float uv_area = std::abs(glm::cross(vec3(b.uv - a.uv, 0), vec3(c.uv - a.uv, 0)).z);
        radius_ = std::sqrt(area) / 2;
        metres_per_uv_ = textured ? std::sqrt(area / std::max(uv_area, 1e-12f)) : 0;
    }

    [[nodiscard]] const Bounds& bounds() const { return bounds_; }

    [[nodiscard]] Sample at(const vec3& weights) const {
        const auto mix = [&](auto Sample::* member) {
            return corners_[0].*member * weights.x + corners_[1].*member * weights.y + corners_[2].*member * weights.z;
        };
        return {mix(&Sample::position), mix(&Sample::normal), mix(&Sample::uv), mix(&Sample::color)};
    }

    // However wrong its shading, a face can spoil no more than its own size.
    [[nodiscard]] float error(const Sample& wanted) const {
        const Sample found = at(nearest_weights(wanted.position));
        const float slide = glm::distance(found.uv, wanted.uv) * metres_per_uv_;
        const float stain = glm::distance(found.color, wanted.color) * 4;
        const float turn = glm::distance(direction_or(found.normal, up), direction_or(wanted.normal, up)) / 2;
        const float shading = std::min(radius_, std::max(slide, radius_ * std::max(stain, turn)));
        return std::max(glm::distance(found.position, wanted.position), shading);
    }

private:
    [[nodiscard]] vec3 nearest_weights(const vec3& point) const {
        const auto corner = [&](int i) { return corners_[i % 3].position - point; };
        const vec3 normal = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
        vec3 weights;
        for (int i = 0; i < 3; ++i) weights[i] = glm::dot(glm::cross(corner(i + 1), corner(i + 2)), normal);
        if (largest(-weights) < 0) return weights / (weights.x + weights.y + weights.z);

        float least = infinity;
        for (int i = 0; i < 3; ++i) {
            const vec3 edge = corner(i + 1) - corner(i);
            const float along =
                std::clamp(-glm::dot(corner(i), edge) / std::max(length_squared(edge), 1e-30f), 0.0f, 1.0f);
            const float distance = length_squared(corner(i) + edge * along);
            if (distance >= least) continue;
            least = distance;
            weights = vec3(0);
            weights[i] = 1 - along;
            weights[(i + 1) % 3] = along;
        }
        return weights;
    }

    std::array<Sample, 3> corners_;
    Bounds bounds_;
    float radius_;
    float metres_per_uv_;
};

std::vector<Face> faces_of(const Patch& patch, std::span<const std::uint32_t> indices, bool textured) {
    std::vector<Face> faces;
    faces.reserve(indices.size() / 3);
    for (std::size_t i = 0; i < indices.size(); i += 3) faces.emplace_back(patch, indices.subspan(i, 3), textured);
    return faces;
}

// Raises `worst` to the sample's error against the best of the faces. Samples come in spatial order, so the search
// spreads from the last one's face, and it ends at any face good enough to leave `worst` as it is.
void measure(const Sample& sample, const std::vector<Face>& faces, std::size_t& start, float& worst) {
    float best = infinity;
    const std::size_t from = start;
    for (const float reach : {worst, infinity}) {
        for (std::size_t step = 0; step < faces.size(); ++step) {
            std::size_t i = step % 2 == 0 ? from + step / 2 : from + faces.size() - (step + 1) / 2;
            if (i >= faces.size()) i -= faces.size();
            const float within = std::min(reach, best);
            if (faces[i].bounds().distance_squared(sample.position) > within * within) continue;
            const float error = faces[i].error(sample);
            if (error >= best) continue;
            best = error;
            start = i;
            if (best <= worst) return;
        }
    }
    worst = best;
}

}  // namespace

float deviation(const Patch& patch, std::span<const std::uint32_t> simple, bool textured) {
    const std::vector<Face> simple_faces = faces_of(patch, simple, textured);
    const std::vector<Face> full_faces = faces_of(patch, patch.indices, textured);
    std::vector<bool> kept(patch.positions.size());
    for (const std::uint32_t vertex : simple) kept[vertex] = true;

    float worst = 0;
    std::size_t start = 0;
    for (std::uint32_t vertex = 0; vertex < kept.size(); ++vertex) {
        if (!kept[vertex]) measure(sample_of(patch, vertex), simple_faces, start, worst);
    }
    start = 0;
    for (const Face& face : simple_faces) measure(face.at(vec3(1.0f / 3)), full_faces, start, worst);
    return worst;
}

}  // namespace firsthand
