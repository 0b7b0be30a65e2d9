#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "support/shapes.h"
#include "support/slow_geometry.h"
#include "support/studio.h"

namespace firsthand::test {
namespace {

// The five bits that a byte on the screen stands for.
int level_of(std::uint8_t byte) {
    return byte >> 3;
}

class Ps1Look : public Studio {
protected:
    Ps1Look() { write("square.obj", square_obj); }

    // At the console's own size and a 90° view, so that at 1 m from the eye a metre is 120 pixels.
    Picture draw_ps1(const std::string& scene, const std::string& camera, const std::string& settings = "") {
        return draw(dark + "Look ps1\nPS1\n" + settings + '\n' + scene, camera, {"--size", "320x240", "--fov", "90"});
    }

    // The first row from the top that is green, down a column.
    static int first_green(const Picture& picture, int x) {
        int y = 0;
        while (y < picture.size.y && picture.at(x, y).g < 128) ++y;
        return y;
    }

    static std::size_t count_colors(const Picture& picture) {
        std::set<std::uint32_t> colors;
        for (const Rgba8& pixel : picture.pixels) colors.insert(pixel.r << 16 | pixel.g << 8 | pixel.b);
        return colors.size();
    }

    const std::string backdrop = "Model square.obj\nScale 9 9 1\nUnlit\n";
};

TEST_F(Ps1Look, DithersByTheHardwaresTable) {
    constexpr std::array<std::array<int, 4>, 4> table{{{-4, 0, -3, 1}, {2, -2, 3, -1}, {-3, 1, -4, 0}, {3, -1, 2, -2}}};
    for (const int grey : {1, 100, 101, 102, 103, 104, 105, 106, 107, 254}) {
        const Picture picture = draw_ps1(backdrop + fmt::format("Color {0} {0} {0}", grey / 255.0), "0,0,1,0,0");
        for (int i = 0; i < 64; ++i) {
            const ivec2 at(40 + i % 8, 100 + i / 8);
            ASSERT_EQ(level_of(picture.at(at.x, at.y).r), std::clamp(grey + table[at.y % 4][at.x % 4], 0, 255) >> 3)
                << grey << " at " << at;
        }
    }
    EXPECT_EQ(count_colors(draw_ps1(backdrop + "Color 0.4 0.4 0.4", "0,0,1,0,0", "Dither off")), 1);
    EXPECT_EQ(middle(draw_ps1(backdrop + "Color 0.4 0.4 0.4", "0,0,1,0,0", "ColorBits 8")).r, 102);
}

TEST_F(Ps1Look, Has240SharpLinesOf15BitColourInAnyWindow) {
    const Picture picture = draw(rubble_scene(1) + "Box\nPosition 0 5 -2\nOpacity 0.4", "0,6,0,0,-20",
                                 {"--look", "ps1", "--size", "1280x720"});
    std::set<int> values;
    for (int y = 0; y < 720; ++y) {
        for (int x = 0; x < 1280; ++x) {
            ASSERT_EQ(picture.at(x, y), picture.at(x / 3 * 3, y / 3 * 3)) << x << ", " << y;
            values.insert(picture.at(x, y).g);
        }
    }
    EXPECT_THAT(values.size(), testing::AllOf(testing::Gt(8), testing::Le(32)));
    EXPECT_GT(count_colors(draw(rubble_scene(1) + "Environment\nLook ps1", "0,6,0,0,-20", {"--look", "modern"})), 300);
}

TEST_F(Ps1Look, AnEdgeWobblesAsAWholeWhileTheEyeCreeps) {
    const auto shapes = [&](const char* settings) {
        std::set<std::vector<int>> outlines;
        for (int step = 0; step < 12; ++step) {
            const Picture picture = draw_ps1("Model square.obj\nUnlit\nRotation 0 0 3",
                                             fmt::format("0,{},2,0,0", step / 60.0 / 12), settings);
            std::vector<int> outline;
            for (int x = 110; x < 210; ++x) outline.push_back(first_green(picture, x));
            outlines.insert(outline);
        }
        return outlines.size();
    };
    // Over one pixel of travel, each of the edge's two ends jumps once.
    EXPECT_THAT(shapes("Split 0"), testing::AllOf(testing::Ge(2), testing::Le(3)));
    EXPECT_EQ(shapes("Split 0\nSnap off"), 12);
}

TEST_F(Ps1Look, TheMiddleOfARecedingQuadsTextureIsHalfwayOnTheScreen) {
    write_image("halves.png", {1, 2}, {{255, 0, 0, 255}, {0, 255, 0, 255}});
    // 1 m below the eye, from 1.25 m ahead to 5 m: rows 120 + 120/z, which are 216 and 144. Its true middle is at
    // 158.4.
    const std::string floor =
        "Model square.obj\nUnlit\nTexture0 halves.png\nRotation -90 0 0\nScale 1 1.875 1\nPosition 0 -1 -3.125";
    EXPECT_NEAR(first_green(draw_ps1(floor, "0,0,0,0,0", "Split 0"), 160), 180, 1);
    EXPECT_NEAR(first_green(draw_ps1(floor, "0,0,0,0,0", "Split 0\nWarp off"), 160), 158, 1);
}

TEST_F(Ps1Look, OnAHugeFloorOfTwoTrianglesALampShowsAndTheWarpIsBounded) {
    const std::string floor = "Model square.obj\nRotation -90 0 0\nScale 10 10 1\n";
    const Picture lit = draw_ps1(floor + "Light\nPosition 0 1 -4\nRange 4", "0,1.65,0,0,0");
    EXPECT_GT(lit.at(160, 169).r, 180);
    EXPECT_LT(lit.at(20, 169).r, 20);
    EXPECT_LT(draw_ps1(floor + "Light\nPosition 0 1 -4\nRange 4", "0,1.65,0,0,0", "Split 0").at(160, 169).r, 20);
    EXPECT_GT(
        draw_ps1(floor + "Light\nPosition 0 1 -4\nRange 4", "0,1.65,0,0,0", "Split 0\nVertexLight off").at(160, 169).r,
        240);

    write_image("chequer.png", {2, 2}, {{0, 0, 0, 255}, Rgba8(255), Rgba8(255), {0, 0, 0, 255}});
    const auto warped_pixels = [&](const std::string& split) {
        const std::string tiled = floor + "Unlit\nTexture0 chequer.png\nTile 2.6";
        return count_differences(draw_ps1(tiled, "0.3,1.65,9,25,-20", split),
                                 draw_ps1(tiled, "0.3,1.65,9,25,-20", "Warp off\nSnap off"), 100);
    };
    EXPECT_THAT(warped_pixels(""), testing::AllOf(testing::Gt(300), testing::Lt(320 * 240 / 12)));
    EXPECT_GT(warped_pixels("Split 0"), 320 * 240 / 5);
}

TEST_F(Ps1Look, SplittingOpensNoCracks) {
    write("hills.obj", sheet_obj(9, [](double u, double v) {
              return dvec3(200 * u - 100, std::sin(9 * u) * std::sin(7 * v) - 2, 100 - 200 * v);
          }));
    for (const char* camera : {"0,0,0,0,-60", "3,0.5,1,70,-65", "0,9,0,200,-70"}) {
        EXPECT_THAT(draw_ps1("Model hills.obj\nUnlit", camera).pixels, testing::Each(Near(255, 255, 255, 9))) << camera;
    }
}

TEST_F(Ps1Look, TexturesAreSmallUnfilteredAndFewColouredOnRequest) {
    Random random{1};
    std::vector<Rgba8> noise(std::size_t{64} * 64);
    std::ranges::generate(noise, [&] { return to_bytes({glm::abs(random_point(random, 1)), 1}); });
    write_image("noise.png", {64, 64}, noise);
    const std::string near = "Model square.obj\nUnlit\nTexture0 noise.png\nScale 1.5 1.1 1";
    EXPECT_THAT(count_colors(draw_ps1(near, "0,0,1,0,0", "Dither off")),
                testing::AllOf(testing::Gt(2000), testing::Le(4096)));
    EXPECT_GT(count_colors(draw_ps1(near, "0,0,1,0,0", "Dither off\nSmooth on")), 8000);
    EXPECT_EQ(count_colors(draw_ps1(near, "0,0,1,0,0", "Dither off\nPalette 16")), 16);
    EXPECT_THAT(count_colors(draw_ps1(near, "0,0,1,0,0", "Dither off\nPalette 256")),
                testing::AllOf(testing::Gt(200), testing::Le(256)));

    // Stripes one texel wide survive in an image of 256, and average to grey in one of 512.
    for (const int side : {256, 512}) {
        std::vector<Rgba8> stripes;
        for (int i = 0; i < side * 2; ++i) stripes.emplace_back(glm::ivec3(i % 2 * 255), 255);
        write_image("stripes.png", {side, 2}, stripes);
        EXPECT_EQ(count_colors(draw_ps1(backdrop + "Texture0 stripes.png", "0,0,1,0,0", "Dither off")),
                  side == 256 ? 2 : 1);
    }
}

TEST_F(Ps1Look, FogIsLinearInOneOverDepth) {
    // From 4 m to 12 m, 1/z is halfway at 6 m.
    const std::string scene = backdrop + "Color 0 0 0\nEnvironment\nFog 1 1 1 4 12";
    for (const char* settings : {"Dither off", "Dither off\nVertexFog off"}) {
        EXPECT_NEAR(level_of(middle(draw_ps1(scene, "0,0,6,0,0", settings)).r), 15.5, 0.5);
        EXPECT_EQ(level_of(middle(draw_ps1(scene, "0,0,12,0,0", settings)).r), 31);
    }
}

TEST_F(Ps1Look, BlendsInTheFourModes) {
    // Behind is 20 of 31, and in front is 8.
    const std::string scene =
        backdrop + "Color 0.64 0.64 0.64\nModel square.obj\nUnlit\nColor 0.26 0.26 0.26\nPosition 0 0 0.5\n";
    for (const auto& [lines, wanted] : {std::pair("Blend average", 14),
                                        {"Blend add", 28},
                                        {"Blend subtract", 12},
                                        {"Blend quarter", 22},
                                        {"Opacity 0.25", 14}}) {
        EXPECT_EQ(level_of(middle(draw_ps1(scene + lines, "0,0,2,0,0", "Dither off")).r), wanted) << lines;
    }
    EXPECT_EQ(level_of(middle(draw_ps1(scene + "Opacity 0.25", "0,0,2,0,0", "Dither off\nBlendModes off")).r), 17);
}

TEST_F(Ps1Look, AnOrderingTableDrawsByMeanDepthWithNoDepthBuffer) {
    // The red triangle passes through the green one: its left is in front and its right behind, as is its middle.
    write("red.obj", "v -2 0 1\nv 2 -2 -2\nv 2 2 -2\nf 1 2 3");
    write("green.obj", "v -9 -9 0\nv 9 -9 0\nv 0 9 0\nf 1 2 3");
    const std::string scene = "Model green.obj\nUnlit\nColor 0 1 0\nModel red.obj\nUnlit\nColor 1 0 0\n";
    EXPECT_GT(draw_ps1(scene, "0,0,4,0,0", "Split 0").at(110, 120).r, 240);
    EXPECT_GT(draw_ps1(scene, "0,0,4,0,0", "Split 0\nOrderingTable on").at(110, 120).g, 240);
    EXPECT_GT(draw_ps1(scene + "Position 0 0 1.5", "0,0,6,0,0", "Split 0\nOrderingTable on").at(185, 120).r, 240);
}

}  // namespace
}  // namespace firsthand::test
