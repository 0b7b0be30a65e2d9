#pragma once

#include "physics/space.h"
#include "world/content.h"

namespace firsthand {

// A scene or a model, loaded.
struct Level {
    Entities entities;
    Content content;
    Space space;
    bool is_bare_model = false;  // Nobody has lit it for walking in.
};

// request.scene is a .scene file or any model. With errors in `problems`, the level is whatever did load.
[[nodiscard]] Level load_level(const ContentRequest& request, Problems& problems);

struct LevelSize {
    std::size_t triangles = 0;  // Of the models and boxes as placed, at full detail.
    WorldBounds bounds;
};

[[nodiscard]] LevelSize measure_level(const Level& level);

}  // namespace firsthand
