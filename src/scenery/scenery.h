#pragma once

#include <vector>

#include "core/box_tree.h"
#include "physics/opening.h"
#include "scenery/catalog.h"
#include "scenery/skins.h"

namespace firsthand {

// m in front of a portal within which a face that lies along it is left out of the picture: its skin, and a little for
// rounding.
inline constexpr float opened_depth = portal_skin * 1.1;

// One primitive of one placed mesh.
struct Item {
    // Which of the scenery's trees or lists it is found by. All but still ones are props.
    enum class State : std::uint8_t { still, resting, stirring, gone };

    dvec3 position;
    mat3 basis;   // Its rotation and scale.
    float scale;  // The most that the basis stretches anything.
    vec3 tint;    // Linear.
    float slack;  // m that a game's shader may move its vertices.
    const Mesh* mesh;
    const Primitive* primitive;
    std::uint32_t mesh_index;  // Into the catalog.
    std::uint32_t shading;
    std::uint32_t rank;  // Its place in the scene's order, which breaks ties.
    bool mirrored;
    State state;
    bool is_fixture;  // It is not expected to move, so it bounces light and takes any decal.
    bool is_held;
    vec4 cut{0, 0, 0, 1};  // Only what is in front of this plane is drawn. Its origin is `position`.

    // Of a rig's mesh: its number among the scenery's skins, and a box that its clips now keep it in.
    std::uint32_t skin = no_index;
    const Bounds* skin_bounds = nullptr;

    [[nodiscard]] bool is_skinned() const { return skin != no_index; }
    [[nodiscard]] bool is_cut() const { return vec3(cut) != vec3(0); }

    // From the mesh's frame to one whose origin is at `eye`.
    [[nodiscard]] mat4 seen_from(const dvec3& eye) const {
        return {vec4(basis[0], 0), vec4(basis[1], 0), vec4(basis[2], 0), vec4(position - eye, 1)};
    }

    void place(const dmat4& transform);
    [[nodiscard]] dmat4 transform() const;
    [[nodiscard]] const Bounds& piece_bounds(std::uint32_t piece) const {
        return is_skinned() ? *skin_bounds : mesh->pieces[piece].bounds;
    }
    [[nodiscard]] WorldBounds own_bounds() const { return widened(piece_bounds(primitive->root)); }
    [[nodiscard]] WorldBounds bounds() const;
};

// An item that no entity has, made anew for each frame: a part of the player's body, or of what has come out of a
// portal.
struct Guest {
    Item item;
    std::optional<dvec3> wearer;  // An eye that it is the body of, or is held by, and that does not see it.
};

// A place where shadows have changed.
struct Disturbance {
    WorldBounds bounds;
    bool of_still;
};

// A level as the planner wants it: flat lists, and trees to cull them by. A Keeper fills it and keeps it true.
struct Scenery {
    Catalog catalog;
    std::vector<Item> items;

    WorldBounds bounds;  // Props may leave them.
    dvec3 center{0};     // The trees' boxes are relative to this.

    // A tree may still list an item whose state has changed since it was built.
    BoxTree still;
    BoxTree occluding;  // The still items that have a face large enough to be worth hiding others behind.
    BoxTree resting;
    std::vector<std::uint32_t> stirring;
    std::vector<Guest> guests;
    Skins skins;  // By entity index.

    [[nodiscard]] const Shading& shading_of(const Item& item) const { return catalog.shadings()[item.shading]; }
    [[nodiscard]] IndexedBox box_of(std::uint32_t item) const;

    // Visits at least each item that touches the box.
    void visit_near(const WorldBounds& box, FunctionRef<void(const Item&)> visit) const;
};

// What indirect light is traced in. It is a copy, so that a worker can read it while the level changes or ends.
struct Fixtures {
    explicit Fixtures(const Scenery& scenery);

    std::shared_ptr<const Content> content;  // Only to keep alive what the rest points to.
    std::vector<const Image*> images;
    std::vector<Shading> shadings;
    std::vector<Item> items;
    WorldBounds bounds;
    dvec3 center;
};

}  // namespace firsthand
