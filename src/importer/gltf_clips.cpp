#include "importer/gltf_clips.h"

#include <algorithm>

namespace firsthand {
namespace {

std::optional<Track::Part> part_of(const std::string& path) {
    if (path == "translation") return Track::Part::position;
    if (path == "rotation") return Track::Part::rotation;
    return path == "scale" ? std::optional(Track::Part::scale) : std::nullopt;
}

Track::Curve curve_of(const std::string& interpolation) {
    if (interpolation == "STEP") return Track::Curve::step;
    return interpolation == "CUBICSPLINE" ? Track::Curve::cubic : Track::Curve::linear;
}

BoneClip read_clip(const tinygltf::Model& gltf, const tinygltf::Animation& animation,
                   const std::vector<std::uint32_t>& bones) {
    BoneClip clip{animation.name};
    for (const tinygltf::AnimationChannel& channel : animation.channels) {
        const tinygltf::AnimationSampler& sampler = gltf_item(animation.samplers, channel.sampler, "animation sampler");
        const std::vector<double> times = read_accessor(gltf, sampler.input).values;
        if (!times.empty() && times.back() < 1e9) clip.length = std::max(clip.length, static_cast<float>(times.back()));
        const std::optional<Track::Part> part = part_of(channel.target_path);
        if (!part || channel.target_node < 0 || gltf_item(bones, channel.target_node, "node") == no_index) continue;
        Track track{bones[channel.target_node], *part, curve_of(sampler.interpolation), {times.begin(), times.end()}};
        const Numbers values = read_accessor(gltf, sampler.output);
        for (std::size_t i = 0; i < values.size(); ++i) track.values.emplace_back(values.vector(i));
        clip.tracks.push_back(std::move(track));
    }
    return clip;
}

}  // namespace

std::vector<BoneClip> read_gltf_clips(const tinygltf::Model& gltf, const std::vector<std::uint32_t>& bones) {
    std::vector<BoneClip> clips;
    clips.reserve(gltf.animations.size());
    for (const tinygltf::Animation& animation : gltf.animations) clips.push_back(read_clip(gltf, animation, bones));
    return clips;
}

}  // namespace firsthand
