#include <fmt/core.h>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <numeric>

#include "core/text.h"
#include "importer/gltf_accessors.h"
#include "importer/gltf_clips.h"
#include "importer/gltf_file.h"
#include "importer/gltf_lights.h"
#include "importer/gltf_materials.h"
#include "importer/readers.h"
#include "importer/rigging.h"

namespace firsthand {
namespace {

dmat4 local_transform(const tinygltf::Node& node) {
    if (node.matrix.size() == 16) return glm::make_mat4(node.matrix.data());
    dmat4 m(1);
    if (const std::vector<double>& q = node.rotation; q.size() == 4) {
        m = glm::mat4_cast(glm::normalize(dquat(q[3], q[0], q[1], q[2])));
    }
    for (int axis = 0; node.scale.size() == 3 && axis < 3; ++axis) m[axis] *= node.scale[axis];
    if (node.translation.size() == 3) m[3] = dvec4(glm::make_vec3(node.translation.data()), 1);
    return m;
}

// From its parts where it has them, since a clip may replace the scale and need the rotation that a scale of 0 hides.
Stance rest_of(const tinygltf::Node& node) {
    if (node.matrix.size() == 16) return stance_of(local_transform(node));
    Stance rest;
    if (node.translation.size() == 3) rest.position = glm::make_vec3(node.translation.data());
    if (const std::vector<double>& q = node.rotation; q.size() == 4)
        rest.rotation = glm::normalize(dquat(q[3], q[0], q[1], q[2]));
    if (node.scale.size() == 3) rest.scale = glm::make_vec3(node.scale.data());
    return rest;
}

std::vector<std::uint32_t> as_triangles(const std::vector<double>& corners, int mode) {
    std::vector<std::uint32_t> indices;
    const auto add = [&](std::size_t a, std::size_t b, std::size_t c) {
        for (const std::size_t corner : {a, b, c}) {
            indices.push_back(corners[corner] >= 0 && corners[corner] < no_index
                                  ? static_cast<std::uint32_t>(corners[corner])
                                  : no_index);
        }
    };
    for (std::size_t i = 0; i + 2 < corners.size(); i += mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1) {
        if (mode == TINYGLTF_MODE_TRIANGLE_FAN) {
            add(0, i + 1, i + 2);
        } else if (mode == TINYGLTF_MODE_TRIANGLE_STRIP && i % 2 == 1) {
            add(i, i + 2, i + 1);
        } else {
            add(i, i + 1, i + 2);
        }
    }
    return indices;
}

// Morph targets and skins are applied as the file poses them.
struct Pose {
    std::vector<double> weights;
    std::vector<dmat4> joints;
    bool keeps_influences = false;  // In place of applying the skin.
};

class SceneReader {
public:
    SceneReader(const tinygltf::Model& gltf, RawModel& model)
        : gltf_(gltf),
          model_(model),
          shared_meshes_(gltf.meshes.size(), no_index),
          parents_(gltf.nodes.size(), -1),
          bones_(gltf.nodes.size(), no_index) {
        for (std::size_t parent = 0; parent < gltf.nodes.size(); ++parent) {
            for (const int child : gltf.nodes[parent].children) {
                gltf_item(gltf.nodes, child, "node");
                if (parents_[child] >= 0) throw ImportError(fmt::format("node {} has two parents", child));
                parents_[child] = static_cast<int>(parent);
            }
        }
    }

    void read() {
        if (!gltf_.animations.empty()) read_rig();
        std::vector<int> pending;
        if (!gltf_.scenes.empty()) pending = gltf_item(gltf_.scenes, std::max(gltf_.defaultScene, 0), "scene").nodes;
        for (int node = 0; gltf_.scenes.empty() && node < std::ssize(parents_); ++node) {
            if (parents_[node] < 0) pending.push_back(node);
        }
        for (std::size_t i = 0; i < pending.size(); ++i) {
            const tinygltf::Node& node = gltf_item(gltf_.nodes, pending[i], "node");
            const dmat4 transform = world_transform(pending[i]);
            place(node, transform, bones_[pending[i]]);
            if (const auto light = read_gltf_light(gltf_, node, transform)) model_.lights.push_back(*light);
            std::ranges::copy(node.children, std::back_inserter(pending));
        }
    }

private:
    // The first bone is the model's own frame. A node that is its own ancestor is never reached, and gets none.
    void read_rig() {
        model_.rig.bones.emplace_back();
        std::vector<int> pending;
        for (int node = 0; node < std::ssize(parents_); ++node) {
            if (parents_[node] < 0) pending.push_back(node);
        }
        for (std::size_t i = 0; i < pending.size(); ++i) {
            const tinygltf::Node& node = gltf_.nodes[pending[i]];
            const int parent = parents_[pending[i]];
            bones_[pending[i]] = static_cast<std::uint32_t>(model_.rig.bones.size());
            model_.rig.bones.push_back({node.name, parent < 0 ? 0 : bones_[parent], rest_of(node)});
            std::ranges::copy(node.children, std::back_inserter(pending));
        }
        model_.rig.clips = read_gltf_clips(gltf_, bones_);
    }

    [[nodiscard]] dmat4 world_transform(int node) const {
        dmat4 m = local_transform(gltf_item(gltf_.nodes, node, "node"));
        for (std::size_t depth = 0; parents_[node] >= 0; ++depth) {
            if (depth > parents_.size()) throw ImportError(fmt::format("node {} is its own ancestor", node));
            node = parents_[node];
            m = local_transform(gltf_.nodes[node]) * m;
        }
        return m;
    }

    void place(const tinygltf::Node& node, const dmat4& transform, std::uint32_t bone) {
        if (node.mesh < 0) return;
        const tinygltf::Mesh& mesh = gltf_item(gltf_.meshes, node.mesh, "mesh");
        std::uint32_t own = no_index;
        std::uint32_t& index = node.skin < 0 && node.weights.empty() ? shared_meshes_[node.mesh] : own;
        if (index == no_index) {
            index = static_cast<std::uint32_t>(model_.meshes.size());
            Pose pose{node.weights.empty() ? mesh.weights : node.weights};
            std::vector<Joint> joints;
            for (const auto& [joint, bind] : joints_of(node.skin)) {
                pose.joints.push_back(world_transform(joint) * bind);
                joints.push_back({bones_[joint], bind});
            }
            model_.meshes.push_back(read_mesh(mesh, pose));
            pose.keeps_influences = true;
            if (node.skin >= 0 && bone != no_index)
                model_.skins[model_.placements.size()] = {read_mesh(mesh, pose), joints};
        }
        // A skin's own node does not move it.
        model_.placements.push_back(node.skin < 0 ? Placement{index, transform, bone}
                                                  : Placement{index, dmat4(1), bone != no_index ? 0 : no_index});
    }

    [[nodiscard]] RawMesh read_mesh(const tinygltf::Mesh& mesh, const Pose& pose) const {
        RawMesh surfaces;
        for (const tinygltf::Primitive& primitive : mesh.primitives) {
            const bool has_faces = primitive.mode >= TINYGLTF_MODE_TRIANGLES;
            if (has_faces && primitive.attributes.contains("POSITION"))
                surfaces.push_back(read_surface(primitive, pose));
        }
        return surfaces;
    }

    // Each one's node and inverse bind matrix.
    [[nodiscard]] std::vector<std::pair<int, dmat4>> joints_of(int skin_index) const {
        if (skin_index < 0) return {};
        const tinygltf::Skin& skin = gltf_item(gltf_.skins, skin_index, "skin");
        const Numbers binds = skin.inverseBindMatrices < 0 ? Numbers{} : read_accessor(gltf_, skin.inverseBindMatrices);
        std::vector<std::pair<int, dmat4>> joints;
        for (const int joint : skin.joints) {
            const std::size_t first = joints.size() * 16;
            const dmat4 bind = first + 16 <= binds.values.size() ? glm::make_mat4(&binds.values[first]) : dmat4(1);
            joints.emplace_back(joint, bind);
        }
        return joints;
    }

    // Empty if the primitive lacks it.
    [[nodiscard]] Numbers attribute(const std::map<std::string, int>& attributes, const char* name,
                                    std::size_t count) const {
        const auto found = attributes.find(name);
        if (found == attributes.end()) return {};
        Numbers numbers = read_accessor(gltf_, found->second);
        if (numbers.size() < count) throw ImportError(fmt::format("a mesh has too few {} values", name));
        return numbers;
    }

    [[nodiscard]] Numbers morphed(const tinygltf::Primitive& primitive, const char* name, std::size_t count,
                                  const Pose& pose) const {
        Numbers base = attribute(primitive.attributes, name, count);
        for (std::size_t target = 0; target < std::min(primitive.targets.size(), pose.weights.size()); ++target) {
            if (pose.weights[target] == 0) continue;
            const Numbers change = attribute(primitive.targets[target], name, count);
            for (std::size_t i = 0; i < std::min(base.values.size(), change.values.size()); ++i) {
                base.values[i] += change.values[i] * pose.weights[target];
            }
        }
        return base;
    }

    static dmat4 skin_matrix(const dvec4& joints, const dvec4& weights, const Pose& pose) {
        const double total = weights.x + weights.y + weights.z + weights.w;
        if (!(total > 0)) return dmat4(1);
        dmat4 m(0);
        for (int i = 0; i < 4; ++i) {
            if (weights[i] != 0)
                m += gltf_item(pose.joints, static_cast<int>(joints[i]), "joint") * (weights[i] / total);
        }
        return m;
    }

    [[nodiscard]] RawSurface read_surface(const tinygltf::Primitive& primitive, const Pose& pose) const {
        const Numbers positions = morphed(primitive, "POSITION", 0, pose);
        const std::size_t count = positions.size();
        const Numbers normals = morphed(primitive, "NORMAL", count, pose);
        const auto plain = [&](const char* name) { return attribute(primitive.attributes, name, count); };
        const std::array uvs{plain("TEXCOORD_0"), plain("TEXCOORD_1")};
        const Numbers tangents = plain("TANGENT");
        const Numbers colors = plain("COLOR_0");
        const Numbers joints = plain("JOINTS_0");
        const Numbers weights = plain("WEIGHTS_0");
        const bool skinned = !pose.joints.empty() && joints.size() > 0 && weights.size() > 0;

        if (primitive.material >= 0) gltf_item(gltf_.materials, primitive.material, "material");
        RawSurface surface{
            static_cast<std::uint32_t>(primitive.material < 0 ? gltf_.materials.size() : primitive.material)};
        for (std::size_t i = 0; i < count; ++i) {
            dvec3 position = positions.vector(i);
            dvec3 normal = normals.size() > 0 ? normals.vector(i) : dvec4(0);
            dvec4 tangent = tangents.size() > 0 ? tangents.vector(i) : dvec4(0);
            if (skinned && pose.keeps_influences) {
                surface.influences.push_back(
                    influence_of(glm::clamp(joints.vector(i), 0.0, 65535.0), weights.vector(i)));
            } else if (skinned) {
                const dmat4 skin = skin_matrix(joints.vector(i), weights.vector(i), pose);
                position = transform_point(skin, position);
                normal = normal_matrix(skin) * normal;
                tangent = {dmat3(skin) * dvec3(tangent), tangent.w};
            }
            surface.positions.emplace_back(position);
            Attributes& vertex = surface.attributes.emplace_back();
            vertex.normal = pack_direction(direction_or(normal, dvec3(0)));
            if (const dvec3 along = direction_or(dvec3(tangent), dvec3(0)); along != dvec3(0)) {
                vertex.tangent = pack_direction(along, tangent.w < 0 ? -1 : 1);
            }
            for (int set = 0; set < 2; ++set) vertex.uv[set] = uvs[set].size() > 0 ? uvs[set].vector(i) : dvec4(0);
            if (colors.size() == 0) continue;
            const vec4 color = colors.vector(i, dvec4(1));
            vertex.color = to_bytes({to_srgb(vec3(color)), color.a});
        }

        std::vector<double> corners(count);
        std::iota(corners.begin(), corners.end(), 0);
        if (primitive.indices >= 0) corners = read_accessor(gltf_, primitive.indices).values;
        surface.indices = as_triangles(corners, primitive.mode);
        return surface;
    }

    const tinygltf::Model& gltf_;
    RawModel& model_;
    std::vector<std::uint32_t> shared_meshes_;
    std::vector<int> parents_;
    std::vector<std::uint32_t> bones_;  // By node.
};

}  // namespace

RawModel read_gltf(const std::string& bytes, Import& import) {
    const tinygltf::Model gltf = parse_gltf(bytes, import);
    RawModel model;
    read_gltf_materials(gltf, model);
    SceneReader(gltf, model).read();
    return model;
}

}  // namespace firsthand
