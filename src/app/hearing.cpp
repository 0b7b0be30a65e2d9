#include "app/hearing.h"

#include "core/log.h"

namespace firsthand {

std::future<std::unique_ptr<SoundDevice>> Hearing::open_speakers(bool headphones) {
    return std::async(std::launch::async, SoundDevice::open_speakers, headphones);
}

Hearing::Hearing(const Simulation& simulation, std::future<std::unique_ptr<SoundDevice>> device)
    : simulation_(simulation), opening_(std::move(device)), content_(simulation.level().content) {}

bool Hearing::is_ready() {
    if (!opening_.valid() || opening_.wait_for(std::chrono::seconds(0)) == std::future_status::timeout)
        return device_ != nullptr;
    device_ = opening_.get();
    if (!device_) log("There is no sound device, so the game is silent.");
    if (device_) soundscape_.emplace();
    return device_ != nullptr;
}

// An edit keeps the level's content, and all that is sounding.
void Hearing::follow_level(bool has_travelled) {
    if (std::exchange(content_, simulation_.level().content) != simulation_.level().content && soundscape_)
        soundscape_->stop_sounds(has_travelled);
}

void Hearing::after_tick() {
    follow_level(simulation_.happened("level"));
    const std::vector<SoundEvent>& sounds = simulation_.show().sounds;
    if (is_ready() || opening_.valid()) waiting_.insert(waiting_.end(), sounds.begin(), sounds.end());
}

void Hearing::update(const dvec3& ear, const dquat& orientation, double seconds) {
    if (!is_ready()) return;
    if (headphones_) device_->set_headphones(*headphones_);
    follow_level(false);
    for (const SoundEvent& sound : waiting_) soundscape_->play(sound);
    waiting_.clear();
    const Entities& entities = simulation_.level().entities;
    const dvec3 move = entities.world_transform(player_entity)[3] - entities.earlier_transform(player_entity)[3];
    const Show& show = simulation_.show();
    soundscape_->update({simulation_.level(),
                         show,
                         {ear, orientation, move * double{ticks_per_second}, show.values["underwater"] == true},
                         volumes_,
                         seconds,
                         simulation_.paused()});
}

void Hearing::set_preferences(const Volumes& volumes, bool headphones) {
    volumes_ = volumes;
    headphones_ = headphones;
}

void Hearing::reload(std::span<const Path> files) {
    if (soundscape_ && !files.empty()) soundscape_->reload(files);
}

}  // namespace firsthand
