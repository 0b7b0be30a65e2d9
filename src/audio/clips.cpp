#include "audio/clips.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/log.h"

namespace firsthand {

std::shared_ptr<const Clip> Clips::find(const Path& file) {
    const auto [entry, is_new] = clips_.try_emplace(file);
    if (!is_new) return entry->second;
    Result<SoundReader> reader = SoundReader::open(file);
    if (!reader) {
        log(describe(reader.problem(), "warning"));
        return nullptr;
    }
    Clip clip{file, reader->rate, reader->channels, reader->frames};
    constexpr std::int64_t most_samples = 200'000;  // Decoding any more at once would show in a frame.
    if (clip.frames <= most_samples / clip.channels) {
        clip.frames = reader->read(clip.frames, clip.samples);
        const double energy = std::inner_product(clip.samples.begin(), clip.samples.end(), clip.samples.begin(), 0.0);
        clip.loudness = static_cast<float>(std::sqrt(energy / static_cast<double>(clip.samples.size())));
    }
    return entry->second =
               clip.frames > 0 && std::isfinite(clip.loudness) ? std::make_shared<Clip>(std::move(clip)) : nullptr;
}

bool Clips::forget(std::span<const Path> files) {
    return std::erase_if(clips_,
                         [&](const auto& entry) { return std::ranges::count(files, real_path(entry.first)) > 0; }) > 0;
}

ClipCursor::ClipCursor(std::shared_ptr<const Clip> clip, double seconds, bool loops, bool mono)
    : clip_(std::move(clip)),
      frame_(static_cast<std::int64_t>(seconds * clip_->rate) % clip_->frames),
      loops_(loops),
      channels_(mono || clip_->channels != 2 ? 1 : 2) {
    if (!clip_->samples.empty()) return;
    Result<SoundReader> reader = SoundReader::open(clip_->file);
    if (reader && reader->channels == clip_->channels) reader_ = std::move(*reader);
    if (reader_ && frame_ > 0) reader_->seek(frame_);
}

std::int64_t ClipCursor::read(std::int64_t count) {
    if (clip_->samples.empty()) return reader_ ? reader_->read(count, chunk_) : 0;
    count = std::min(count, clip_->frames - frame_);
    const auto first = clip_->samples.begin() + frame_ * clip_->channels;
    chunk_.insert(chunk_.end(), first, first + count * clip_->channels);
    return count;
}

std::span<const float> ClipCursor::next(std::int64_t count) {
    chunk_.clear();
    for (std::int64_t left = count; left > 0;) {
        const std::int64_t got = read(left);
        left -= got;
        frame_ += got;
        if (got > 0) continue;
        if (!loops_ || std::exchange(frame_, 0) == 0) break;
        if (reader_) reader_->seek(0);
    }
    const std::size_t frames = chunk_.size() / clip_->channels;
    for (std::size_t frame = 0; frame < frames && channels_ != clip_->channels; ++frame) {
        const float* first = &chunk_[frame * clip_->channels];
        chunk_[frame] = std::accumulate(first, first + clip_->channels, 0.0f) / static_cast<float>(clip_->channels);
    }
    return std::span(chunk_).first(frames * channels_);
}

}  // namespace firsthand
