#pragma once

#include "scenery/decals.h"
#include "scenery/emitters.h"
#include "view/culler.h"
#include "world/show.h"

namespace firsthand {

// Turns the effects that a view can see into triangles, which are then drawn as any surface is: fogged, lit if they
// ask to be, and in either look.
class EffectPainter {
public:
    struct Frame {
        const Level& level;
        const Poser& poser;
        const View& view;
        const Culler& culler;  // The view must be the last that it culled.
        double seconds;
        bool shows_held;
    };

    EffectPainter(Catalog& catalog, const Emitters& emitters, Decals& decals)
        : catalog_(catalog), emitters_(emitters), decals_(decals) {}

    // The result lasts until the next call.
    [[nodiscard]] const Flats& paint(const Frame& frame, std::span<const DebugLine> lines);

    // Adds to the catalog the shading of each effect of these entities.
    void add_samples(const Entities& entities);

    // The same for lines, and for each effect as it is when nothing is said of it.
    void add_usual_samples();

private:
    enum class Kind : std::uint8_t { particles, beam, sprite, decal };

    void paint_particles(const Frame& frame, const Emitter& emitter);
    void paint_beam(const Frame& frame, EntityId id, const Beam& beam);
    void paint_sprite(const Frame& frame, EntityId id, const Sprite& sprite);
    void paint_decal(const Frame& frame, EntityId id, const Decal& decal);
    void paint_lines(const View& view, std::span<const DebugLine> lines);

    std::uint32_t shading_of(const Appearance& appearance, Kind kind);
    std::uint32_t line_shading();
    [[nodiscard]] float aspect_of(const Appearance& appearance) const;
    void add_vertex(const vec3& position, const vec3& normal, const vec2& uv, const vec4& color);
    void add_quad(const vec3& center, const vec3& right, const vec3& top, const vec2& span, const vec4& color);
    void join_quad();
    void end_run(float depth, std::uint32_t shading, float gain, Flats::Order order);

    Catalog& catalog_;
    const Emitters& emitters_;
    Decals& decals_;
    Flats flats_;
    std::vector<std::pair<float, Particle>> particles_;  // Of one emitter, with their depths.
};

}  // namespace firsthand
