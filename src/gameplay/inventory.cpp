#include "gameplay/inventory.h"

#include <algorithm>

#include "gameplay/lives.h"
#include "gameplay/signals.h"
#include "gameplay/world.h"

namespace firsthand {
namespace {

void show_items(World& world) {
    Value shown = Value::table();
    for (auto [slot, item] : world.story.items.entries()) {
        item.set("entity", {});
        item.set("slot", slot);
        item.set("selected", slot == world.story.slot);
        shown.append(item);
    }
    world.show.set("items", shown);
}

EntityId entity_in(const World& world, int slot) {
    return world.entities().current(world.story.items[slot]["entity"].entity());
}

// The prefab's script, if it is one to be held.
const ScriptInfo* held_script(World& world, const std::string& name, Problems& problems) {
    Level& level = *world.level;
    Library library(*level.content, level.prefabs, world.behaviour.get(), problems);
    const Entities* prefab = library.has_prefab(name) ? library.prefab(name, {}) : nullptr;
    const auto* script = prefab != nullptr ? prefab->find<Script>(first_entity) : nullptr;
    const ScriptInfo* info = script != nullptr ? library.script(script->path.name, {}) : nullptr;
    return info != nullptr && info->has_method("on_equip") ? info : nullptr;
}

Result<Value> new_item(World& world, const Gift& gift) {
    Value item = Value::table({{"name", gift.name}, {"label", gift.label.empty() ? label_for(gift.name) : gift.label}});
    if (!gift.icon.empty()) item.set("icon", gift.icon);

    Problems problems;
    const ScriptInfo* held = held_script(world, gift.name, problems);
    if (!problems.errors.empty()) return Problem{.message = describe(problems.errors[0])};
    if (held == nullptr) return item;
    const Result<EntityId> entity = spawn(world, gift.name);
    if (!entity) return entity.problem();
    if (const Property* icon = held->property("icon"); icon != nullptr && gift.icon.empty()) {
        const Value& own = world.entities().find<Script>(*entity)->properties["icon"];
        item.set("icon", own.is_nil() ? icon->fallback : own);
    }
    world.entities().set_parent(*entity, eye_entity);
    world.entities().edit<Transform>(*entity).enabled = false;
    item.set("entity", *entity);
    return item;
}

}  // namespace

std::string label_for(std::string name) {
    std::ranges::replace(name, '_', ' ');
    name[0] = scene_spelling(name)[0];
    return name;
}

int slot_of(const World& world, std::string_view name) {
    for (const auto& [slot, item] : world.story.items.entries()) {
        if (item["name"].text() == name) return static_cast<int>(slot.number().value_or(0));
    }
    return 0;
}

std::int64_t count_item(const World& world, std::string_view name) {
    return static_cast<std::int64_t>(world.story.items[slot_of(world, name)]["count"].number().value_or(0));
}

Status give_item(World& world, const Gift& gift) {
    constexpr std::size_t most_slots = 1000;
    Value& items = world.story.items;
    if (gift.name.empty()) return Problem{.message = "an item needs a name"};
    if (slot_of(world, gift.name) == 0) {
        if (items.entries().size() >= most_slots) return Problem{.message = "the player can have 1000 kinds of item"};
        const Result<Value> item = new_item(world, gift);
        if (!item) return item.problem();
        items.append(*item);
    }
    const int slot = slot_of(world, gift.name);
    Value item = items[slot];
    item.set("count", std::min<std::int64_t>(count_item(world, gift.name) + gift.count, INT32_MAX));
    items.set(slot, item);
    record(world, "item", {{"name", gift.name}, {"count", item["count"]}});
    announce(world, "item", {gift.name, item["count"]});
    if (!entity_in(world, world.story.slot) && (world.story.slot == 0 || entity_in(world, slot)))
        select_slot(world, slot);
    show_items(world);
    return Done{};
}

bool take_item(World& world, std::string_view name, std::int64_t count) {
    const std::int64_t left = count_item(world, name) - count;
    const int slot = slot_of(world, name);
    if (left < 0 || slot == 0) return false;
    if (left == 0) doom(world, entity_in(world, slot));
    Value kept = Value::table();
    for (auto [place, item] : world.story.items.entries()) {
        if (place == slot) item.set("count", left);
        if (place != slot || left > 0) kept.append(item);
    }
    world.story.items = kept;
    record(world, "item", {{"name", name}, {"count", left}});
    announce(world, "item", {name, left});
    if (left == 0 && world.story.slot == slot) {
        world.story.slot = 0;
        select_slot(world, 1);
    } else if (left == 0 && world.story.slot > slot) {
        --world.story.slot;
    }
    show_items(world);
    return true;
}

void select_slot(World& world, int slot) {
    if (slot == world.story.slot || world.story.items[slot].is_nil()) return;
    if (const EntityId before = entity_in(world, world.story.slot)) {
        world.entities().edit<Transform>(before).enabled = false;
        emit(world, before, "unequip");
    }
    world.story.slot = slot;
    if (const EntityId now = entity_in(world, slot)) {
        world.entities().edit<Transform>(now).enabled = true;
        emit(world, now, "equip");
    }
    show_items(world);
}

}  // namespace firsthand
