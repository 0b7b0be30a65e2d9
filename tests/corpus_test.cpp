#include <fmt/core.h>

#include "core/text.h"
#include "importer/decode_image.h"
#include "support/sandbox.h"

#include <algorithm>

namespace firsthand::test {
namespace {

class Corpus : public Sandbox {
protected:
    void SetUp() override { REQUIRE_CORPUS(); }

    // Base colour and alpha alone, over pure magenta.
    Picture unlit(const std::string& model, const std::string& camera, const std::string& fov = "90") {
        const std::string scene =
            plain_environment + "Background 1 0 1\nModel " + (corpus() / "gltf" / model).string() + "\nUnlit";
        return shoot(write("a.scene", scene), camera, {"--size", "400x400", "--fov", fov});
    }

    // The unlit colour at a point, seen from a little way along +Z.
    Rgba8 color_at(const std::string& model, const dvec3& point) {
        return middle(unlit(model, fmt::format("{},{},{},0,0", point.x, point.y, point.z + 0.5), "10"));
    }
};

MATCHER_P(IsMostly, channel, "") {
    return largest_axis(vec3(arg)) == channel &&
           arg[channel] > std::min(arg[(channel + 1) % 3], arg[(channel + 2) % 3]) + 80;
}

TEST_F(Corpus, EveryModelLoadsAndDrawsSomething) {
    int models = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(corpus())) {
        const std::string kind = extension_of(entry);
        if (kind != ".obj" && kind != ".gltf" && kind != ".glb") continue;
        ++models;
        const WorldBounds bounds = measure_level(load(entry)).bounds;
        ASSERT_THAT(problems.errors, IsEmpty());
        const dvec3 eye = bounds.center() + orientation({30, -25}) * dvec3(0, 0, glm::length(bounds.size()));
        const Picture picture =
            shoot(write("a.scene",
                        plain_environment + "Background 1 0 1\nAmbient 0.5 0.5 0.5\nModel " + entry.path().string()),
                  fmt::format("{},{},{},30,-25", eye.x, eye.y, eye.z));
        EXPECT_GT(std::ranges::count_if(picture.pixels, [](Rgba8 pixel) { return pixel != Rgba8(255, 0, 255, 255); }),
                  30)
            << entry;
    }
    EXPECT_GT(models, 40);
}

TEST_F(Corpus, TriangleCountsAndBoundsAreTheKnownOnes) {
    for (const auto& [name, triangles] : {std::pair("levels/recast/dungeon.obj", 10133),
                                          {"levels/recast/nav_test.obj", 1612},
                                          {"obj/assimp/spider.obj", 1368},
                                          {"obj/trimesh/fuze.obj", 1000},
                                          {"obj/tinyobjloader/cornell_box.obj", 36},
                                          {"obj/trimesh/rabbit.obj", 1252},
                                          {"obj/assimp/regr01.obj", 2710}}) {
        EXPECT_EQ(measure_level(load(corpus() / name)).triangles, triangles) << name;
        EXPECT_EQ(problems.warnings.size(), triangles == 1612 ? 1 : 0) << name;  // Only nav_test lacks a file.
    }
    const LevelSize sponza = measure_level(load(corpus() / "levels/sponza-dabrovic/sponza.obj"));
    EXPECT_EQ(sponza.triangles, 66454);
    EXPECT_THAT(sponza.bounds.low, Near(-17.403, -0.907, -7.799, 1e-3));
    EXPECT_THAT(sponza.bounds.high, Near(17.417, 15.653, 7.802, 1e-3));
}

TEST_F(Corpus, SponzaStartsOnTheAtriumFloorUnderTheSky) {
    const auto game = open(corpus() / "levels/sponza-dabrovic/sponza.obj");
    const Simulation& simulation = game->simulation;
    EXPECT_TRUE(simulation.player().mover.grounded);
    EXPECT_NEAR(simulation.player().mover.position.y, 0.09, 0.01);
    EXPECT_FALSE(simulation.level().space.cast({simulation.player().eye(), up, 100}));
}

TEST_F(Corpus, EveryBmpMatchesItsReference) {
    const std::string pairs = *read_text(corpus() / "bmp/pairs.tsv");
    LineReader lines(pairs);
    int count = 0;
    for (; std::optional<Line> line = lines.next(); ++count) {
        const std::string name(take_word(line->text));
        const Result<Image> image = decode_image(*read_file(corpus() / "bmp" / name), ".bmp", ImageKind::data);
        ASSERT_TRUE(image) << name << ": " << image.problem();
        const auto* pixels = reinterpret_cast<const Rgba8*>(image->levels[0].data());
        const Picture decoded{image->size, {pixels, pixels + image->levels[0].size()}};
        const int tolerance = name.find("rgb16") != std::string::npos ? 1 : 0;
        EXPECT_EQ(count_differences(decoded, read_picture(corpus() / "bmp" / line->text), tolerance), 0) << name;
        EXPECT_EQ(image->transparency, Transparency::none) << name;
    }
    EXPECT_EQ(count, 27);
}

TEST_F(Corpus, ThePanoramaKeepsItsRange) {
    const std::string bytes = *read_file(corpus() / "sky/dresden/dresden_square_1k.hdr");
    const Result<Image> image = decode_image(bytes, ".hdr", ImageKind::color);
    ASSERT_TRUE(image);
    EXPECT_EQ(image->size, ivec2(1024, 512));
    float brightest = 0;
    for (int i = 0; i < 1024 * 512; ++i) brightest = std::max(brightest, image->texel(0, {i % 1024, i / 1024}).r);
    EXPECT_GT(brightest, 2);
    EXPECT_FALSE(decode_image(bytes.substr(0, bytes.size() / 2), ".hdr", ImageKind::color));
}

TEST_F(Corpus, TextureCoordinatesAndTransformsMatchTheScreenshots) {
    const std::string corners = "TextureCoordinateTest/glTF-Binary/TextureCoordinateTest.glb";
    EXPECT_THAT(color_at(corners, {-0.7, 0.4, 0}), Near(231, 231, 0, 2));
    EXPECT_THAT(color_at(corners, {0.7, 0.4, 0}), IsMostly(0));
    EXPECT_THAT(color_at(corners, {-0.7, -0.4, 0}), IsMostly(2));
    EXPECT_THAT(color_at(corners, {0.7, -0.4, 0}), IsMostly(1));
    const std::string transforms = "TextureTransformTest/glTF/TextureTransformTest.gltf";
    EXPECT_THAT(color_at(transforms, {-1.4, 0.9, 0}), IsMostly(1));
    EXPECT_THAT(color_at(transforms, {-0.3, 0.9, 0}), IsMostly(2));
    // The turned arrow's shaft runs from the square's top left corner to the green marker below it.
    EXPECT_THAT(color_at(transforms, {-1.6 + 0.6 * 0.383, -0.05 - 0.6 * 0.924, 0}), Near(0, 0, 0, 40));
}

TEST_F(Corpus, UnlitAndVertexColoursMatchTheScreenshots) {
    EXPECT_THAT(color_at("UnlitTest/glTF-Binary/UnlitTest.glb", {-1.2, 0, 1}), Near(255, 128, 0, 1));
    EXPECT_THAT(color_at("UnlitTest/glTF-Binary/UnlitTest.glb", {1.2, 0, 1}), Near(0, 128, 255, 1));
    EXPECT_THAT(color_at("BoxVertexColors/glTF-Embedded/BoxVertexColors.gltf", {0.25, 0.75, 1}),
                Near(encoded(0.25), encoded(0.75), 255, 2));
}

}  // namespace
}  // namespace firsthand::test
