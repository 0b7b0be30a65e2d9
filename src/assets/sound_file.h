#pragma once

#include <array>

#include "core/files.h"

namespace firsthand {

inline constexpr std::array<std::string_view, 4> sound_extensions{".wav", ".ogg", ".flac", ".mp3"};

// How long a WAV, Ogg, FLAC or MP3 file plays for, from its header.
[[nodiscard]] Result<double> sound_seconds(const Path& file);

}  // namespace firsthand
