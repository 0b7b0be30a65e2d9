#include "world/entities.h"

#include <algorithm>

#include "world/animation.h"

namespace firsthand {

Entities::Entities(std::uint32_t next_serial) : next_serial_(next_serial) {
    for (const ComponentType& type : component_types()) tables_.push_back(type.make_table());
}

EntityId Entities::create(std::uint32_t serial) {
    if (free_.empty()) {
        free_.push_back(static_cast<std::uint32_t>(slots_.size()));
        slots_.emplace_back();
    }
    const EntityId id{free_.back(), serial != 0 ? serial : next_serial_};
    free_.pop_back();
    next_serial_ = std::max(next_serial_, id.serial + 1);
    expect(by_serial_.emplace(id.serial, id.index).second, "no two entities share a serial");
    slots_[id.index] = {.serial = id.serial, .moved_in = tick_};
    touch(id, Change::other);
    return id;
}

void Entities::destroy(EntityId id) {
    touch(id, Change::destroyed);
    Slot& slot = slots_[id.index];
    for (const EntityId child : std::exchange(slot.children, {})) destroy(child);
    if (slot.parent) std::erase(slots_[slot.parent.index].children, id);
    if (const auto* identity = find<Identity>(id); identity != nullptr && named(identity->name) == id)
        names_.erase(identity->name);
    for (const auto& table : tables_) table->remove(id);
    hash_ -= slot.hash;
    slot = {};
    by_serial_.erase(id.serial);
    free_.push_back(id.index);
}

std::vector<EntityId> Entities::ids() const {
    std::vector<EntityId> living;
    for (std::uint32_t index = 0; index < slots_.size(); ++index) {
        if (id_at(index)) living.push_back(id_at(index));
    }
    std::ranges::sort(living, {}, &EntityId::serial);
    return living;
}

EntityId Entities::current(EntityId id) const {
    if (alive(id)) return id;
    const auto found = by_serial_.find(id.serial);
    return found != by_serial_.end() ? id_at(found->second) : EntityId{};
}

EntityId Entities::named(std::string_view name) const {
    for (const EntityId id : std::exchange(renamed_, {})) {
        if (const auto* identity = find<Identity>(id)) names_[identity->name] = id;
    }
    const auto found = names_.find(std::string(name));
    const auto* identity = found != names_.end() ? find<Identity>(found->second) : nullptr;
    return identity != nullptr && identity->name == name ? found->second : EntityId{};
}

void* Entities::edit(std::size_t type, EntityId id) {
    expect(alive(id), "only a living entity is changed");
    if (type == component_index<Identity>) renamed_.push_back(id);
    type == component_index<Transform> ? note_move(id) : touch(id, Change::other);
    return tables_[type]->find_or_add(id);
}

void Entities::remove(std::size_t type, EntityId id) {
    if (find(type, id) == nullptr) return;
    const bool is_bookkeeping = type == component_index<Timers> || type == component_index<Glide>;
    is_bookkeeping ? touch_quietly(id) : static_cast<void>(edit(type, id));
    tables_[type]->remove(id);
}

void Entities::copy(EntityId id, const Entities& from, EntityId original) {
    for (std::size_t type = 0; type < tables_.size(); ++type) {
        const void* component = from.find(type, original);
        if (component == nullptr) continue;
        edit(type, id);
        tables_[type]->assign(id, component);
    }
    if (find<Transform>(id) != nullptr) edit<Transform>(id).parent = {.id = parent(id)};
}

bool Entities::set_parent(EntityId id, EntityId parent) {
    constexpr int longest_chain = 256;  // Walks of the tree recurse.
    int length = height_of(id);
    for (EntityId above = parent; above; above = this->parent(above), ++length) {
        if (above == id || length >= longest_chain) return false;
    }
    edit<Transform>(id).parent = {.id = parent};
    touch(id, Change::other);
    const EntityId former = std::exchange(slots_[id.index].parent, parent);
    if (former) std::erase(slots_[former.index].children, id);
    if (!parent) return true;
    std::vector<EntityId>& siblings = slots_[parent.index].children;
    siblings.insert(std::ranges::upper_bound(siblings, id.serial, {}, &EntityId::serial), id);
    return true;
}

int Entities::height_of(EntityId id) const {
    int height = 0;
    for (const EntityId child : children(id)) height = std::max(height, height_of(child));
    return height + 1;
}

bool Entities::descends_from(EntityId id, EntityId ancestor) const {
    while (id && id != ancestor) id = parent(id);
    return static_cast<bool>(id);
}

const Entities::Place& Entities::place_of(EntityId id) const {
    static const Place nowhere;
    if (!alive(id)) return nowhere;
    const Slot& slot = slots_[id.index];
    if (std::exchange(slot.placed, true)) return places_[id.index];
    if (places_.size() < slots_.size()) places_.resize(slots_.size());
    Place place{.enabled = true};
    if (const auto* local = find<Transform>(id))
        place = {compose(local->position, local->rotation, local->scale), local->enabled};
    if (const auto* attachment = find<Attachment>(id)) place.world = dmat4(attachment->socket) * place.world;
    if (slot.parent) {
        const Place& above = place_of(slot.parent);
        place = {above.world * place.world, above.enabled && place.enabled};
    }
    return places_[id.index] = place;
}

mat4 Entities::socket_of(EntityId id) const {
    const auto* attachment = find<Attachment>(id);
    return attachment != nullptr ? attachment->socket : mat4(1);
}

void Entities::note_move(EntityId id) {
    Slot& slot = slots_[id.index];
    if (std::exchange(slot.moved_in, tick_) != tick_) {
        const auto* local = find<Transform>(id);
        slot.move = static_cast<std::uint32_t>(moves_.size());
        moves_.push_back({id, place_of(id).world, local != nullptr ? local->position : dvec3(0),
                          local != nullptr ? local->rotation : dvec3(0), socket_of(id)});
    }
    for (const EntityId child : slot.children) note_move(child);
    slot.placed = false;  // Last, since placing a child places its parent.
    touch(id, Change::moved);
}

const Entities::Move* Entities::move_of(EntityId id) const {
    if (!alive(id)) return nullptr;
    const Slot& slot = slots_[id.index];
    return slot.moved_in == tick_ && slot.move != no_index ? &moves_[slot.move] : nullptr;
}

dmat4 Entities::earlier_transform(EntityId id) const {
    const Move* move = move_of(id);
    return move != nullptr ? move->world : world_transform(id);
}

void Entities::cut(EntityId id) {
    slots_[id.index].moved_in = tick_;
    slots_[id.index].move = no_index;
    for (const EntityId child : children(id)) cut(child);
}

void Entities::carry(EntityId id, const dmat4& link) {
    if (move_of(id) != nullptr) moves_[slots_[id.index].move].world = link * move_of(id)->world;
    for (const EntityId child : children(id)) carry(child, link);
}

void Entities::begin_tick() {
    ++tick_;
    moves_.clear();
}

void Entities::touch(EntityId id, Change change) {
    expect(alive(id), "only a living entity is changed");
    Slot& slot = slots_[id.index];
    slot.edited = true;
    if (change != Change::moved) slot.altered = UINT8_MAX;
    const unsigned unlisted = watching_ & ~slot.listed;
    slot.listed = watching_;
    for (std::size_t watcher = 0; (unlisted >> watcher) != 0; ++watcher) {
        if ((unlisted >> watcher & 1) != 0) changes_[watcher].push_back(id);
    }
}

void Entities::touch_quietly(EntityId id) {
    expect(alive(id), "only a living entity is changed");
    constexpr std::uint8_t bit = 1U << static_cast<unsigned>(Watcher::hash);
    Slot& slot = slots_[id.index];
    slot.edited = true;
    if ((watching_ & ~slot.listed & bit) != 0) changes_[static_cast<std::size_t>(Watcher::hash)].push_back(id);
    slot.listed |= watching_ & bit;
}

void Entities::take_changes(Watcher watcher, FunctionRef<void(EntityId, Change)> visit) const {
    const auto bit = static_cast<std::uint8_t>(1U << static_cast<unsigned>(watcher));
    std::vector<EntityId>& changes = changes_[static_cast<std::size_t>(watcher)];
    if ((watching_ & bit) == 0) changes = ids();
    watching_ |= bit;
    // By index, since a visit that edits an entity lengthens the list.
    const std::size_t count = changes.size();
    for (std::size_t i = 0; i < count; ++i) {
        const EntityId id = changes[i];
        if (!alive(id)) {
            visit(id, Change::destroyed);
            continue;
        }
        const Slot& slot = slots_[id.index];
        const bool altered = (slot.altered & bit) != 0;
        slot.listed &= ~bit;
        slot.altered &= ~bit;
        visit(id, altered ? Change::other : Change::moved);
    }
    changes.erase(changes.begin(), changes.begin() + static_cast<std::ptrdiff_t>(count));
}

void Entities::forget_edits() {
    for (Slot& slot : slots_) slot.edited = false;
}

std::uint64_t Entities::hash() const {
    take_changes(Watcher::hash, [&](EntityId id, Change change) {
        if (change == Change::destroyed) return;
        Hasher hasher;
        hasher.add(id.serial);
        for (const ComponentType& type : component_types()) {
            const void* component = find(type.index, id);
            if (component == nullptr) continue;
            hasher.add_text(type.name);
            hash_fields(type.fields, component, hasher);
        }
        hash_ += hasher.value() - std::exchange(slots_[id.index].hash, hasher.value());
    });
    return hash_;
}

}  // namespace firsthand
