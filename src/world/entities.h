#pragma once

#include <vector>

#include "world/components.h"

namespace firsthand {

// All the components of one type, packed together.
template <class T>
class Table {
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

    T& find_or_add(EntityId id) {
        if (find(id) == nullptr) {
            if (id.index >= row_of_.size()) row_of_.resize(id.index + 1, no_index);
            row_of_[id.index] = static_cast<std::uint32_t>(rows_.size());
            rows_.push_back({id, {}});
        }
        return rows_[row_of_[id.index]].value;
    }

    void remove(EntityId id) {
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

// The entity store. Reading is by find and all; every change goes through edit, which is how the hash stays current
// at a cost that does not grow with the entities that stand still.
class Entities {
public:
    EntityId create();
    void destroy(EntityId id);
    [[nodiscard]] bool alive(EntityId id) const;

    template <class T>
    [[nodiscard]] const T* find(EntityId id) const {
        return std::get<Table<T>>(tables_).find(id);
    }

    template <class T>
    [[nodiscard]] auto all() const {
        return std::get<Table<T>>(tables_).rows();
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

    // Adds the component if the entity lacks it. The reference lasts until the next call of edit, destroy or hash.
    template <class T>
    T& edit(EntityId id) {
        touch(id);
        return std::get<Table<T>>(tables_).find_or_add(id);
    }

    // The entity's transform with those of all its parents.
    [[nodiscard]] dmat4 world_transform(EntityId id) const;

    [[nodiscard]] std::uint64_t hash() const;

private:
    template <class... Ts>
    static std::tuple<Table<Ts>...> tables_for(std::tuple<Ts...>);

    struct Slot {
        std::uint32_t generation = 0;
        bool alive = false;
        mutable bool changed = false;
        mutable std::uint64_t hash = 0;
    };

    void touch(EntityId id);
    [[nodiscard]] std::uint64_t hash_of(EntityId id) const;

    decltype(tables_for(Components{})) tables_;
    std::vector<Slot> slots_;
    std::vector<std::uint32_t> free_;
    mutable std::vector<std::uint32_t> changed_;
    mutable std::uint64_t hash_ = 0;  // The sum of the slots' hashes.
};

}  // namespace firsthand
