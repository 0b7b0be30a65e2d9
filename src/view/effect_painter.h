#pragma once

#include "scenery/decals.h"
#include "scenery/emitters.h"
#include "scenery/halves.h"
#include "scenery/trails.h"
#include "view/culler.h"
#include "view/flats.h"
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
        std::span<const Opening> openings;
        const Halves& halves;
        double seconds;
        Culler::Among among;
    };

    EffectPainter(Catalog& catalog, const Emitters& emitters, const Trails& trails, Decals& decals)
        : catalog_(catalog), emitters_(emitters), trails_(trails), decals_(decals) {}

    // The result lasts until the next call.
    [[nodiscard]] Flats& paint(const Frame& frame, std::span<const DebugLine> lines);

    // Adds to the catalog the shading of each effect of these entities.
    void add_samples(const Entities& entities);

    // The same for lines, and for each effect as it is when nothing is said of it.
    void add_usual_samples();

private:
    enum class Kind : std::uint8_t { particles, beam, sprite, decal, trail };

    // A straight part of a beam, between its ends and the portals that it goes through.
    struct Leg {
        vec3 start;  // Of the whole beam, were it all in line with this part. It is relative to the eye.
        vec3 along;
        vec2 shares;  // Of the whole, at which this part starts and ends.
    };

    void paint_particles(const Frame& frame, const Emitter& emitter);
    void paint_beam(const Frame& frame, EntityId id, const Beam& beam);
    void paint_leg(const Frame& frame, EntityId id, const Beam& beam, const Leg& leg);
    void paint_trail(const Frame& frame, const Ribbon& ribbon);
    void paint_sprite(const Frame& frame, EntityId id, const Sprite& sprite);
    void paint_decal(const Frame& frame, EntityId id, const Decal& decal);
    void paint_lines(const View& view, std::span<const DebugLine> lines);

    std::uint32_t shading_of(const Appearance& appearance, Kind kind);
    std::uint32_t line_shading();
    [[nodiscard]] float aspect_of(const Appearance& appearance) const;
    void add_quad(const vec3& center, const vec3& right, const vec3& top, const vec2& span, const vec4& color);

    Catalog& catalog_;
    const Emitters& emitters_;
    const Trails& trails_;
    Decals& decals_;
    Flats flats_;
    std::vector<std::pair<float, Particle>> particles_;  // Of one emitter, with their depths.
    std::vector<Ribbon::Rung> rungs_;                    // Of one trail.
};

}  // namespace firsthand
