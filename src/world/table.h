#pragma once

#include <memory>
#include <vector>

#include "world/fields.h"

namespace firsthand {

template <class... Ts>
struct TypeList {
    template <class T>
    static constexpr std::size_t index_of() {
        std::size_t index = 0;
        static_cast<void>(((std::is_same_v<T, Ts> || (++index, false)) || ...));
        return index;
    }
};

// Every component. They are defined in components.h, rules.h, animation.h, effects.h, sounds.h, portals.h and
// fighters.h.
using Components =
    TypeList<struct Identity, struct Origin, struct Transform, struct ModelShape, struct BoxShape, struct Surface,
             struct PlayerStart, struct Skybox, struct Sun, struct Light, struct Environment, struct Ps1, struct Script,
             struct Animation, struct Attachment, struct Signals, struct Timers, struct Lifetime, struct Glide,
             struct Body, struct Trigger, struct Health, struct Usable, struct Particles, struct Beam, struct Trail,
             struct Sprite, struct Decal, struct Sound, struct Reverb, struct Portal, struct Projectile,
             struct StateMachine, struct Character, struct Weapon>;

template <class T>
inline constexpr std::size_t component_index = Components::index_of<T>();

// A table, for code that goes by field tables and not by types.
class AnyTable {
public:
    virtual ~AnyTable() = default;

    [[nodiscard]] virtual const void* find_any(EntityId id) const = 0;
    virtual void* find_or_add(EntityId id) = 0;
    virtual void assign(EntityId id, const void* component) = 0;
    virtual void remove(EntityId id) = 0;
};

// All the components of one type, packed together, in no order that anything may depend on.
template <class T>
class Table final : public AnyTable {
public:
    struct Row {
        EntityId id;
        T value;
    };

    [[nodiscard]] std::span<const Row> rows() const { return rows_; }

    [[nodiscard]] const T* find(EntityId id) const {
        const std::uint32_t row = id.index < row_of_.size() ? row_of_[id.index] : no_index;
        return row != no_index && rows_[row].id == id ? &rows_[row].value : nullptr;
    }

    [[nodiscard]] const void* find_any(EntityId id) const override { return find(id); }

    void* find_or_add(EntityId id) override {
        if (find(id) == nullptr) {
            if (id.index >= row_of_.size()) row_of_.resize(id.index + 1, no_index);
            row_of_[id.index] = static_cast<std::uint32_t>(rows_.size());
            rows_.emplace_back().id = id;
        }
        return &rows_[row_of_[id.index]].value;
    }

    void assign(EntityId id, const void* component) override {
        *static_cast<T*>(find_or_add(id)) = *static_cast<const T*>(component);
    }

    void remove(EntityId id) override {
        if (find(id) == nullptr) return;
        const std::uint32_t row = row_of_[id.index];
        row_of_[rows_.back().id.index] = row;
        row_of_[id.index] = no_index;
        std::swap(rows_[row], rows_.back());
        rows_.pop_back();
    }

private:
    std::vector<Row> rows_;
    std::vector<std::uint32_t> row_of_;  // By entity index.
};

struct ComponentType {
    std::size_t index;
    std::string_view name;  // In saves, so it never changes.
    Fields fields;
    const void* defaults;
    std::unique_ptr<AnyTable> (*make_table)();
};

// In the order of Components.
[[nodiscard]] std::span<const ComponentType> component_types();

}  // namespace firsthand
