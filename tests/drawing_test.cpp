#include <fmt/core.h>

#include "support/shapes.h"
#include "support/studio.h"

namespace firsthand::test {
namespace {

using Drawing = Studio;

TEST_F(Drawing, EveryUnlitValueReachesThePngUnchanged) {
    std::vector<Rgba8> ramp(256);
    for (int i = 0; i < 256; ++i) ramp[i] = Rgba8(i, 255 - i, i * 7 % 256, 255);
    write_image("ramp.png", {256, 1}, ramp);
    const Picture picture = draw(plain_environment + "Box\nSize 256 1 1\nUnlit\nTexture0 ramp.png\nFilter nearest",
                                 "0,0,1,0,0", {"--size", "256x1", "--fov", "90"});
    EXPECT_EQ(picture.pixels, ramp);
    EXPECT_THAT(middle(draw(plain_environment + "Box\nUnlit\nColor 0.2 0.4 0.8")), Near(51, 102, 204, 0));
    EXPECT_THAT(middle(draw(plain_environment + "Background 0.2 0.4 0.8")), Near(51, 102, 204, 0));
}

TEST_F(Drawing, AThreeByTwoBmpShowsExactlyItsSixTexels) {
    const std::vector<Rgba8> texels{{255, 0, 0, 255},  {0, 255, 0, 255},   {0, 0, 255, 255},
                                    {9, 99, 199, 255}, {255, 255, 0, 255}, {30, 20, 10, 255}};
    write_image("six.bmp", {3, 2}, texels);
    write("square.obj", square_obj);
    for (const char* shape : {"Box\nSize 3 2 1\nPosition 0 0 -0.5", "Model square.obj\nScale 1.5 1 1"}) {
        const Picture picture = draw(plain_environment + shape + "\nUnlit\nTexture0 six.bmp", "0,0,1,0,0",
                                     {"--size", "90x60", "--fov", "90"});
        for (int i = 0; i < 90 * 60; ++i) ASSERT_EQ(picture.pixels[i], texels[i / 90 / 30 * 3 + i % 90 / 30]) << i;
    }
}

TEST_F(Drawing, TwoTexturesMixSeventyToThirty) {
    write_color("a.png", {255, 0, 0, 255});
    write_color("b.tga", {0, 255, 0, 255});
    EXPECT_THAT(middle(draw(plain_environment + "Box\nUnlit\nTexture0 a.png\nTexture1 b.tga")),
                Near(encoded(0.7), encoded(0.3), 0, 1.5));
}

TEST_F(Drawing, ATiledTextureRepeatsByTheMetre) {
    write_image("a.png", {2, 1}, {{255, 0, 0, 255}, {0, 255, 0, 255}});
    const Picture picture = draw(plain_environment + "Box\nSize 8 2 2\nUnlit\nTexture0 a.png\nTile 2", "0,0,2,0,0",
                                 {"--size", "80x20", "--fov", "90"});
    for (int metre = 0; metre < 8; ++metre)
        EXPECT_EQ(picture.at(10 * metre + 5, 10).r, metre % 2 == 0 ? 255 : 0) << metre;
}

TEST_F(Drawing, TheSunLightsByTheCosineInLinearColour) {
    for (const double degrees : {0, 60, 80, 100}) {
        const auto [sin, cos] = sin_cos(degrees);
        const double wanted = encoded(std::max(cos, 0.0));
        EXPECT_THAT(middle(draw(dark + fmt::format("Box\nSun\nShadows off\nDirection {} 0 {}", sin, -cos))),
                    Near(wanted, wanted, wanted, 1.5))
            << degrees;
    }
    // sRGB 0.5 is 0.214 of the light.
    EXPECT_THAT(
        middle(draw(plain_environment +
                    "Ambient 0.5 0 0\nBox\nEmission 0 0 0.5\nSun\nDirection 0 0 -1\nColor 1 1 0\nIntensity 0.25")),
        Near(encoded(0.464), encoded(0.25), 127.5, 1.5));
}

TEST_F(Drawing, NormalsStaySquareToAStretchedOrMirroredSurface) {
    write("ramp.obj", "v -1 -1 1\nv 1 -1 1\nv 1 1 -1\nv -1 1 -1\nf 1 2 3 4");
    // Stretched twice along z, it leans back until its normal is (0, 2, 1)/√5.
    for (const char* scale : {"1 1 2", "-1 1 2"}) {
        EXPECT_NEAR(middle(draw(dark + "Sun\nShadows off\nDirection 0 0 -1\nModel ramp.obj\nScale " + scale)).r,
                    encoded(1 / std::sqrt(5)), 1.5);
    }
}

TEST_F(Drawing, AHighlightLiesWhereTheSunIsMirrored) {
    const Picture picture =
        draw(dark + "Box\nSize 20 20 1\nColor 0 0 0\nRoughness 0.3\nSun\nShadows off\nDirection -1 0 -2", "0,0,3,0,0",
             {"--size", "200x200", "--fov", "90"});
    const auto brightness = [&](int x) { return picture.at(x, 100).r; };
    EXPECT_NEAR(brightness(146), brightness(153), 2);  // The mirror image is between pixels 149 and 150.
    EXPECT_GT(brightness(150), brightness(130) + 20);
    EXPECT_GT(brightness(150), brightness(175) + 20);
}

TEST_F(Drawing, GlassIsBlendedFromBackToFront) {
    const std::string red = "Box\nUnlit\nOpacity 0.5\nColor 1 0 0\nPosition 0 0 1\n";
    const std::string green = "Box\nUnlit\nOpacity 0.5\nColor 0 1 0\nPosition 0 0 -1\n";
    for (const std::string& boxes : {red + green, green + red}) {
        EXPECT_THAT(middle(draw(plain_environment + boxes)), Near(encoded(0.5), encoded(0.25), 0, 2));
    }
}

TEST_F(Drawing, AWallShowsFromBothSidesAndABoxFromInside) {
    write("square.obj", square_obj);
    EXPECT_EQ(middle(draw(dark + "Model square.obj\nSun\nShadows off\nDirection 0 0 1", "0,0,-3,180,0")).r, 255);
    EXPECT_EQ(middle(draw(plain_environment + "Box\nSize 9 9 9\nUnlit")).r, 255);
}

TEST_F(Drawing, DegenerateTrianglesAndMissingNormalsLeaveNoMark) {
    write("a.obj", square_obj);
    const Picture clean = shoot("a.obj", "0,0,3,0,0");
    write("a.obj",
          "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nv 0 0 0\nvn 0 0 0\nvn nan nan nan\nf 1//1 2//1 3//2\nf 1//2 3//1 "
          "4//1\nf 1//1 1//1 1//1\nf 1//1 5//1 3//1\nf 2//1 2//1 4//1");
    EXPECT_EQ(count_differences(shoot("a.obj", "0,0,3,0,0"), clean, 1), 0);
    EXPECT_NEAR(play("Model a.obj\nRotation -90 0 0\nPlayer 0 1 0", "", 60).back().mover.position.y, 0, 1e-4);
}

TEST_F(Drawing, ACubemapsFacesAreInOrderAndBehindTheFarthestThing) {
    std::string scene = no_effects + "Skybox\n";
    for (int face = 0; face < 6; ++face) {
        scene += write_image(fmt::format("{}.png", face), ivec2(face + 4),
                             std::vector((face + 4) * (face + 4), Rgba8(40 * face, 9, 9, 255)))
                     .string() +
                 '\n';
    }
    int face = 0;
    for (const char* aim : {"-90,0", "90,0", "0,89", "0,-89", "180,0", "0,0"}) {
        EXPECT_THAT(middle(draw(scene, std::string("5000,5000,5000,") + aim)), Near(40 * face++, 9, 9, 0));
    }
    EXPECT_EQ(middle(draw(scene + "Box\nUnlit\nSize 9000 9000 1\nPosition 0 0 -50000")).r, 255);
}

TEST_F(Drawing, APanoramasMiddleIsAheadAndItsTopIsUp) {
    std::vector<Rgba8> pixels;
    for (int i = 0; i < 128 * 64; ++i) pixels.emplace_back(i % 128 * 2 + 1, i / 128 * 4 + 2, 0, 255);
    write_image("sky.png", {128, 64}, pixels);
    EXPECT_THAT(middle(draw(no_effects + "Skybox sky.png")), Near(128, 128, 0, 2));
    EXPECT_THAT(middle(draw(no_effects + "Skybox sky.png", "0,0,0,-90,45")), Near(192, 64, 0, 2));
}

TEST_F(Drawing, TheDefaultSkyIsBlueWithTheSunWhereItsLightComesFrom) {
    const Rgba8 sky = middle(draw("Sun\nDirection 0 -1 1", "0,0,0,180,45"));
    EXPECT_GT(sky.b, sky.r + 40);
    EXPECT_THAT(middle(draw("Sun\nDirection 0 -1 1", "0,0,0,0,45")), Near(255, 255, 255, 6));
}

TEST_F(Drawing, IsTheSameAMillionMetresFromTheOrigin) {
    const Picture here = draw(rubble_scene(1), "0.25,4,0.5,30,-20");
    EXPECT_LT(count_differences(draw(rubble_scene(1, dvec3(1e6)), "1000000.25,1000004,1000000.5,30,-20"), here, 2), 5);
}

TEST_F(Drawing, AShotLooksThroughThePlayersEyesAfterItsTicks) {
    write("in.txt", "0 look 30 -20\n");
    const std::string scene = "Player 1 0 2\n" + floor_block + box_block({-1, 0, -2}, dvec3(1));
    EXPECT_EQ(
        count_differences(draw(scene, "", {"--ticks", "1", "--input", "in.txt"}), draw(scene, "1,1.65,2,30,-20"), 1),
        0);
}

TEST_F(Drawing, AHardLandingShowsRedUnlessThereIsNoUi) {
    const std::string scene = plain_environment + "Player 0 9 0\n" + floor_block;
    EXPECT_GT(draw(scene, "", {"--ticks", "60"}).at(0, 0).r, 60);
    EXPECT_EQ(draw(scene, "", {"--ticks", "60", "--no-ui"}).at(0, 0).r, 0);
}

}  // namespace
}  // namespace firsthand::test
