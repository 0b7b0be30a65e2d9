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
Value differences(const Entities& entities, EntityId id, const Original& original, bool for_edit) {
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
            fields.set(field.name, Value::table({{1, std::move(value)}, {2, for_edit ? std::move(was) : Value()}}));
        }
        components.set(type.name, std::move(fields));
    }
    return components;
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
            if (known == index_of.end()) unmatched.emplace(entry[2], serial_in(serial));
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

    void change(const Value& records, bool scene_wins, double ticks_away) {
        for (const auto& [serial, record] : records.entries()) {
            const EntityId id = entities_.current({no_index, serial_in(serial)});
            if (!id) continue;
            for (const ComponentType& type : component_types()) {
                if (const Value& fields = record["changes"][type.name]; !fields.is_nil())
                    change(id, type, fields, scene_wins);
            }
            if (!record["parent"].is_nil()) entities_.set_parent(id, entities_.current(record["parent"].entity()));
            if (ticks_away > 0) delay_timers(world_, id, ticks_away);
            changed_.push_back(id);
        }
    }

    void finish(const Value& destroyed) {
        for (const auto& [serial, yes] : destroyed.entries()) {
            if (const EntityId id = entities_.current({no_index, serial_in(serial)})) entities_.destroy(id);
        }
        std::erase_if(changed_, [&](EntityId id) { return !entities_.alive(id); });
        level_.content->load(entities_, changed_, level_.file, lost_);
        for (const Problem& problem : lost_.errors) problems_.warn(problem);
    }

private:
    void change(EntityId id, const ComponentType& type, const Value& fields, bool scene_wins) {
        const void* before = originals_[id.serial].component(type);
        void* component = entities_.edit(type.index, id);
        for (const Field& field : type.fields) {
            const Value& change = fields[field.name];
            if (change.is_nil() || is_parent(field) || (scene_wins && change[2] != get_field(field, before))) continue;
            Field unchecked = field;  // A thing may have drifted beyond what could be typed.
            std::tie(unchecked.rules.least, unchecked.rules.most) =
                field.rules.least == FieldRules{}.least ? std::pair(-1e300, 1e300)
                                                        : std::pair(field.rules.least, field.rules.most);
            if (const Status put = put_field(unchecked, component, change[1]); !put)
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
};

}  // namespace

Snapshot take_snapshot(const World& world, bool for_edit) {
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
        record.set("changes", differences(entities, id, original, for_edit));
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
                          {"for_edit", for_edit}}),
            Value::table(std::move(carried))};
}

void apply_snapshot(World& world, const Snapshot& snapshot, Problems& problems) {
    const Value& level = snapshot.level;
    const bool scene_wins = level["for_edit"] == true;
    world.story.level_clock = level["clock"].number().value_or(0);
    Restorer restorer(world, problems);
    restorer.copy_scene(level);
    restorer.make_spawned(level["entities"]);
    restorer.make_spawned(snapshot.carried);
    restorer.change(level["entities"], scene_wins, world.story.clock - level["left_at"].number().value_or(0));
    restorer.change(snapshot.carried, scene_wins, 0);
    restorer.finish(level["destroyed"]);
}

}  // namespace firsthand
