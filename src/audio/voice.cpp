#include "audio/voice.h"

#include "audio/al.h"

namespace firsthand {

Voice::Voice(ClipCursor cursor, unsigned echo_slot) : cursor_(std::move(cursor)), echo_slot_(echo_slot) {
    alGenSources(1, &source_);
    alGenFilters(1, &filter_);
    alGenBuffers(static_cast<ALsizei>(buffers_.size()), buffers_.data());
    spare_.assign(buffers_.begin(), buffers_.end());
    alFilteri(filter_, AL_FILTER_TYPE, AL_FILTER_LOWPASS);
    alSourcef(source_, AL_ROLLOFF_FACTOR, 0);  // Distance is in the gain, so that it can end at a range.
    alSourcef(source_, AL_MAX_GAIN, 10);
    alSourcei(source_, AL_DIRECT_CHANNELS_SOFT, cursor_.channels() == 2 ? AL_TRUE : AL_FALSE);
}

Voice::~Voice() {
    alDeleteSources(1, &source_);
    alDeleteFilters(1, &filter_);
    alDeleteBuffers(static_cast<ALsizei>(buffers_.size()), buffers_.data());
}

void Voice::place(const Reception& reception) {
    constexpr float width = 0.3f;  // m. A sound this near is all around, and does not flip from ear to ear.
    const vec3 offset = reception.offset.value_or(vec3(0));
    const float half_falloff = std::sqrt(reception.falloff);
    alSourcei(source_, AL_SOURCE_RELATIVE, reception.offset ? AL_FALSE : AL_TRUE);
    alSourcefv(source_, AL_POSITION, &offset.x);
    alSourcefv(source_, AL_VELOCITY, &reception.velocity.x);
    alSourcef(source_, AL_SOURCE_RADIUS, reception.offset ? width : 0);
    alSourcef(source_, AL_PITCH, reception.pitch);
    alSourcef(source_, AL_GAIN, reception.gain * half_falloff);

    const float through = 1 - 0.6f * reception.muffle;
    alFilterf(filter_, AL_LOWPASS_GAINHF, std::pow(0.02f, reception.muffle));
    alFilterf(filter_, AL_LOWPASS_GAIN, through * half_falloff);
    alSourcei(source_, AL_DIRECT_FILTER, static_cast<ALint>(filter_));
    alFilterf(filter_, AL_LOWPASS_GAIN, through);
    alSource3i(source_, AL_AUXILIARY_SEND_FILTER, reception.offset ? static_cast<ALint>(echo_slot_) : 0, 0,
               static_cast<ALint>(filter_));
}

// A few buffers a frame, so that a stream's start is spread out, until over two seconds are waiting.
void Voice::feed(float pitch) {
    ALint played = 0;
    alGetSourcei(source_, AL_BUFFERS_PROCESSED, &played);
    for (; played > 0; --played) alSourceUnqueueBuffers(source_, 1, &spare_.emplace_back());
    const int rate = cursor_.clip().rate;
    for (int fed = 0; fed < 3 && !spare_.empty(); ++fed) {
        const std::span<const float> samples =
            cursor_.next(static_cast<std::int64_t>(0.2 * rate * std::max(pitch, 1.0f)) + 1);
        if (samples.empty()) return;
        alBufferData(spare_.back(), cursor_.channels() == 2 ? AL_FORMAT_STEREO_FLOAT32 : AL_FORMAT_MONO_FLOAT32,
                     samples.data(), static_cast<ALsizei>(samples.size_bytes()), rate);
        alSourceQueueBuffers(source_, 1, &spare_.back());
        spare_.pop_back();
    }
}

bool Voice::update(const Reception& reception, bool paused) {
    place(reception);
    ALint state = 0;
    alGetSourcei(source_, AL_SOURCE_STATE, &state);
    if (paused) {
        if (state == AL_PLAYING) alSourcePause(source_);
        return true;
    }
    feed(reception.pitch);
    if (spare_.size() == buffers_.size()) return false;
    if (state != AL_PLAYING) alSourcePlay(source_);  // It is new, was paused, or ran dry during a long load.
    return true;
}

}  // namespace firsthand
