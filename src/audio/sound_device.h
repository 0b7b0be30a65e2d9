#pragma once

#include <memory>
#include <span>

namespace firsthand {

// An OpenAL device with a current context. There is one at a time.
class SoundDevice {
public:
    static constexpr int loopback_rate = 48000;

    // Null if there is none. With headphones, sounds are placed by an HRTF, and otherwise by their balance.
    [[nodiscard]] static std::unique_ptr<SoundDevice> open_speakers(bool headphones);
    [[nodiscard]] static std::unique_ptr<SoundDevice> open_loopback(bool headphones);

    SoundDevice(const SoundDevice&) = delete;
    SoundDevice& operator=(const SoundDevice&) = delete;
    ~SoundDevice();

    void set_headphones(bool headphones);

    // For a loopback: mixes the next stereo frames.
    void render(std::span<float> samples);

private:
    SoundDevice(void* device, bool is_loopback, bool headphones);

    void* device_;
    void* context_ = nullptr;
    bool is_loopback_;
    bool headphones_;
};

}  // namespace firsthand
