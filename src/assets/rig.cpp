#include "assets/rig.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace firsthand {
namespace {

constexpr vec4 no_turn{0, 0, 0, 1};

vec4 numbers_of(const glm::quat& q) {
    return {q.x, q.y, q.z, q.w};
}

glm::quat turn_of(const vec4& numbers) {
    const vec4 unit = direction_or(numbers, no_turn);
    return {unit.w, unit.x, unit.y, unit.z};
}

// Slerp with no trigonometry: the arc is halved until it is so short that a chord strays by 0.005 degrees.
vec4 along_arc(vec4 from, vec4 to, float share) {
    if (glm::dot(from, to) < 0) to = -to;
    for (int halving = 0; halving < 4 && glm::dot(from, to) < 0.995f; ++halving) {
        const bool is_late = share > 0.5f;
        (is_late ? from : to) = direction_or(from + to, no_turn);
        share = share * 2 - (is_late ? 1.0f : 0.0f);
    }
    return glm::mix(from, to, share);
}

vec4 hermite(const vec4& from, const vec4& out, const vec4& in, const vec4& to, float t) {
    const float rest = 1 - t;
    return (from * (1 + 2 * t) + out * t) * (rest * rest) + (to * (3 - 2 * t) - in * rest) * (t * t);
}

Stance stance_in(const Rig& rig, const Playback::Layer& layer, std::uint32_t bone) {
    Stance stance = rig.bones[bone].rest;
    if (layer.clip == no_index) return stance;
    const std::vector<Track>& tracks = rig.clips[layer.clip].tracks;
    for (auto track = std::ranges::lower_bound(tracks, bone, {}, &Track::bone);
         track != tracks.end() && track->bone == bone; ++track) {
        const vec4 value = value_at(*track, layer.time);
        if (track->part == Track::Part::rotation) {
            stance.rotation = turn_of(value);
        } else {
            (track->part == Track::Part::position ? stance.position : stance.scale) = value;
        }
    }
    return stance;
}

Stance blend(const Stance& from, const Stance& to, float share) {
    return {glm::mix(from.position, to.position, share),
            turn_of(along_arc(numbers_of(from.rotation), numbers_of(to.rotation), share)),
            glm::mix(from.scale, to.scale, share)};
}

// The fading layers are blended first, so that a new fade starts from just the stance that an old one had reached.
mat4 local_pose(const Rig& rig, const Playback& playback, std::uint32_t bone) {
    const auto& [newest, older, oldest] = playback.layers;
    Stance stance = stance_in(rig, newest, bone);
    if (const float fading = older.weight + oldest.weight; fading > 0) {
        Stance before = stance_in(rig, older, bone);
        if (oldest.weight > 0) before = blend(before, stance_in(rig, oldest, bone), oldest.weight / fading);
        stance = blend(stance, before, fading);
    }
    const mat3 turn = glm::mat3_cast(stance.rotation);
    return {vec4(turn[0] * stance.scale.x, 0), vec4(turn[1] * stance.scale.y, 0), vec4(turn[2] * stance.scale.z, 0),
            vec4(stance.position, 1)};
}

template <class T>
std::uint32_t index_by_name(const std::vector<T>& all, std::string_view name) {
    const auto found = name.empty() ? all.end() : std::ranges::find(all, name, &T::name);
    return found != all.end() ? static_cast<std::uint32_t>(found - all.begin()) : no_index;
}

}  // namespace

std::uint32_t find_clip(const Rig& rig, std::string_view name) {
    return index_by_name(rig.clips, name);
}

std::uint32_t find_bone(const Rig& rig, std::string_view name) {
    return index_by_name(rig.bones, name);
}

vec4 value_at(const Track& track, float time) {
    const auto& [bone, part, curve, times, values] = track;
    const auto value = [&](std::size_t key) {
        return track.values[track.curve == Track::Curve::cubic ? 3 * key + 1 : key];
    };
    const auto next = static_cast<std::size_t>(std::ranges::upper_bound(times, time) - times.begin());
    if (next == 0) return value(0);
    if (next == times.size() || curve == Track::Curve::step) return value(next - 1);
    const float span = times[next] - times[next - 1];
    const float share = (time - times[next - 1]) / span;
    if (curve == Track::Curve::cubic)
        return hermite(value(next - 1), values[3 * next - 1] * span, values[3 * next] * span, value(next), share);
    return part == Track::Part::rotation ? along_arc(value(next - 1), value(next), share)
                                         : glm::mix(value(next - 1), value(next), share);
}

mat4 pose_bone(const Rig& rig, const Playback& playback, std::uint32_t bone) {
    mat4 pose = local_pose(rig, playback, bone);
    while ((bone = rig.bones[bone].parent) != no_index) pose = local_pose(rig, playback, bone) * pose;
    return pose;
}

void pose_bones(const Rig& rig, const Playback& playback, std::vector<mat4>& poses) {
    poses.resize(rig.bones.size());
    for (std::uint32_t bone = 0; bone < poses.size(); ++bone) {
        const mat4 local = local_pose(rig, playback, bone);
        poses[bone] = rig.bones[bone].parent != no_index ? poses[rig.bones[bone].parent] * local : local;
    }
}

const Bounds& bounds_during(const Rig& rig, const Playback& playback) {
    const auto& [newest, older, oldest] = playback.layers;
    return newest.clip == no_index || older.weight + oldest.weight > 0 ? rig.bounds : rig.clips[newest.clip].bounds;
}

}  // namespace firsthand
