#include "scenery/lamp_keeper.h"

#include <algorithm>

namespace firsthand {
namespace {

bool has_lamps(const Level& level, EntityId id) {
    const auto* shape = level.entities.find<ModelShape>(id);
    return level.entities.find<Light>(id) != nullptr || (shape != nullptr && shape->path.asset != no_index &&
                                                         !level.content->models[shape->path.asset].lights.empty());
}

}  // namespace

void LampKeeper::load(const Level& level) {
    *this = {};
    for (const auto& row : level.entities.all<Light>()) notice(level, row.id);
    for (const auto& row : level.entities.all<ModelShape>()) notice(level, row.id);
    pose(level, Poser(level, {}), 0, true);
    publish();
}

void LampKeeper::notice(const Level& level, EntityId id) {
    if (!has_lamps(level, id) && !records_.contains(id.serial)) return;
    records_[id.serial].id = id;
    const auto place = std::ranges::lower_bound(unsettled_, id.serial);
    if (place == unsettled_.end() || *place != id.serial) unsettled_.insert(place, id.serial);
}

void LampKeeper::pose(const Level& level, const Poser& poser, double seconds, bool at_once) {
    constexpr double quiet = 0.5;  // Seconds.
    bool is_changed = false;
    std::erase_if(unsettled_, [&](std::uint32_t serial) {
        Record& record = records_.at(serial);
        refresh(record, level, poser, seconds);
        const bool is_quiet = at_once || std::abs(seconds - record.changed_at) > quiet;
        is_changed = settle(record, is_quiet) || is_changed;
        if (level.entities.alive(record.id)) return is_quiet && !poser.is_under_way(record.id);
        is_changed = settle(record, true) || is_changed;
        free_.insert(free_.end(), record.places.begin(), record.places.end());
        records_.erase(serial);
        return true;
    });
    if (is_changed) publish();
}

void LampKeeper::refresh(Record& record, const Level& level, const Poser& poser, double seconds) {
    std::size_t count = 0;
    const auto set = [&](const Lamp& lamp) {
        if (count == record.places.size()) {
            record.places.push_back(free_.empty() ? static_cast<std::uint32_t>(lamps_.size()) : free_.back());
            free_.empty() ? lamps_.push_back({}) : free_.pop_back();
        }
        if (std::exchange(lamps_[record.places[count++]], lamp) != lamp) record.changed_at = seconds;
    };
    if (level.entities.alive(record.id)) {
        visit_lamps(level.entities, record.id, *level.content, poser.pose(record.id), [&](Lamp lamp) {
            if (!level.entities.enabled(record.id) || !is_finite(vec3(lamp.position))) lamp.color = vec3(0);
            lamp.is_held = poser.is_held(record.id);
            set(lamp);
        });
    }
    while (count < record.places.size()) set(Lamp{.color = vec3(0)});
    settled_.resize(lamps_.size(), Lamp{.color = vec3(0)});
}

// Returns whether that changes the light. A lamp that is being carried off leaves no glow behind it.
bool LampKeeper::settle(const Record& record, bool is_quiet) {
    constexpr double astray = 0.5;  // m.
    bool is_changed = false;
    for (const std::uint32_t place : record.places) {
        const Lamp& lamp = lamps_[place];
        Lamp next = is_quiet ? lamp : settled_[place];
        if (lamp.is_held || glm::distance(lamp.position, next.position) > astray) next.color = vec3(0);
        const Lamp last = std::exchange(settled_[place], next);
        is_changed = is_changed || (last != next && (last.shines() || next.shines()));
    }
    return is_changed;
}

void LampKeeper::publish() {
    std::vector<Lamp> shining;
    std::ranges::copy_if(settled_, std::back_inserter(shining), &Lamp::shines);
    steady_ = std::make_shared<const std::vector<Lamp>>(std::move(shining));
}

}  // namespace firsthand
