#include "assets/sound_file.h"

#include <sndfile.h>

namespace firsthand {

Result<double> sound_seconds(const Path& file) {
    SF_INFO info{};
    SNDFILE* sound = sf_open(file.c_str(), SFM_READ, &info);
    if (sound == nullptr) return Problem{file, 0, std::string("cannot read it as a sound: ") + sf_strerror(nullptr)};
    sf_close(sound);
    return static_cast<double>(info.frames) / info.samplerate;
}

}  // namespace firsthand
