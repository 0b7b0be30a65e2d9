#include "gameplay/snapshot.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/text.h"
#include "gameplay/timers.h"
#include "gameplay/world.h"

namespace firsthand {
namespace {

std::uint32_t serial_in(const Value& value) {
    return value.as<std::int64_t>() != nullptr ? static_cast<std::uint32_t>(*value.as<std::int64_t>()) : 0;
}

std::int64_t key_of(const Entities& entities, EntityId id, std::uint64_t Origin::* which = &Origin::key) {
    const auto* origin = entities.find<Origin>(id);
    return origin != nullptr ? static_cast<std::int64_t>(origin->*which) : 0;
}

// What an entity was made from.
struct Original {
    const Entities* entities = nullptr;
    EntityId id;

    [[nodiscard]] const void* component(const ComponentType& type) const {
        const void* own = entities != nullptr ? entities->find(type.index, id) : nullptr;
        return own != nullptr ? own : type.defaults;
    }
};

Original in_prefab(const Entities* prefab, std::int64_t key) {
    for (const EntityId id : prefab != nullptr ? prefab->ids() : std::vector<EntityId>()) {
        if (id.serial >= first_entity.serial && key_of(*prefab, id) == key) return {prefab, id};
    }
    return {};
}

bool is_parent(const Field& field) {
    return field.name == "parent";
}

// {COMPONENT = {FIELD = {now, before}}}, for those that differ. The inner list lets a field be nil.
Value differences(const Entities& entities, EntityId id, const Original& original) {
    Value components;
    for (const ComponentType& type : component_types()) {
        const void* now = entities.find(type.index, id);
        if (now == nullptr) continue;
        const void* before = original.component(type);
        Value fields = before == type.defaults && !type.fields.empty() ? Value::table() : Value();
        for (const Field& field : type.fields) {
            Value value = get_field(field, now);
            Value was = get_field(field, before);
            if (value == was || is_parent(field)) continue;
            fields.set(field.name, Value::table({{1, std::move(value)}, {2, std::move(was)}}));
        }
        components.set(type.name, std::move(fields));
    }
    return components;
}

// `played` and `edited` have both come from `was`. A script's properties are settled one by one.
Value merged(const Value& played, const Value& was, const Value& edited) {
    if (edited == was) return played;
    if (played.as<Value::Table>() == nullptr || (edited.entries().empty() && was.entries().empty())) return edited;
    Value both = played;
    for (const Value* side : {&was, &edited}) {
        for (const auto& [key, value] : side->entries()) {
            if (edited[key] != was[key]) both.set(key, edited[key]);
        }
    }
    return both;
}

class Restorer {
public:
    Restorer(World& world, Problems& problems)
        : world_(world), level_(*world.level), entities_(level_.entities), problems_(problems) {}

    // By its key, or failing that by its place among those of its kind that have no match: its block has been edited.
    void copy_scene(const Value& snapshot) {
        const Entities& original = level_.original;
        const std::vector<EntityId> originals = original.ids();
        std::unordered_map<std::int64_t, std::uint32_t> index_of;
        for (const EntityId id : originals) index_of[key_of(original, id)] = id.index;
        std::vector<std::uint32_t> serials(originals.size());
        std::multimap<Value, std::uint32_t> unmatched;
        for (const auto& [serial, entry] : snapshot["scene"].entries()) {
            if (serial_in(serial) < first_entity.serial) continue;
            const auto known =
                entry[1].as<std::int64_t>() != nullptr ? index_of.find(*entry[1].as<std::int64_t>()) : index_of.end();
            if (known != index_of.end()) serials[known->second] = serial_in(serial);
            // A guess must not destroy anything: a key that comes back is better than one that is never found.
            if (known == index_of.end() && snapshot["destroyed"][serial].is_nil())
                unmatched.emplace(entry[2], serial_in(serial));
        }
        for (const EntityId id : std::span(originals).subspan(first_entity.index)) {
            const Value kind = key_of(original, id, &Origin::kind);
            const auto like = serials[id.index] == 0 ? unmatched.lower_bound(kind) : unmatched.end();
            if (like != unmatched.end() && like->first == kind) serials[id.index] = unmatched.extract(like).mapped();
        }
        for (const auto& [kind, serial] : unmatched) world_.behaviour->detach({no_index, serial});

        world_.copies = copy_entities(original, entities_, [&](EntityId id) { return serials[id.index]; });
        entities_.copy(player_entity, original, player_entity);
        for (const EntityId id : originals) originals_[world_.copies[id.index].serial] = {&original, id};
        entities_.forget_edits();
    }

    void make_spawned(const Value& records) {
        Library library(*level_.content, level_.prefabs, world_.behaviour.get(), lost_);
        for (const auto& [serial, record] : records.entries()) {
            const std::string_view source = record["source"].text();
            if (source.empty() || serial_in(serial) == 0 || entities_.current({no_index, serial_in(serial)})) continue;
            const auto* key = record["key"].as<std::int64_t>();
            const Original original = in_prefab(library.prefab(source, {level_.file}), key != nullptr ? *key : 0);
            if (original.entities == nullptr) continue;
            const EntityId id = entities_.create(serial_in(serial));
            entities_.copy(id, *original.entities, original.id);
            entities_.edit<Origin>(id).source = source;
            originals_[id.serial] = original;
        }
    }

    void change(const Value& records, double ticks_away) {
        for (const auto& [serial, record] : records.entries()) {
            const EntityId id = entities_.current({no_index, serial_in(serial)});
            if (!id) continue;
            change(id, record["changes"]);
            const EntityId parent = entities_.current(record["parent"].entity());
            if (!record["parent"].is_nil()) entities_.set_parent(id, parent);
            if (record["parent"].entity() && !parent && !record["source"].is_nil()) orphans_.push_back(id);
            if (ticks_away > 0) delay_timers(world_, id, ticks_away);
            changed_.push_back(id);
        }
    }

    void finish(const Value& destroyed) {
        for (const auto& [serial, yes] : destroyed.entries()) {
            if (const EntityId id = entities_.current({no_index, serial_in(serial)})) entities_.destroy(id);
        }
        for (const EntityId id : orphans_) {
            if (entities_.alive(id)) entities_.destroy(id);
        }
        std::erase_if(changed_, [&](EntityId id) { return !entities_.alive(id); });
        level_.content->load(entities_, changed_, level_.file, lost_);
        for (const Problem& problem : lost_.errors) problems_.warn(problem);
    }

private:
    // Where the scene has changed what play has changed too, the scene wins. What was spawned is all play's.
    void change(EntityId id, const Value& changes) {
        const Original& original = originals_[id.serial];
        const auto* origin = entities_.find<Origin>(id);
        const bool is_placed = origin != nullptr && (origin->source.empty() || origin->is_part);
        const auto* now = original.entities->find<Transform>(original.id);
        const auto has_changed = [&](const char* name, const dvec3& value) {
            const Value& change = changes[Transform::type_name][name];
            return !change.is_nil() && change[2] != value;
        };
        const bool was_moved = is_placed && now != nullptr &&
                               (has_changed("position", now->position) || has_changed("rotation", now->rotation));
        for (const ComponentType& type : component_types()) {
            Value fields = changes[type.name];
            if (fields.is_nil() || (was_moved && type.index == component_index<Glide>)) continue;
            if (was_moved && type.index == component_index<Transform>) {  // Half of an old pose is no pose at all.
                fields.set("position", {});
                fields.set("rotation", {});
            }
            change(id, type, fields, is_placed);
        }
    }

    void change(EntityId id, const ComponentType& type, const Value& fields, bool scene_wins) {
        const void* before = originals_[id.serial].component(type);
        void* component = entities_.edit(type.index, id);
        for (const Field& field : type.fields) {
            const Value& change = fields[field.name];
            if (change.is_nil() || is_parent(field)) continue;
            const Value value = scene_wins ? merged(change[1], change[2], get_field(field, before)) : change[1];
            Field unchecked = field;  // A thing may have drifted beyond what could be typed.
            std::tie(unchecked.rules.least, unchecked.rules.most) =
                field.rules.least == FieldRules{}.least ? std::pair(-1e300, 1e300)
                                                        : std::pair(field.rules.least, field.rules.most);
            if (const Status put = put_field(unchecked, component, value); !put)
                lost_.error({level_.file, 0, "a saved value no longer fits: " + put.problem().message});
        }
    }

    World& world_;
    Level& level_;
    Entities& entities_;
    Problems& problems_;
    Problems lost_;
    std::unordered_map<std::uint32_t, Original> originals_;
    std::vector<EntityId> changed_;
    std::vector<EntityId> orphans_;  // Spawned under what the scene no longer has.
};

}  // namespace

Snapshot take_snapshot(const World& world) {
    const Level& level = *world.level;
    const Entities& entities = level.entities;
    Value::Table scene;
    Value::Table destroyed;
    std::unordered_map<std::uint32_t, EntityId> original_of;
    for (const EntityId original : level.original.ids()) {
        const EntityId copy = world.copies[original.index];
        const Value serial = std::int64_t{copy.serial};
        original_of[copy.serial] = original;
        scene.push_back({serial, Value::table({{1, key_of(level.original, original)},
                                               {2, key_of(level.original, original, &Origin::kind)}})});
        if (!entities.alive(copy)) destroyed.push_back({serial, true});
    }

    Value::Table staying;
    Value::Table carried;
    for (const EntityId id : entities.ids()) {
        if (!entities.was_edited(id)) continue;
        const auto placed = original_of.find(id.serial);
        Value record = Value::table();
        Original original{&level.original, placed != original_of.end() ? placed->second : EntityId{}};
        EntityId first_parent;
        if (original.id) {
            const EntityId parent = level.original.parent(original.id);
            first_parent = parent ? world.copies[parent.index] : EntityId{};
        } else if (const auto* origin = entities.find<Origin>(id);
                   origin != nullptr && level.prefabs.contains(origin->source)) {
            original = in_prefab(&level.prefabs.find(origin->source)->second, key_of(entities, id));
            record.set("source", origin->source);
            record.set("key", key_of(entities, id));
        }
        record.set("changes", differences(entities, id, original));
        if (const EntityId parent = entities.parent(id); parent != first_parent)
            record.set("parent", parent ? Value(parent) : false);
        const bool travels = entities.descends_from(id, player_entity) &&
                             (!record["source"].is_nil() || id.serial < first_entity.serial);
        if (!record.entries().empty())
            (travels ? carried : staying).push_back({std::int64_t{id.serial}, std::move(record)});
    }
    return {Value::table({{"scene", Value::table(std::move(scene))},
                          {"destroyed", Value::table(std::move(destroyed))},
                          {"entities", Value::table(std::move(staying))},
                          {"left_at", world.story.clock},
                          {"clock", world.story.level_clock},
                          {"scene_hash", static_cast<std::int64_t>(level.original.hash())}}),
            Value::table(std::move(carried))};
}

bool apply_snapshot(World& world, const Snapshot& snapshot, Problems& problems) {
    const Value& level = snapshot.level;
    world.story.level_clock = level["clock"].number().value_or(0);
    Restorer restorer(world, problems);
    restorer.copy_scene(level);
    restorer.make_spawned(level["entities"]);
    restorer.make_spawned(snapshot.carried);
    restorer.change(level["entities"], world.story.clock - level["left_at"].number().value_or(0));
    restorer.change(snapshot.carried, 0);
    restorer.finish(level["destroyed"]);
    const auto* hash = level["scene_hash"].as<std::int64_t>();
    return hash != nullptr && static_cast<std::uint64_t>(*hash) != world.level->original.hash();
}

}  // namespace firsthand
