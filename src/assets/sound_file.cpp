#include "assets/sound_file.h"

#include <sndfile.h>

namespace firsthand {

Result<SoundReader> SoundReader::open(const Path& file) {
    SF_INFO info{};
    SoundReader reader({sf_open(file.c_str(), SFM_READ, &info), sf_close});
    if (!reader.handle_)
        return Problem{file, 0,
                       std::string("cannot read it as a WAV, Ogg, FLAC or MP3 sound: ") + sf_strerror(nullptr)};
    if (info.frames <= 0 || info.frames == SF_COUNT_MAX) return Problem{file, 0, "the sound is empty or cut short"};
    std::tie(reader.rate, reader.channels, reader.frames) = std::tie(info.samplerate, info.channels, info.frames);
    return reader;
}

std::int64_t SoundReader::read(std::int64_t count, std::vector<float>& samples) {
    const std::size_t before = samples.size();
    samples.resize(before + count * channels);
    const std::int64_t got = sf_readf_float(handle_.get(), samples.data() + before, count);
    samples.resize(before + got * channels);
    return got;
}

void SoundReader::seek(std::int64_t frame) {
    sf_seek(handle_.get(), frame, SEEK_SET);
}

Result<double> sound_seconds(const Path& file) {
    const Result<SoundReader> reader = SoundReader::open(file);
    if (!reader) return reader.problem();
    return static_cast<double>(reader->frames) / reader->rate;
}

Result<WavWriter> WavWriter::open(const Path& file, int rate) {
    SF_INFO info{.samplerate = rate, .channels = 2, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
    SoundHandle handle(sf_open(file.c_str(), SFM_WRITE, &info), sf_close);
    if (!handle) return Problem{file, 0, std::string("cannot write it: ") + sf_strerror(nullptr)};
    sf_command(handle.get(), SFC_SET_CLIPPING, nullptr, SF_TRUE);
    return WavWriter(std::move(handle), file);
}

Status WavWriter::write(std::span<const float> samples) {
    const auto count = static_cast<sf_count_t>(samples.size());
    if (sf_write_float(handle_.get(), samples.data(), count) == count) return Done{};
    return Problem{file_, 0, std::string("cannot write it: ") + sf_strerror(handle_.get())};
}

}  // namespace firsthand
