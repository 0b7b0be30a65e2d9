#include <fmt/core.h>
#include <sndfile.h>

#include <complex>
#include <numbers>

#include "assets/sound_file.h"
#include "support/sandbox.h"

namespace firsthand::test {
namespace {

constexpr int rate = 48000;

struct Recording {
    std::vector<float> samples;

    // The strength of one frequency in one ear, or in both, between two times.
    [[nodiscard]] double level(double hertz, double from = 0.5, double to = 1, int ear = -1) const {
        if (ear < 0) return std::hypot(level(hertz, from, to, 0), level(hertz, from, to, 1));
        std::complex<double> sum;
        const int first = static_cast<int>(from * rate);
        const int count = static_cast<int>((to - from) * rate);
        for (int i = 0; i < count; ++i) {
            const double window = 1 - std::cos(2 * std::numbers::pi * i / count);
            sum +=
                std::polar(window, 2 * std::numbers::pi * hertz * i / rate) * double{samples.at(2 * (first + i) + ear)};
        }
        return std::abs(sum) * 2 / count;
    }

    [[nodiscard]] double energy(double from, double to) const {
        double sum = 0;
        for (auto i = static_cast<std::size_t>(2 * from * rate); i < static_cast<std::size_t>(2 * to * rate); ++i)
            sum += samples.at(i) * samples.at(i);
        return sum;
    }
};

class Sounds : public Sandbox {
protected:
    Sounds() { write_tones("tones.wav", {400, 8000}); }

    void write_tones(const Path& name, const std::vector<double>& tones, double seconds = 1, int channels = 1,
                     int format = SF_FORMAT_WAV | SF_FORMAT_PCM_16) const {
        SF_INFO info{.samplerate = 44100, .channels = channels, .format = format};
        SNDFILE* file = sf_open(path(name).c_str(), SFM_WRITE, &info);
        ASSERT_NE(file, nullptr) << sf_strerror(nullptr);
        for (int i = 0; i < seconds * info.samplerate; ++i) {
            std::array<float, 2> frame{};  // A stereo file has only its left.
            for (const double tone : tones)
                frame[0] += static_cast<float>(0.3 * std::sin(2 * std::numbers::pi * tone * i / info.samplerate));
            sf_writef_float(file, frame.data(), 1);
        }
        sf_close(file);
    }

    Recording hear(const std::string& blocks, const std::string& script = "", double seconds = 1,
                   const Arguments& more = {}) {
        write("a.lua", "local S = {}\n" + script + "\nreturn S");
        write("a.scene", "Player 0 -1.65 0\nBox\nSize 400 1 400\nPosition 0 -2.15 0\nScript a.lua\n" + blocks);
        Arguments arguments{"simulate", "a.scene", "--ticks", std::to_string(static_cast<int>(seconds * 60)),
                            "--wav",    "out.wav"};
        arguments.insert(arguments.end(), more.begin(), more.end());
        outcome = run(arguments);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        Recording recording;
        Result<SoundReader> reader = SoundReader::open(path("out.wav"));
        EXPECT_EQ(reader->read(reader->frames, recording.samples), seconds * rate);
        return recording;
    }

    static std::string loop_at(const std::string& place) { return "Sound tones.wav\nName s\nPosition " + place + '\n'; }

    Outcome outcome;
};

TEST_F(Sounds, ComeFromTheirSideAndTurnWithTheHead) {
    const Recording left = hear(loop_at("-3 0 0"));
    EXPECT_GT(left.level(400, 0.5, 1, 0), 3 * left.level(400, 0.5, 1, 1));
    const Recording turned = hear(loop_at("-3 0 0"), "", 1, {"--input", write("in.txt", "0 look 180 0")});
    EXPECT_GT(turned.level(400, 0.5, 1, 1), 3 * turned.level(400, 0.5, 1, 0));
    const Recording ahead = hear(loop_at("0 0 -3"));
    EXPECT_NEAR(ahead.level(400, 0.5, 1, 0) / ahead.level(400, 0.5, 1, 1), 1, 0.02);
}

TEST_F(Sounds, HalveAsTheDistanceDoublesAndEndAtTheirRange) {
    EXPECT_NEAR(hear(loop_at("0 0 -3")).level(400) / hear(loop_at("0 0 -6")).level(400), 2, 0.2);
    EXPECT_EQ(hear(loop_at("0 0 -31")).energy(0, 1), 0);
}

TEST_F(Sounds, AreMuffledByAWallAndLessByAPost) {
    const Recording open = hear(loop_at("0 0 -6"));
    const Recording walled = hear(loop_at("0 0 -6") + "Box\nSize 20 20 0.2\nPosition 0 0 -3");
    const Recording posted = hear(loop_at("0 0 -6") + "Box\nSize 0.3 20 0.3\nPosition 0 0 -3");
    EXPECT_THAT(walled.level(400) / open.level(400), testing::AllOf(testing::Gt(0.15), testing::Lt(0.5)));
    EXPECT_LT(walled.level(8000) / walled.level(400), 0.3 * open.level(8000) / open.level(400));
    EXPECT_NEAR(hear(loop_at("0 0 0") + "Parent radio\nBox\nName radio\nPosition 0 0 -6").level(400), open.level(400),
                0.001);
    EXPECT_GT(posted.level(400), 1.4 * walled.level(400));
}

TEST_F(Sounds, ComeThroughAPortalFromItsSideAndAtTheLengthOfTheirPath) {
    const std::string pair =
        "Portal\nName a\nLink b\nPosition -2 0 0\nRotation 0 90 0\nPortal\nName b\nPosition 100 0 0\n";
    const Recording plain = hear(loop_at("-6 0 0"));
    const Recording through = hear(pair + loop_at("100 0 4"));
    for (const int ear : {0, 1}) EXPECT_NEAR(through.level(400, 0.5, 1, ear), plain.level(400, 0.5, 1, ear), 1e-4);
    const Recording round_the_rim = hear(pair + loop_at("104 0 0.1"));
    EXPECT_GT(round_the_rim.level(400, 0.5, 1, 0), 3 * round_the_rim.level(400, 0.5, 1, 1));
    EXPECT_NEAR(round_the_rim.level(400) / plain.level(400), 1.1, 0.2);
    EXPECT_EQ(hear(pair + loop_at("100 0 -4")).energy(0, 1), 0);
    const Recording walled = hear(pair + loop_at("100 0 4") + "Box\nSize 20 20 0.2\nPosition 100 0 2");
    EXPECT_LT(walled.level(400), 0.5 * through.level(400));
}

TEST_F(Sounds, RiseInPitchAsTheyApproach) {
    const Recording heard =
        hear(loop_at("0 0 -45") + "Range 200", "function S.start() level.find('s'):move_to(vec(0, 0, 0), 34.33) end");
    EXPECT_GT(heard.level(400 / 0.9), 10 * heard.level(400));
}

TEST_F(Sounds, OnHeadphonesAboveIsToldFromBelow) {
    const auto contrast = [&](const Arguments& more) {
        return hear(loop_at("0 1.2 -1"), "", 1, more).level(8000) / hear(loop_at("0 -1.2 -1"), "", 1, more).level(8000);
    };
    EXPECT_NEAR(contrast({}), 1, 0.05);
    EXPECT_GT(std::abs(std::log(contrast({"--headphones"}))), 0.15);
}

TEST_F(Sounds, EchoOnlyInsideAReverbZone) {
    const std::string script = "function S.start() sound.play('tones.wav', {at = vec(0, 0, -2)}) end";
    const auto tail = [&](const std::string& zone) { return hear(zone, script, 2).energy(1.4, 2); };
    EXPECT_LT(tail("Reverb cave\nPosition 9 0 0"), 1e-4);
    EXPECT_GT(tail("Reverb cave\nSize 9 9 9"), 0.1);
    EXPECT_LT(tail("Reverb cave\nSize 9 9 9\nReverb room\nSize 2 2 2"), tail("Reverb cave\nSize 9 9 9") / 20);
}

TEST_F(Sounds, PlayFromEveryFormatAndAStereoFileCanBePlaced) {
    for (const auto& [name, format] : {std::pair("a.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_24),
                                       {"a.ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS},
                                       {"a.mp3", SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III},
                                       {"a.WAV", SF_FORMAT_WAV | SF_FORMAT_PCM_U8}}) {
        write_tones(name, {700}, 1.5, 2, format);
        const Recording heard = hear(fmt::format("Sound {}\nPosition 2 0 0", name));
        EXPECT_GT(heard.level(700, 0.5, 1, 1), 0.05) << name;
        EXPECT_GT(heard.level(700, 0.5, 1, 1), 3 * heard.level(700, 0.5, 1, 0)) << name;
    }
}

TEST_F(Sounds, MusicStreamsInStereoLoopsWithNoGapAndFadesToTheNext) {
    write_tones("first.ogg", {500}, 3, 2, SF_FORMAT_OGG | SF_FORMAT_VORBIS);
    const Recording heard = hear("",
                                 "function S:start() sound.music('first.ogg') self:after(4, 'change') end\n"
                                 "function S.change() sound.music('tones.wav') end",
                                 6);
    EXPECT_LT(heard.level(500, 0, 0.3), heard.level(500, 1.5, 2) / 3);
    EXPECT_NEAR(heard.level(500, 2.9, 3.1, 0), 0.3, 0.02);
    EXPECT_LT(heard.level(500, 2.9, 3.1, 1), 0.01);
    EXPECT_GT(std::min(heard.level(500, 4.4, 4.6), heard.level(400, 4.4, 4.6)), 0.05);
    EXPECT_LT(heard.level(500, 5.5, 6), 0.001);
}

TEST_F(Sounds, PastTheVoiceLimitTheLeastAudibleAreDropped) {
    write_tones("near.wav", {1000});
    write_tones("far.wav", {2000});
    std::string crowd = "Sound far.wav\nPosition 0 0 -25\n";
    EXPECT_GT(hear(crowd).level(2000), 0.003);
    for (int i = 0; i < 40; ++i) crowd += "Sound tones.wav\nVolume 0.1\nPosition 0 0 -5\n";
    const Recording heard = hear(crowd + "Sound near.wav\nPosition 0 0 -2\n");
    EXPECT_GT(heard.level(1000), 0.1);
    EXPECT_LT(heard.level(2000), 0.0003);
}

TEST_F(Sounds, LinesWaitForOneAnotherAndAPauseHoldsThem) {
    write_tones("second.wav", {1000});
    const Recording heard =
        hear("", "function S.start() sound.say('A', {file = 'tones.wav'}) sound.say('B', {file = 'second.wav'}) end", 4,
             {"--input", write("in.txt", "30 ui pause\n90 ui resume")});
    EXPECT_LT(heard.energy(0.6, 1.4), 1e-3);
    EXPECT_GT(heard.level(400, 1.6, 1.9), 0.1);
    EXPECT_LT(heard.level(1000, 0, 2.2), 0.001);
    EXPECT_GT(heard.level(1000, 2.5, 3.2), 0.1);
}

TEST_F(Sounds, FootstepsAreHeardOnlyWhileWalking) {
    const Recording heard = hear("", "", 3, {"--input", write("in.txt", "60 move 0 1")});
    EXPECT_EQ(heard.energy(0, 1), 0);
    EXPECT_GT(heard.energy(1, 3), 0.1);
}

TEST_F(Sounds, FootstepsFollowTheSurfaceAndTheGamesOwnList) {
    write("game.toml", "start = 'a.scene'\n[footsteps]\nsnow = ['tones.wav']");
    write("a.scene", floor_block +
                         "Player 0 0 0\nBox\nSize 4 0.1 4\nPosition 0 0 -5\nFootsteps wood\nBox\nSize 4 0.1 "
                         "4\nPosition 0 0 -9\nFootsteps snow");
    const auto game = open("game.toml", "0 move 0 1");
    std::string heard;
    for (int tick = 0; tick < 130; ++tick) {
        game->simulation.tick(game->scripted_command());
        for (const SoundEvent& sound : game->simulation.show().sounds)
            heard += sound.file.stem().string().substr(0, 4) + ' ';
    }
    EXPECT_EQ(heard, "ston wood wood tone tone ");
}

TEST_F(Sounds, AMissingOrBrokenFileIsAWarningInPlayAndABrokenOneFailsTheCheck) {
    write("broken.ogg", "OggS and no more");
    hear("Sound none.wav\nSound broken.ogg");
    EXPECT_THAT(outcome.err, HasSubstr("a.scene:6: warning: cannot find the sound 'none.wav'"));
    EXPECT_THAT(outcome.err, HasSubstr("broken.ogg: warning: cannot read it"));
    EXPECT_THAT(run({"check", "a.scene"}).out, HasSubstr("broken.ogg: error: cannot read it"));
}

}  // namespace
}  // namespace firsthand::test
