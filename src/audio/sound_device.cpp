#include "audio/sound_device.h"

#include <utility>
#include <vector>

#include "audio/al.h"

namespace firsthand {
namespace {

std::vector<ALCint> attributes_for(bool is_loopback, bool headphones) {
    std::vector<ALCint> attributes{ALC_HRTF_SOFT, headphones ? ALC_TRUE : ALC_FALSE, ALC_STEREO_SOURCES, 32};
    if (is_loopback) {
        attributes.insert(attributes.end(), {ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT, ALC_FORMAT_TYPE_SOFT,
                                             ALC_FLOAT_SOFT, ALC_FREQUENCY, SoundDevice::loopback_rate});
    }
    attributes.push_back(0);
    return attributes;
}

}  // namespace

SoundDevice::SoundDevice(void* device, bool is_loopback, bool headphones)
    : device_(device), is_loopback_(is_loopback), headphones_(headphones) {
    if (device == nullptr) return;
    context_ = alcCreateContext(static_cast<ALCdevice*>(device), attributes_for(is_loopback, headphones).data());
    alcMakeContextCurrent(static_cast<ALCcontext*>(context_));
}

std::unique_ptr<SoundDevice> SoundDevice::open_speakers(bool headphones) {
    std::unique_ptr<SoundDevice> device(new SoundDevice(alcOpenDevice(nullptr), false, headphones));
    return device->context_ != nullptr ? std::move(device) : nullptr;
}

std::unique_ptr<SoundDevice> SoundDevice::open_loopback(bool headphones) {
    std::unique_ptr<SoundDevice> device(new SoundDevice(alcLoopbackOpenDeviceSOFT(nullptr), true, headphones));
    return device->context_ != nullptr ? std::move(device) : nullptr;
}

SoundDevice::~SoundDevice() {
    alcMakeContextCurrent(nullptr);
    if (context_ != nullptr) alcDestroyContext(static_cast<ALCcontext*>(context_));
    if (device_ != nullptr) alcCloseDevice(static_cast<ALCdevice*>(device_));
}

void SoundDevice::set_headphones(bool headphones) {
    if (std::exchange(headphones_, headphones) != headphones)
        alcResetDeviceSOFT(static_cast<ALCdevice*>(device_), attributes_for(is_loopback_, headphones).data());
}

void SoundDevice::render(std::span<float> samples) {
    alcRenderSamplesSOFT(static_cast<ALCdevice*>(device_), samples.data(), static_cast<ALCsizei>(samples.size() / 2));
}

}  // namespace firsthand
