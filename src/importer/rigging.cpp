#include "importer/rigging.h"

#include <fmt/core.h>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>

#include "core/text.h"
#include "importer/surface.h"

namespace firsthand {
namespace {

constexpr std::uint16_t whole_weight = UINT16_MAX;

void check(const Track& track, const std::string& clip) {
    const auto refuse = [&](const char* fault) {
        throw ImportError(fmt::format("the clip {} {}", quote(clip), fault));
    };
    if (track.times.empty() || track.values.size() != track.times.size() * (track.curve == Track::Curve::cubic ? 3 : 1))
        refuse("does not have a value for each of its keys");
    if (!std::ranges::all_of(track.times, [](float time) { return std::abs(time) < 1e9f; }) ||
        !std::ranges::all_of(track.values, [](const vec4& value) { return glm::length(value) < 1e12f; }))
        refuse("has a key that is not a number, or is impossibly large");
    if (!std::ranges::is_sorted(track.times)) refuse("has keys that are out of order");
}

// Exporters key every bone on every frame, whether it moves or not.
void tidy(Track& track) {
    if (track.curve == Track::Curve::cubic) return;
    if (std::ranges::count(track.values, track.values[0]) == std::ssize(track.values)) {
        track.times.erase(track.times.begin() + 1, track.times.end());
        track.values.erase(track.values.begin() + 1, track.values.end());
    }
    if (track.part != Track::Part::rotation) return;
    for (vec4& value : track.values) value = direction_or(value, vec4(0, 0, 0, 1));
}

void tidy_clips(Rig& rig) {
    for (std::uint32_t index = 0; index < rig.clips.size(); ++index) {
        BoneClip& clip = rig.clips[index];
        if (clip.name.empty()) clip.name = "clip";
        if (clip.name == "clip" || find_clip(rig, clip.name) != index) clip.name += std::to_string(index + 1);
        for (Track& track : clip.tracks) {
            check(track, clip.name);
            clip.length = std::max(clip.length, track.times.back());
            tidy(track);
        }
        std::ranges::stable_sort(clip.tracks, {}, &Track::bone);
    }
}

std::vector<bool> moving_bones(const Rig& rig) {
    std::vector<bool> moves(rig.bones.size());
    for (const BoneClip& clip : rig.clips) {
        for (const Track& track : clip.tracks) moves[track.bone] = true;
    }
    for (std::size_t bone = 1; bone < moves.size(); ++bone) moves[bone] = moves[bone] || moves[rig.bones[bone].parent];
    return moves;
}

// Its vertices go to about where they are at rest, so that the mesh is in the model's units and wound as it is shown.
void add_skin(RawSkin skin, std::uint32_t own_bone, std::span<const mat4> rest, Rig& rig, RawMesh& mesh) {
    const std::size_t first = rig.joints.size();
    const std::size_t own = skin.joints.size();
    skin.joints.push_back({own_bone});
    if (first + own > UINT16_MAX) throw ImportError("it has more than 65536 joints and moving parts");
    dmat4 to_model(rest[skin.joints[0].bone] * skin.joints[0].from_mesh);
    if (!(std::abs(glm::determinant(dmat3(to_model))) > 1e-18)) to_model = dmat4(1);
    for (const auto& [bone, from_mesh] : skin.joints)
        rig.joints.push_back({bone, dmat4(from_mesh) * inverse_affine(to_model)});

    for (RawSurface& surface : skin.mesh) {
        if (surface.indices.empty()) continue;
        surface.influences.resize(surface.positions.size());
        for (auto& [joints, weights] : surface.influences) {
            if (weights == Influence{}.weights) std::tie(joints.x, weights.x) = std::pair(own, whole_weight);
            for (int i = 0; i < 4; ++i)
                joints[i] = static_cast<std::uint16_t>(first + (weights[i] > 0 ? joints[i] : own));
        }
        append(mesh.emplace_back(RawSurface{surface.material}), surface, to_model);
    }
}

// Around the vertices that each bone has any hold on, in its own frame.
std::vector<Bounds> bone_boxes(const Rig& rig, const RawMesh& mesh) {
    std::vector<Bounds> boxes(rig.bones.size());
    for (const RawSurface& surface : mesh) {
        for (const std::uint32_t vertex : surface.indices) {
            const auto& [joints, weights] = surface.influences[vertex];
            for (int i = 0; i < 4; ++i) {
                const Joint& joint = rig.joints[joints[i]];
                if (weights[i] > 0)
                    boxes[joint.bone].include(vec3(joint.from_mesh * vec4(surface.positions[vertex], 1)));
            }
        }
    }
    return boxes;
}

// The most that a track's value can be, with a cubic's overshoot.
float most_of(const Track& track) {
    const bool is_cubic = track.curve == Track::Curve::cubic;
    float value = 0;
    float slope = 0;
    for (std::size_t i = 0; i < track.values.size(); ++i) {
        const vec3 v = track.values[i];
        float& most = is_cubic && i % 3 != 1 ? slope : value;
        most = std::max(most, track.part == Track::Part::scale ? largest(glm::abs(v)) : glm::length(v));
    }
    float gap = 0;
    for (std::size_t i = 1; i < track.times.size(); ++i) gap = std::max(gap, track.times[i] - track.times[i - 1]);
    return value + slope * gap / 4;
}

// As if every chain of bones were pulled straight, at the greatest length and scale that any clip gives it.
Bounds utmost_bounds(const Rig& rig, std::span<const Bounds> boxes) {
    std::vector<vec2> most;  // Each bone's offset and scale.
    for (const Bone& bone : rig.bones)
        most.emplace_back(glm::length(bone.rest.position), largest(glm::abs(bone.rest.scale)));
    for (const BoneClip& clip : rig.clips) {
        for (const Track& track : clip.tracks) {
            float& known = most[track.bone][track.part == Track::Part::scale ? 1 : 0];
            if (track.part != Track::Part::rotation) known = std::max(known, most_of(track));
        }
    }
    std::vector<float> reach(rig.bones.size(), -1);  // Below 0 where it holds no vertex.
    float whole = 0;
    for (std::size_t bone = reach.size(); bone-- > 0;) {
        if (!boxes[bone].empty())
            reach[bone] = std::max(reach[bone], glm::length(glm::max(-boxes[bone].low, boxes[bone].high)));
        float& above = bone > 0 ? reach[rig.bones[bone].parent] : whole;
        if (reach[bone] >= 0) above = std::max(above, most[bone].x + most[bone].y * reach[bone]);
    }
    if (!(whole < 1e12f)) throw ImportError("its bones are not numbers, or reach impossibly far");
    return {vec3(-whole), vec3(whole)};
}

Bounds clip_bounds(const Rig& rig, std::uint32_t clip, std::span<const Bounds> boxes) {
    constexpr float samples_a_second = 60;
    constexpr float longest = 60;    // Seconds that are worth sampling.
    constexpr float margin = 0.04f;  // Of its size, for what happens between samples.
    const float length = rig.clips[clip].length;
    if (length > longest) return rig.bounds;
    Bounds bounds;
    std::vector<mat4> poses;
    for (int sample = 0; sample <= static_cast<int>(length * samples_a_second) + 1; ++sample) {
        Playback playback;
        playback.layers[0] = {clip, static_cast<float>(sample) / samples_a_second};
        pose_bones(rig, playback, poses);
        for (std::size_t bone = 0; bone < boxes.size(); ++bone) {
            if (!boxes[bone].empty()) bounds.include(transformed(boxes[bone], poses[bone]));
        }
    }
    return bounds.grown(largest(bounds.size()) * margin);
}

RawMesh gather_moving(RawModel& model, std::span<const mat4> rest) {
    const std::vector<bool> moves = moving_bones(model.rig);
    RawMesh mesh;
    for (std::size_t i = 0; i < model.placements.size(); ++i) {
        Placement& placement = model.placements[i];
        if (const auto skin = model.skins.find(i); skin != model.skins.end()) {
            add_skin(std::move(skin->second), std::exchange(placement.bone, Placement::skinned), rest, model.rig, mesh);
        } else if (moves[placement.bone]) {
            add_skin({model.meshes.at(placement.mesh)}, placement.bone, rest, model.rig, mesh);
        } else {
            placement.bone = no_index;
        }
    }
    return mesh;
}

}  // namespace

Stance stance_of(const dmat4& transform) {
    return {transform[3], glm::quat_cast(mat3(without_scale(transform))), scale_of(transform)};
}

Influence influence_of(const glm::uvec4& joints, const dvec4& weights) {
    const dvec4 positive = glm::max(weights, 0.0);
    const double total = positive.x + positive.y + positive.z + positive.w;
    Influence influence{joints};
    if (total == 0 || !std::isfinite(total)) return influence;
    double sum = 0;  // Rounding the running sum keeps the total whole.
    for (int i = 0; i < 4; ++i) {
        const double before = std::round(sum / total * whole_weight);
        sum += positive[i];
        influence.weights[i] = static_cast<std::uint16_t>(std::round(sum / total * whole_weight) - before);
    }
    return influence;
}

RawMesh finish_rig(RawModel& model) {
    Rig& rig = model.rig;
    if (rig.clips.empty()) {
        rig = Rig();
        for (Placement& placement : model.placements) placement.bone = no_index;
        return {};
    }
    tidy_clips(rig);
    std::vector<mat4> rest;
    pose_bones(rig, {}, rest);
    for (std::size_t bone = 0; bone < rest.size(); ++bone) {
        const vec3 scale = glm::abs(scale_of(rest[bone]));
        if (scale.x * scale.y * scale.z > 1e-18f) rig.bones[bone].metre = 1.0f / scale;
    }
    RawMesh mesh = gather_moving(model, rest);
    if (mesh.empty()) return mesh;
    const std::vector<Bounds> boxes = bone_boxes(rig, mesh);
    rig.bounds = utmost_bounds(rig, boxes);
    for (std::uint32_t clip = 0; clip < rig.clips.size(); ++clip)
        rig.clips[clip].bounds = clip_bounds(rig, clip, boxes);
    return mesh;
}

}  // namespace firsthand
