#include "support/slow_skinning.h"

#include <fmt/core.h>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

#include "importer/gltf_accessors.h"

namespace firsthand::test {
namespace {

dquat as_turn(const dvec4& v) {
    return glm::normalize(dquat(v.w, v.x, v.y, v.z));
}

dvec4 sample(const tinygltf::Model& gltf, const tinygltf::AnimationSampler& sampler, bool is_turn, double time) {
    const std::vector<double> times = read_accessor(gltf, sampler.input).values;
    const Numbers values = read_accessor(gltf, sampler.output);
    time = std::clamp(time, times.front(), times.back() - 1e-9);
    std::size_t k = 0;
    while (k + 2 < times.size() && times[k + 1] <= time) ++k;
    if (sampler.interpolation == "STEP" || times.size() == 1) return values.vector(k);
    const double span = times[k + 1] - times[k];
    const double t = (time - times[k]) / span;
    if (sampler.interpolation == "CUBICSPLINE") {
        return (2 * t * t * t - 3 * t * t + 1) * values.vector(3 * k + 1) +
               span * (t * t * t - 2 * t * t + t) * values.vector(3 * k + 2) +
               (-2 * t * t * t + 3 * t * t) * values.vector(3 * k + 4) +
               span * (t * t * t - t * t) * values.vector(3 * k + 3);
    }
    if (!is_turn) return glm::mix(values.vector(k), values.vector(k + 1), t);
    const dquat q = glm::slerp(as_turn(values.vector(k)), as_turn(values.vector(k + 1)), t);
    return {q.x, q.y, q.z, q.w};
}

dmat4 world_of(const tinygltf::Model& gltf, int index) {
    const tinygltf::Node& node = gltf.nodes[index];
    dmat4 m = node.matrix.empty() ? dmat4(1) : glm::make_mat4(node.matrix.data());
    if (!node.rotation.empty()) m = glm::mat4_cast(as_turn(glm::make_vec4(node.rotation.data())));
    for (int axis = 0; !node.scale.empty() && axis < 3; ++axis) m[axis] *= node.scale[axis];
    if (!node.translation.empty()) m[3] = dvec4(glm::make_vec3(node.translation.data()), 1);
    for (int parent = 0; parent < std::ssize(gltf.nodes); ++parent) {
        if (std::ranges::count(gltf.nodes[parent].children, index) > 0) return world_of(gltf, parent) * m;
    }
    return m;
}

std::vector<dvec3> posed_vertices(const tinygltf::Model& gltf, int node, const tinygltf::Primitive& primitive) {
    const auto attribute = [&](const char* name) { return read_accessor(gltf, primitive.attributes.at(name)); };
    const Numbers positions = attribute("POSITION");
    std::vector<dvec3> posed(positions.size(), dvec3(0));
    if (gltf.nodes[node].skin < 0) {
        for (std::size_t i = 0; i < posed.size(); ++i)
            posed[i] = transform_point(world_of(gltf, node), positions.vector(i));
        return posed;
    }
    const tinygltf::Skin& skin = gltf.skins[gltf.nodes[node].skin];
    const Numbers binds = read_accessor(gltf, skin.inverseBindMatrices);
    const Numbers joints = attribute("JOINTS_0");
    const Numbers weights = attribute("WEIGHTS_0");
    for (std::size_t i = 0; i < 4 * posed.size(); ++i) {
        const auto joint = static_cast<std::size_t>(joints.values[i]);
        const dmat4 m = world_of(gltf, skin.joints[joint]) * glm::make_mat4(&binds.values[16 * joint]);
        posed[i / 4] += transform_point(m, positions.vector(i / 4)) * weights.values[i];
    }
    return posed;
}

}  // namespace

std::string posed_obj(const Path& file, std::size_t clip, double time) {
    tinygltf::Model gltf;
    tinygltf::TinyGLTF loader;
    loader.SetImageLoader([](auto...) { return true; }, nullptr);
    std::string error;
    file.extension() == ".glb" ? loader.LoadBinaryFromFile(&gltf, &error, &error, file)
                               : loader.LoadASCIIFromFile(&gltf, &error, &error, file);
    for (const tinygltf::AnimationChannel& channel : gltf.animations.at(clip).channels) {
        tinygltf::Node& node = gltf.nodes[channel.target_node];
        const bool is_turn = channel.target_path == "rotation";
        const dvec4 v = sample(gltf, gltf.animations[clip].samplers[channel.sampler], is_turn, time);
        (is_turn ? node.rotation : (channel.target_path == "scale" ? node.scale : node.translation)) = {v.x, v.y, v.z,
                                                                                                        v.w};
    }
    std::string obj;
    for (int node = 0; node < std::ssize(gltf.nodes); ++node) {
        if (gltf.nodes[node].mesh < 0) continue;
        for (const tinygltf::Primitive& primitive : gltf.meshes[gltf.nodes[node].mesh].primitives) {
            const std::vector<dvec3> posed = posed_vertices(gltf, node, primitive);
            const std::vector<double> indices =
                primitive.indices >= 0 ? read_accessor(gltf, primitive.indices).values : std::vector<double>();
            for (std::size_t i = 0; i < (indices.empty() ? posed.size() : indices.size()); ++i) {
                const dvec3& v = posed[indices.empty() ? i : static_cast<std::size_t>(indices[i])];
                obj += fmt::format("v {:.6f} {:.6f} {:.6f}\n{}", v.x, v.y, v.z, i % 3 == 2 ? "f -3 -2 -1\n" : "");
            }
        }
    }
    return obj;
}

}  // namespace firsthand::test
