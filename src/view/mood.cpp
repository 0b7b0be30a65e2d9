#include "view/mood.h"

namespace firsthand {
namespace {

template <class... Blocks>
std::uint64_t key_of(const Entities& entities) {
    Hasher key;
    const auto add = [&]<class Block>(const Block* block) {
        key.add(block != nullptr && entities.enabled(entities.all<Block>().back().id));
        if (block != nullptr) hash_fields(Block::fields(), block, key);
    };
    (add(entities.only<Blocks>()), ...);
    return key.value();
}

}  // namespace

void Mood::load(const Level& level, bool has_lamps, bool is_edit) {
    if (!is_edit) reflections_ = nullptr;
    reflected_at_ = -infinity;
    key_ = 0;
    has_lamps_ = has_lamps;
    follow(level);
}

bool Mood::follow(const Level& level) {
    const Entities& entities = level.entities;
    if (const std::uint64_t key = key_of<Environment, Sun, Skybox>(entities); std::exchange(key_, key) != key) {
        environment_ = entities.only_or_default<Environment>();
        daylight_.emplace(entities, *level.content, has_lamps_);
        lighting_.reset();
    }
    ps1_ = entities.only_or_default<Ps1>();
    const std::uint64_t ps1_key = key_of<Ps1>(entities);
    return std::exchange(ps1_key_, ps1_key) != ps1_key;
}

const Lighting& Mood::lighting_at(std::optional<double> hour) {
    if (std::exchange(hour_, hour) != hour || !lighting_) lighting_ = daylight_->at(hour);
    return *lighting_;
}

std::shared_ptr<const Reflections> Mood::reflections(double seconds, bool at_once) {
    constexpr double hours_apart = 0.05;
    constexpr double seconds_apart = 0.5;
    const double hours = std::abs(hour_.value_or(-1) - reflected_hour_);
    const bool is_due =
        at_once || hours >= hours_apart || (hours == 0 && std::abs(seconds - reflected_at_) >= seconds_apart);
    if (reflections_ && (!is_due || lighting_->sky == reflected_)) return reflections_;
    reflected_ = lighting_->sky;
    reflected_hour_ = hour_.value_or(-1);
    reflected_at_ = seconds;
    return reflections_ = std::make_shared<Reflections>(reflections_of(reflected_));
}

}  // namespace firsthand
