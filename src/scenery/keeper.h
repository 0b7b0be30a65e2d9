#pragma once

#include "scenery/pose.h"
#include "scenery/scenery.h"

namespace firsthand {

// Keeps a Scenery true to a level's entities, at a cost that follows how many of them change.
//
// What is not expected to move starts out still, in trees that are built once. Anything else, and a still thing from
// when it first moves, is a prop. Props that have lately changed are in a plain list, and the rest in a tree.
class Keeper {
public:
    explicit Keeper(Scenery& scenery) : scenery_(scenery) {}

    void load(const Level& level);
    void notice(const Level& level, EntityId id, Change change);

    // Puts what is moving where this frame has it. The result lasts until the next call of anything here.
    std::span<const Disturbance> pose(const Poser& poser, double seconds);

    // Adds to the catalog all that these entities could come to show. Scripts may also make them see-through.
    void add_samples(const Entities& entities, bool is_scripted);

    // Whether the fixtures that matter to indirect light have changed, and since then stood for a while.
    [[nodiscard]] bool take_settled_fixtures(double seconds, bool at_once);

    // It changes when any fixture comes, goes or moves.
    [[nodiscard]] std::uint64_t fixture_revision() const { return fixture_revision_; }

    void visit_items(EntityId id, FunctionRef<void(Item&)> visit) const;

    // Of any entity that has a Surface, a prefab's too, each with its place in the entity's frame. Returns a hash of
    // how the Surface shades them. With `rig`, its mesh takes the place of all that moves.
    std::uint64_t make_items(const Entities& entities, EntityId id,
                             FunctionRef<void(const Item&, const Material&, const dmat4&)> take,
                             const Rig* rig = nullptr);

private:
    struct Part {
        std::uint32_t item;
        const Material* material;
        dmat4 local;
    };

    // An entity that has a shape to show.
    struct Record {
        EntityId id;
        std::vector<Part> parts;
        std::uint64_t shape = 0;  // A hash of what its parts were made from. 0 while it is not shown.
        std::uint64_t style = 0;
        dmat4 pose{0};
        const Rig* rig = nullptr;  // While it plays a clip.
        Playback playback;
        WorldBounds bounds;  // Empty until it is first posed.
        double changed_at = 0;
        int relightings = 0;
        bool has_moved = false;
        bool is_under_way = false;  // Its index is in `under_way_`.
    };

    void add(Record& record, const Entities& entities, Item::State state);
    void remove(Record& record);
    void restyle(Record& record, const Surface& surface);
    void place(Record& record, const dmat4& pose, const Playback& playback, bool is_held);
    void stir(Record& record);
    void disturb(const Record& record);
    void note_fixture(Record& record);
    void set_under_way(Record& record);
    void build_still_trees();
    void rest(double changed_before);
    std::uint32_t use_shading(const Surface& surface, std::uint64_t style, const Material& material, const Mesh& mesh,
                              const Primitive& primitive);

    Scenery& scenery_;
    std::vector<Record> records_;  // By entity index.
    std::vector<std::uint32_t> under_way_;
    std::vector<std::uint32_t> free_items_;
    std::vector<std::uint32_t> gone_items_;  // Not free until they are out of `stirring`.
    std::vector<Disturbance> disturbances_;
    std::vector<Disturbance> reported_;
    std::uint32_t next_rank_ = 0;
    std::uint64_t fixture_revision_ = 0;
    std::optional<double> fixtures_changed_at_;
    double seconds_ = 0;
    double rested_at_ = 0;
};

}  // namespace firsthand
