#pragma once

#include "world/content.h"

// Which clips a model plays, and what hangs from its bones. gameplay/animation.h starts and advances them.
namespace firsthand {

// A place in a clip.
struct Playhead {
    std::string clip;  // Empty for none.
    double time = 0;   // Seconds.
    double step = 0;   // How far the last tick took it, by which a frame finds its place between ticks.
    float speed = 1;
    bool loop = true;
};

struct Animation : Playhead {
    static constexpr std::string_view type_name = "animation";

    bool begun = false;  // Whether a tick has played any of the clip.
    bool ended = false;
    Value events;  // A list of {clip, time, name}.

    // What it is fading from. There are two when one fade has cut another short.
    std::array<Playhead, 2> former;
    float second_share = 0;  // Of their weight.
    float fade = 0;          // Seconds, in all.
    float fade_left = 0;     // Their weight, from 1 to 0.
    float fade_step = 0;

    // Whether the last tick changed its pose.
    [[nodiscard]] bool is_moving() const {
        return step != 0 || fade_step != 0 || (fade_left > 0 && former[0].step != 0);
    }

    static Fields fields();
};

// Its entity's transform is in the frame of a bone of its parent.
struct Attachment {
    static constexpr std::string_view type_name = "attachment";

    std::string bone;

    // These follow from the parent, and are neither saved nor hashed.
    mat4 socket{1};  // From the bone's frame, in metres, to the parent's.
    std::uint32_t model = no_index;
    std::uint32_t index = no_index;
    Playback playback;

    static Fields fields();
};

// Of its model. It is empty if the entity has none, or none with clips.
[[nodiscard]] const Rig& rig_of(const Entities& entities, EntityId id, const Content& content);

// Whether it has a clip, even one that is frozen or has ended.
[[nodiscard]] bool is_animated(const Entities& entities, EntityId id);

// `between` runs from the tick before last, at 0, to the last.
[[nodiscard]] Playback playback_of(const Entities& entities, EntityId id, const Rig& rig, float between = 1);

// Moves each attachment whose bone has moved.
void follow_bones(Entities& entities, const Content& content);

// Each problem suggests a name, and has no file.
Status require_clip(const Rig& rig, std::string_view clip);
Status require_bone(const Rig& rig, std::string_view bone);

// For a scene or a prefab whose files have been loaded: checks its clips, events and bones, and places its attachments.
void link_rigs(Entities& entities, const Content& content, const Path& file, Problems& problems);

}  // namespace firsthand
