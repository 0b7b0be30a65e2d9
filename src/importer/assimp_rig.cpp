#include "importer/assimp_rig.h"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

#include "importer/rigging.h"

namespace firsthand {
namespace {

vec4 numbers_of(const aiVector3D& v) {
    return {v.x, v.y, v.z, 0};
}

vec4 numbers_of(const aiQuaternion& q) {
    return {q.x, q.y, q.z, q.w};
}

// Blender and Mixamo put the armature's name first, as in "Armature|Walk".
std::string name_of(const aiAnimation& animation) {
    const std::string name = animation.mName.C_Str();
    return name.substr(name.rfind('|') + 1);
}

BoneClip read_clip(const aiAnimation& animation, const Rig& rig) {
    constexpr double usual_rate = 25;  // Assimp's, for a file that does not say.
    const double rate = animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : usual_rate;
    BoneClip clip{name_of(animation)};
    for (const aiNodeAnim* channel : std::span(animation.mChannels, animation.mNumChannels)) {
        const std::uint32_t bone = find_bone(rig, channel->mNodeName.C_Str());
        const auto add = [&](Track::Part part, auto keys) {
            if (bone == no_index || keys.empty()) return;
            Track& track = clip.tracks.emplace_back(Track{bone, part});
            for (const auto& key : keys) {
                track.times.push_back(static_cast<float>(key.mTime / rate));
                track.values.push_back(numbers_of(key.mValue));
            }
        };
        add(Track::Part::position, std::span(channel->mPositionKeys, channel->mNumPositionKeys));
        add(Track::Part::rotation, std::span(channel->mRotationKeys, channel->mNumRotationKeys));
        add(Track::Part::scale, std::span(channel->mScalingKeys, channel->mNumScalingKeys));
    }
    return clip;
}

// Each vertex keeps its four strongest bones.
RawSkin read_skin(const aiMesh& mesh, RawSurface surface, const Rig& rig) {
    RawSkin skin;
    std::vector<std::pair<glm::uvec4, dvec4>> holds(mesh.mNumVertices, {glm::uvec4(0), dvec4(0)});
    for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
        const std::uint32_t index = find_bone(rig, bone->mName.C_Str());
        if (index == no_index) continue;
        for (const aiVertexWeight& hold : std::span(bone->mWeights, bone->mNumWeights)) {
            auto& [joints, weights] = holds.at(hold.mVertexId);
            int weakest = 0;
            for (int i = 1; i < 4; ++i) weakest = weights[i] < weights[weakest] ? i : weakest;
            if (hold.mWeight > weights[weakest])
                std::tie(joints[weakest], weights[weakest]) = std::pair(skin.joints.size(), hold.mWeight);
        }
        skin.joints.push_back({index, matrix_of(bone->mOffsetMatrix)});
    }
    for (const auto& [joints, weights] : holds) surface.influences.push_back(influence_of(joints, weights));
    skin.mesh.push_back(std::move(surface));
    return skin;
}

}  // namespace

mat4 matrix_of(const aiMatrix4x4& matrix) {
    return glm::transpose(glm::make_mat4(&matrix.a1));
}

void read_assimp_rig(const aiScene& scene, RawModel& model) {
    for (const aiAnimation* animation : std::span(scene.mAnimations, scene.mNumAnimations)) {
        if (BoneClip clip = read_clip(*animation, model.rig); !clip.tracks.empty())
            model.rig.clips.push_back(std::move(clip));
    }
    for (std::size_t i = 0; !model.rig.clips.empty() && i < model.placements.size(); ++i) {
        const std::uint32_t index = model.placements[i].mesh;
        const RawSurface& surface = model.meshes.at(index)[0];
        if (scene.mMeshes[index]->HasBones()) model.skins[i] = read_skin(*scene.mMeshes[index], surface, model.rig);
    }
}

}  // namespace firsthand
