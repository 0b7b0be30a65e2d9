#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/files.h"

struct sf_private_tag;  // NOLINT(readability-identifier-naming): it is libsndfile's name.

namespace firsthand {

inline constexpr std::array<std::string_view, 4> sound_extensions{".wav", ".ogg", ".flac", ".mp3"};

using SoundHandle = std::unique_ptr<sf_private_tag, int (*)(sf_private_tag*)>;

// Decodes a WAV, Ogg, FLAC or MP3 file as it is asked for.
class SoundReader {
public:
    static Result<SoundReader> open(const Path& file);

    int rate = 0;  // Frames a second.
    int channels = 0;
    std::int64_t frames = 0;

    // Appends up to `count` frames, with their channels side by side. Returns how many there were.
    std::int64_t read(std::int64_t count, std::vector<float>& samples);
    void seek(std::int64_t frame);

private:
    explicit SoundReader(SoundHandle handle) : handle_(std::move(handle)) {}

    SoundHandle handle_;
};

// How long it plays for, from its header.
[[nodiscard]] Result<double> sound_seconds(const Path& file);

// 16-bit stereo.
class WavWriter {
public:
    static Result<WavWriter> open(const Path& file, int rate);
    Status write(std::span<const float> samples);

private:
    WavWriter(SoundHandle handle, Path file) : handle_(std::move(handle)), file_(std::move(file)) {}

    SoundHandle handle_;
    Path file_;
};

}  // namespace firsthand
