#pragma once

#include <gmock/gmock.h>

#include <ostream>

#include "app/loading.h"
#include "render/picture.h"
#include "support/process.h"

namespace glm {

template <length_t N, class T>
std::ostream& operator<<(std::ostream& stream, const vec<N, T>& v) {
    for (length_t i = 0; i < N; ++i) stream << (i == 0 ? "(" : ", ") << +v[i];
    return stream << ')';
}

}  // namespace glm

namespace firsthand {

inline std::ostream& operator<<(std::ostream& stream, const Problem& problem) {
    return stream << describe(problem);
}

}  // namespace firsthand

namespace firsthand::test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// A vector or a pixel whose first three components are each within `tolerance`.
MATCHER_P4(Near, x, y, z, tolerance, "") {
    return largest(glm::abs(dvec3(arg) - dvec3(x, y, z))) <= tolerance;
}

// A problem whose description has this text.
MATCHER_P(Says, text, "") {
    return describe(arg).find(text) != std::string::npos;
}

// Other people's files, or an empty path if they are not at hand.
[[nodiscard]] Path corpus();

#define REQUIRE_CORPUS() \
    if (corpus().empty()) GTEST_SKIP() << "FIRSTHAND_CORPUS is not set"

// A test with a folder and an import cache of its own.
class Sandbox : public testing::Test {
protected:
    [[nodiscard]] Path path(const Path& name) const { return folder_->path() / name; }
    Path write(const Path& name, std::string_view bytes) const;
    Path write_image(const Path& name, ivec2 size, const std::vector<Rgba8>& pixels) const;  // By its extension.
    Path write_color(const Path& name, Rgba8 color) const { return write_image(name, {1, 1}, {color}); }

    // Loads in this process. The problems are left in `problems`.
    std::unique_ptr<firsthand::Run> open(const Path& name, std::string_view input = "");
    Level load(const Path& name);

    // Loads this scene and input file, which must have no errors.
    std::unique_ptr<firsthand::Run> start(std::string_view scene, std::string_view input = "");

    // The player after each tick.
    std::vector<Player> play(std::string_view scene, std::string_view input, int ticks);

    // Runs the real program in the folder, with no display.
    [[nodiscard]] Variables variables() const;
    [[nodiscard]] Outcome run(const Arguments& arguments, Variables extra = {}) const;

    // `firsthand shot`, at 160x120 unless the arguments give a size.
    [[nodiscard]] Picture shoot(const Path& name, const std::string& camera, const Arguments& more = {}) const;

    Problems problems;
    std::size_t imports = 0;  // During the last load.

private:
    std::unique_ptr<TemporaryFolder> folder_ = std::move(*TemporaryFolder::create());
};

[[nodiscard]] Picture read_picture(const Path& file);
[[nodiscard]] inline Rgba8 middle(const Picture& picture) {
    return picture.at(picture.size.x / 2, picture.size.y / 2);
}

// How many pixels differ by more than `tolerance` in some channel.
[[nodiscard]] int count_differences(const Picture& a, const Picture& b, int tolerance = 0);

// The sRGB byte of an amount of light, by the standard's formula.
[[nodiscard]] double encoded(double linear);

// A floor whose top is at y = 0, for scenes.
inline const std::string floor_block = "Box\nSize 400 1 400\nPosition 0 -0.5 0\n";

// A black background, and nothing between the shading and the PNG. More of the block's lines may follow it.
inline const std::string plain_environment = "Environment\nBackground 0 0 0\nBloom off\nTonemap off\nAntialias off\n";

}  // namespace firsthand::test
