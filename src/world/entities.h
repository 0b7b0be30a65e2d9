#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "core/function_ref.h"
#include "world/table.h"

namespace firsthand {

// Each of these keeps something of its own up to date with the entities.
enum class Watcher : std::uint8_t { hash, solids, gameplay, picture, sound };

enum class Change : std::uint8_t {
    moved,  // Only its own or an ancestor's Transform was edited, which may also have enabled or disabled it.
    other,  // It is new, or any component may be different.
    destroyed,
};

// The entity store. Reading is by find and all; every change goes through edit, which is how the hash, the space and
// the picture stay current at a cost that does not grow with the entities that stand still.
class Entities {
public:
    // What an entity's transform was before it was first edited in this tick.
    struct Move {
        EntityId id;
        dmat4 world;
        dvec3 position;
        dvec3 rotation;
        mat4 socket;
    };

    explicit Entities(std::uint32_t next_serial = 1);

    // With a serial, it brings back an entity that an earlier store had.
    EntityId create(std::uint32_t serial = 0);
    void destroy(EntityId id);  // And all its descendants.

    [[nodiscard]] bool alive(EntityId id) const { return id && id.index < slots_.size() && id_at(id.index) == id; }
    [[nodiscard]] std::size_t count() const { return by_serial_.size(); }
    [[nodiscard]] std::uint32_t next_serial() const { return next_serial_; }
    [[nodiscard]] std::vector<EntityId> ids() const;  // Oldest first.

    // The living entity that an id from a save or from an earlier store stands for, or none.
    [[nodiscard]] EntityId current(EntityId id) const;
    [[nodiscard]] EntityId named(std::string_view name) const;

    template <class T>
    [[nodiscard]] const T* find(EntityId id) const {
        return table<T>().find(id);
    }

    template <class T>
    [[nodiscard]] auto all() const {
        return table<T>().rows();
    }

    // For components that a level has at most one of.
    template <class T>
    [[nodiscard]] const T* only() const {
        return all<T>().empty() ? nullptr : &all<T>().back().value;
    }

    template <class T>
    [[nodiscard]] T only_or_default() const {
        return only<T>() != nullptr ? *only<T>() : T{};
    }

    // Adds the component if the entity lacks it. The reference lasts until the next call of anything here.
    template <class T>
    T& edit(EntityId id) {
        return *static_cast<T*>(edit(component_index<T>, id));
    }

    // For bookkeeping that changes nothing to be seen, heard or touched. Only the hash and saves learn of it.
    template <class T>
    T& edit_quietly(EntityId id) {
        touch_quietly(id);
        return *static_cast<T*>(tables_[component_index<T>]->find_or_add(id));
    }

    template <class T>
    void remove(EntityId id) {
        remove(component_index<T>, id);
    }

    // The same, by a component's place in component_types().
    [[nodiscard]] const void* find(std::size_t type, EntityId id) const { return tables_[type]->find_any(id); }
    void* edit(std::size_t type, EntityId id);
    void remove(std::size_t type, EntityId id);

    // Gives `id` all the components of another store's entity, but not its parent.
    void copy(EntityId id, const Entities& from, EntityId original);

    // Keeps the local transform. Returns false, and does nothing, if that would make a loop or too long a chain.
    bool set_parent(EntityId id, EntityId parent);
    [[nodiscard]] EntityId parent(EntityId id) const { return alive(id) ? slots_[id.index].parent : EntityId{}; }
    [[nodiscard]] std::span<const EntityId> children(EntityId id) const { return slots_[id.index].children; }
    [[nodiscard]] bool descends_from(EntityId id, EntityId ancestor) const;  // Or is it.

    // The entity's transform with those of all its parents, and whether it and all of them are enabled.
    [[nodiscard]] dmat4 world_transform(EntityId id) const { return place_of(id).world; }
    [[nodiscard]] bool enabled(EntityId id) const { return place_of(id).enabled; }

    // The frame that its Transform is in: its parent's, or that of a bone of its parent's. The socket is that bone's
    // place in the parent.
    [[nodiscard]] dmat4 frame_of(EntityId id) const { return world_transform(parent(id)) * dmat4(socket_of(id)); }
    [[nodiscard]] mat4 socket_of(EntityId id) const;

    // Its world transform before this tick; or its present one, if it is new or has been cut.
    [[nodiscard]] dmat4 earlier_transform(EntityId id) const;
    [[nodiscard]] const Move* move_of(EntityId id) const;
    [[nodiscard]] std::span<const Move> moves() const { return moves_; }  // Some may be of destroyed entities.
    void cut(EntityId id);  // This tick's move was a jump: nothing rides it, and it is not drawn on the way.
    void carry(EntityId id, const dmat4& link);  // It has gone through a portal, and its earlier transform goes too.
    void begin_tick();

    // Visits each entity that has changed since this watcher last asked; the first time, every entity. The picture
    // and the sound are no part of the state, so this is const.
    void take_changes(Watcher watcher, FunctionRef<void(EntityId, Change)> visit) const;

    // Whether it has been edited since the last call of forget_edits.
    [[nodiscard]] bool was_edited(EntityId id) const { return slots_[id.index].edited; }
    void forget_edits();

    [[nodiscard]] std::uint64_t hash() const;

private:
    static constexpr std::size_t watcher_count = 5;

    struct Slot {
        std::uint32_t serial = 0;  // 0 while it is free.
        EntityId parent;
        std::uint32_t moved_in = 0;  // The tick in which `move` was set.
        std::uint32_t move = no_index;
        bool edited = false;
        mutable bool placed = false;
        mutable std::uint8_t listed = 0;  // A bit for each watcher whose list has it.
        mutable std::uint8_t altered = 0;
        mutable std::uint64_t hash = 0;
        std::vector<EntityId> children;
    };

    struct Place {
        dmat4 world{1};
        bool enabled = false;
    };

    template <class T>
    [[nodiscard]] const Table<T>& table() const {
        return static_cast<const Table<T>&>(*tables_[component_index<T>]);
    }

    [[nodiscard]] EntityId id_at(std::uint32_t index) const { return {index, slots_[index].serial}; }
    [[nodiscard]] const Place& place_of(EntityId id) const;
    [[nodiscard]] int height_of(EntityId id) const;
    void touch(EntityId id, Change change);
    void touch_quietly(EntityId id);
    void note_move(EntityId id);

    std::vector<std::unique_ptr<AnyTable>> tables_;
    std::vector<Slot> slots_;
    std::vector<std::uint32_t> free_;
    std::unordered_map<std::uint32_t, std::uint32_t> by_serial_;
    std::uint32_t next_serial_;
    std::uint32_t tick_ = 0;
    std::vector<Move> moves_;
    mutable std::vector<Place> places_;
    mutable std::unordered_map<std::string, EntityId> names_;
    mutable std::vector<EntityId> renamed_;  // Not yet in `names_`.
    mutable std::array<std::vector<EntityId>, watcher_count> changes_;
    mutable std::uint8_t watching_ = 0;
    mutable std::uint64_t hash_ = 0;  // The sum of the slots' hashes.
};

}  // namespace firsthand
