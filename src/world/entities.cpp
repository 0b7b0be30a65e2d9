#include "world/entities.h"

namespace firsthand {

EntityId Entities::create() {
    if (free_.empty()) {
        free_.push_back(static_cast<std::uint32_t>(slots_.size()));
        slots_.emplace_back();
    }
    const EntityId id{free_.back(), slots_[free_.back()].generation};
    free_.pop_back();
    slots_[id.index].alive = true;
    touch(id);
    return id;
}

void Entities::destroy(EntityId id) {
    touch(id);
    std::apply([&](auto&... table) { (table.remove(id), ...); }, tables_);
    slots_[id.index].alive = false;
    ++slots_[id.index].generation;
    free_.push_back(id.index);
}

bool Entities::alive(EntityId id) const {
    return id.index < slots_.size() && slots_[id.index].alive && slots_[id.index].generation == id.generation;
}

dmat4 Entities::world_transform(EntityId id) const {
    dmat4 world(1);
    for (const auto* local = find<Transform>(id); local != nullptr; local = find<Transform>(local->parent.id)) {
        world = compose(local->position, local->rotation, local->scale) * world;
    }
    return world;
}

std::uint64_t Entities::hash() const {
    for (const std::uint32_t index : changed_) {
        const Slot& slot = slots_[index];
        hash_ -= slot.hash;
        slot.hash = slot.alive ? hash_of({index, slot.generation}) : 0;
        slot.changed = false;
        hash_ += slot.hash;
    }
    changed_.clear();
    return hash_;
}

void Entities::touch(EntityId id) {
    expect(alive(id), "only a living entity is changed");
    if (!std::exchange(slots_[id.index].changed, true)) changed_.push_back(id.index);
}

std::uint64_t Entities::hash_of(EntityId id) const {
    Hasher hasher;
    hasher.add(id);
    const auto add = [&]<class T>(const Table<T>& table) {
        const T* component = table.find(id);
        hasher.add(component != nullptr);
        if (component != nullptr) hash_fields(T::fields(), component, hasher);
    };
    std::apply([&](const auto&... table) { (add(table), ...); }, tables_);
    return hasher.value();
}

}  // namespace firsthand
