#pragma once

#include "world/animation.h"

namespace firsthand {

struct World;

struct ClipOptions {
    float fade = 0.15f;  // Seconds, from whatever was playing.
    bool loop = true;
    float speed = 1;
    double from = 0;  // Seconds into the clip.
};

[[nodiscard]] bool has_clip(const World& world, EntityId id, std::string_view clip);

// Asking for a loop that is already playing changes only its speed. The problem suggests a clip, and has no file.
Status play_clip(World& world, EntityId id, std::string_view clip, const ClipOptions& options);

// Advances each enabled entity's clips by a tick, emits their events, and moves what is attached to their bones.
void run_animations(World& world);

}  // namespace firsthand
