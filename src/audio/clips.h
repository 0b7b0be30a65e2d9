#pragma once

#include <map>
#include <optional>

#include "assets/sound_file.h"

namespace firsthand {

struct Clip {
    Path file;
    int rate = 0;
    int channels = 0;
    std::int64_t frames = 0;
    float loudness = 0.1f;       // The root mean square of its samples; a guess if it is streamed.
    std::vector<float> samples;  // Empty if it is long, and so is decoded as it plays.

    [[nodiscard]] double seconds() const { return static_cast<double>(frames) / rate; }
};

// Each file that has been played.
class Clips {
public:
    // Null, with one warning, if it cannot be read.
    [[nodiscard]] std::shared_ptr<const Clip> find(const Path& file);

    // They will be read again. Returns whether it has any of them.
    bool forget(std::span<const Path> files);

private:
    std::map<Path, std::shared_ptr<const Clip>> clips_;
};

// A place in a clip.
class ClipCursor {
public:
    ClipCursor(std::shared_ptr<const Clip> clip, double seconds, bool loops, bool mono);

    [[nodiscard]] const Clip& clip() const { return *clip_; }
    [[nodiscard]] int channels() const { return channels_; }

    // Up to `count` frames, which last until the next call. None once it has ended.
    [[nodiscard]] std::span<const float> next(std::int64_t count);

private:
    std::int64_t read(std::int64_t count);

    std::shared_ptr<const Clip> clip_;
    std::optional<SoundReader> reader_;
    std::int64_t frame_;
    bool loops_;
    int channels_;
    std::vector<float> chunk_;
};

}  // namespace firsthand
