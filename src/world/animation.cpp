#include "world/animation.h"

#include <fmt/core.h>

#include "core/text.h"
#include "world/rules.h"

namespace firsthand {
namespace {

constexpr FieldRules hidden{.hidden = true};

template <std::size_t Which, auto Member>
constexpr Field former_field(std::string_view name) {
    return {name, [](void* owner) -> FieldValue { return &(static_cast<Animation*>(owner)->former[Which].*Member); },
            hidden};
}

std::uint32_t model_of(const Entities& entities, EntityId id) {
    const auto* shape = entities.find<ModelShape>(id);
    return shape != nullptr && shape->path.asset != no_index ? shape->path.asset : Content::box;
}

Playback::Layer layer_of(const Playhead& head, const Rig& rig, float between, float weight) {
    const std::uint32_t clip = find_clip(rig, head.clip);
    if (clip == no_index) return {.weight = weight};
    const double time = head.time - head.step * (1 - between);
    return {clip, static_cast<float>(time < 0 && head.loop ? time + rig.clips[clip].length : time), weight};
}

mat4 socket_at(const Rig& rig, const Playback& playback, std::uint32_t bone) {
    if (bone == no_index) return mat4(1);
    mat4 socket = pose_bone(rig, playback, bone);
    for (int axis = 0; axis < 3; ++axis) socket[axis] *= rig.bones[bone].metre[axis];
    return socket;
}

template <class T>
Status require_name(const std::vector<T>& all, std::string_view name, std::string_view kind) {
    std::vector<std::string> known;
    for (const T& each : all) {
        if (each.name.empty()) continue;
        if (each.name == name) return Done{};
        known.push_back(each.name);
    }
    return Problem{.message = fmt::format("the model has no {} {}; {}", kind, quote(name),
                                          known.empty() ? "it is not animated" : suggest(name, known))};
}

Status check_event(const Rig& rig, const Value& event) {
    const std::string_view clip = event["clip"].text();
    if (Status known = require_clip(rig, clip); !known) return known;
    const float length = rig.clips[find_clip(rig, clip)].length;
    if (event["time"].number() <= length + 1e-6) return Done{};
    return Problem{.message = fmt::format("the event {} comes after the end of {}, which lasts {} s",
                                          quote(event["name"].text()), quote(clip), length)};
}

}  // namespace

// An Animation's Playhead is at its own address, so these fields can be given either.
Fields Animation::fields() {
    static constexpr std::array table{
        field<&Playhead::clip>("clip"),
        field<&Playhead::speed>("clip_speed", {.least = 0, .most = 1000}),
        field<&Playhead::time>("clip_time", {.least = 0}),
        field<&Playhead::loop>("loop"),
        field<&Playhead::step>("step", hidden),
        field<&Animation::begun>("begun", hidden),
        field<&Animation::ended>("ended", hidden),
        field<&Animation::events>("events", hidden),
        former_field<0, &Playhead::clip>("first_clip"),
        former_field<0, &Playhead::time>("first_time"),
        former_field<0, &Playhead::step>("first_step"),
        former_field<0, &Playhead::speed>("first_speed"),
        former_field<0, &Playhead::loop>("first_loop"),
        former_field<1, &Playhead::clip>("second_clip"),
        former_field<1, &Playhead::time>("second_time"),
        former_field<1, &Playhead::step>("second_step"),
        former_field<1, &Playhead::speed>("second_speed"),
        former_field<1, &Playhead::loop>("second_loop"),
        field<&Animation::second_share>("second_share", hidden),
        field<&Animation::fade>("fade", hidden),
        field<&Animation::fade_left>("fade_left", hidden),
        field<&Animation::fade_step>("fade_step", hidden),
    };
    return table;
}

Fields Attachment::fields() {
    static constexpr std::array table{field<&Attachment::bone>("bone")};
    return table;
}

const Rig& rig_of(const Entities& entities, EntityId id, const Content& content) {
    return content.models[model_of(entities, id)].rig;
}

bool is_animated(const Entities& entities, EntityId id) {
    const auto* animation = entities.find<Animation>(id);
    return animation != nullptr && !animation->clip.empty();
}

Playback playback_of(const Entities& entities, EntityId id, const Rig& rig, float between) {
    Playback playback;
    const auto* animation = entities.find<Animation>(id);
    if (animation == nullptr) return playback;
    playback.layers[0] = layer_of(*animation, rig, between, 0);
    const float fading = animation->fade_left + animation->fade_step * (1 - between);
    if (fading <= 0) return playback;
    playback.layers[1] = layer_of(animation->former[0], rig, between, fading * (1 - animation->second_share));
    playback.layers[2] = layer_of(animation->former[1], rig, between, fading * animation->second_share);
    return playback;
}

void follow_bones(Entities& entities, const Content& content) {
    const Attachment* posed = nullptr;
    for (const auto& [id, last] : entities.all<Attachment>()) {
        const EntityId parent = entities.parent(id);
        const std::uint32_t model = model_of(entities, parent);
        const Rig& rig = content.models[model].rig;
        const bool is_known = model == last.model && last.index != no_index && rig.bones[last.index].name == last.bone;
        const std::uint32_t index = is_known ? last.index : find_bone(rig, last.bone);
        const Playback playback = index != no_index ? playback_of(entities, parent, rig) : Playback{};
        const bool is_same_bone = index == last.index && (is_known || index == no_index);
        if (is_same_bone && playback == last.playback) continue;

        entities.edit<Transform>(id);  // Which notes where it was.
        if (!is_same_bone) entities.cut(id);
        auto& attachment = entities.edit_quietly<Attachment>(id);
        std::tie(attachment.model, attachment.index, attachment.playback) = std::tie(model, index, playback);
        // A sword and its trail are on one bone, and were made one after the other.
        const bool is_alike =
            posed != nullptr && posed->model == model && posed->index == index && posed->playback == playback;
        attachment.socket = is_alike ? posed->socket : socket_at(rig, playback, index);
        posed = &attachment;
    }
}

Status require_clip(const Rig& rig, std::string_view clip) {
    return find_clip(rig, clip) != no_index ? Status(Done{}) : require_name(rig.clips, clip, "clip");
}

Status require_bone(const Rig& rig, std::string_view bone) {
    return require_name(rig.bones, bone, "bone");
}

void link_rigs(Entities& entities, const Content& content, const Path& file, Problems& problems) {
    const auto report = [&](EntityId id, EntityId owner, const Status& status) {
        const auto* shape = entities.find<ModelShape>(owner);
        const bool has_failed = shape != nullptr && shape->path &&
                                (shape->path.asset == no_index || content.models[shape->path.asset].meshes.empty());
        if (!status && !has_failed) problems.error({file, entities.find<Origin>(id)->line, status.problem().message});
    };
    for (const auto& [id, animation] : entities.all<Animation>()) {
        const Rig& rig = rig_of(entities, id, content);
        if (!animation.clip.empty()) report(id, id, require_clip(rig, animation.clip));
        for (const auto& [place, event] : animation.events.entries()) report(id, id, check_event(rig, event));
    }
    for (const auto& [id, attachment] : entities.all<Attachment>()) {
        // What has no parent yet may be given one by a script.
        if (const EntityId parent = entities.parent(id))
            report(id, parent, require_bone(rig_of(entities, parent, content), attachment.bone));
    }
    follow_bones(entities, content);
}

}  // namespace firsthand
