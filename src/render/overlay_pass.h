#pragma once

#include <span>

#include "render/program.h"
#include "ui/overlay_list.h"

namespace firsthand {

// Draws overlay lists over whichever framebuffer is bound. With nothing to draw it makes no GL call.
class OverlayPass {
public:
    struct Stats {
        std::size_t draw_calls = 0;
        std::size_t triangles = 0;
        std::size_t uploads = 0;
    };

    Result<Stats> draw(std::span<const OverlayLayer> layers, ivec2 size);

    // Has the driver compile every variant, and changes no pixel.
    Status warm_up(ivec2 size);

    // Fills the window with black, for when there is no picture to draw over.
    static void clear_window();

private:
    struct Buffers {
        GlObject vertices{GlObject::Kind::buffer};
        GlObject layout{GlObject::Kind::vertex_array};
    };
    struct Texture {
        GlObject name{GlObject::Kind::texture};
        std::optional<std::uint64_t> revision;
        std::optional<OverlayBatch::Sampling> sampling;
    };
    struct Shader {
        GLuint program = 0;
        GLint placement = -1;
    };

    void draw_layer(const OverlayLayer& layer, ivec2 size);
    void bind_vertices(const std::shared_ptr<const OverlayList>& list);
    void bind_texture(const OverlayBatch& batch);
    const Shader& shader(bool is_flat);

    Programs programs_;
    std::array<Shader, 2> shaders_;
    std::map<std::shared_ptr<const OverlayList>, Buffers> buffers_;
    std::map<std::shared_ptr<const OverlayTexture>, Texture> textures_;
    Stats stats_;
};

}  // namespace firsthand
