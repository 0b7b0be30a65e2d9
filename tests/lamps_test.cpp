#include <fmt/core.h>

#include "support/gltf_builder.h"
#include "support/shapes.h"
#include "support/slow_geometry.h"
#include "support/studio.h"
#include "view/planner.h"

namespace firsthand::test {
namespace {

class Lamps : public Studio {
protected:
    // Its face is at z = 0. From 4 m away through draw_square, a metre of it is 25 pixels.
    const std::string wall = dark + "Box\nSize 40 40 1\nPosition 0 0 -0.5\n";
    const std::string eye = "0,0,4,0,0";
};

using Shadows = Lamps;

// What a lamp of intensity 1 gives a matte surface that is `out` from it and `along` to the side.
double falloff(double out, double along, double range) {
    const double distance = std::hypot(out, along);
    return std::pow(std::max(1 - std::pow(distance / range, 4), 0.0), 2) / (distance * distance) * out / distance;
}

TEST_F(Lamps, FallOffWithTheSquareOfTheDistanceAndEndAtTheirRange) {
    EXPECT_EQ(middle(draw(wall + "Light\nPosition 0 0 1")).r, 255);
    const Picture picture = draw_square(wall + "Light\nPosition 0.02 -0.02 2\nIntensity 3\nRange 4", eye);
    for (const int pixels : {0, 25, 50, 75, 90})
        EXPECT_NEAR(picture.at(100 + pixels, 100).r, encoded(3 * falloff(2, pixels / 25.0, 4)), 1.5) << pixels;
}

TEST_F(Lamps, AHighlightLiesWhereTheLampIsMirrored) {
    // The eye is twice as far out as the lamp, so the mirror point is two thirds of the way: x = 2.
    const Picture picture =
        draw_square(wall + "Color 0 0 0\nRoughness 0.25\nLight\nPosition 3 0 2\nIntensity 0.3\nRange 99", eye);
    const auto* row = &picture.pixels[std::size_t{100} * 200];
    dvec2 sum(0);
    for (int x = 0; x < 200; ++x) sum += dvec2(x + 0.5, 1) * std::pow(row[x].r, 8.0);
    EXPECT_NEAR(sum.x / sum.y, 150, 1.5);
}

TEST_F(Lamps, ASpotEndsAtHalfItsConeAndTurnsWithItsParent) {
    for (const char* aim : {"Direction 0 0 -1\n",
                            "Direction 1 0 0\nParent arm\nBox\nName arm\nScale 1 1 1\nRotation 0 90 0\nPosition 0 0 "
                            "-2\nSize 0.1 0.1 0.1\n"}) {
        const bool has_parent = std::string(aim).size() > 20;
        const Picture picture =
            draw_square(wall + (has_parent ? "Light\nPosition -4 0 0\n" : "Light\nPosition 0 0 2\n") +
                            "Cone 90\nIntensity 3\n" + aim,
                        eye);
        EXPECT_NEAR(picture.at(125, 100).r, encoded(3 * falloff(2, 1.02, 10)), 2);
        EXPECT_GT(picture.at(147, 100).r, 5);
        EXPECT_EQ(picture.at(151, 100).r, 0);
    }
}

TEST_F(Lamps, AThousandOnOneObjectAllShine) {
    Random random{1};
    std::string scene = wall;
    std::vector<dvec3> places;
    for (int i = 0; i < 1000; ++i) {
        const dvec3& at = places.emplace_back(random.between(-6, 6), random.between(-6, 6), random.between(0.3, 1));
        scene += fmt::format("Light\nPosition {} {} {}\nIntensity 0.01\nRange 1.5\n", at.x, at.y, at.z);
    }
    // From an angle, so that the wall runs through many slices of the clusters.
    const Picture picture = draw_square(scene, "-3,0,3,-45,0");
    for (int y = 3; y < 200; y += 13) {
        for (int x = 3; x < 170; x += 11) {
            const dvec3 ray = orientation({-45, 0}) * dvec3((x + 0.5) / 100 - 1, 1 - (y + 0.5) / 100, -1);
            const dvec3 point = dvec3(-3, 0, 3) - ray * (3 / ray.z);
            double light = 0;
            for (const dvec3& at : places) light += 0.01 * falloff(at.z, glm::length(dvec2(at - point)), 1.5);
            ASSERT_NEAR(picture.at(x, y).r, encoded(light), 2) << x << ", " << y;
        }
    }
}

TEST_F(Lamps, ThoseInAGltfFileAreUsed) {
    for (const auto& [generator, candelas] :
         {std::pair("by hand", 3.14159), {"Khronos glTF Blender I/O", 3.14159 * 683}}) {
        Glb glb;
        glb.json["asset"]["generator"] = generator;
        glb.json["extensions"]["KHR_lights_punctual"]["lights"] = {
            {{"type", "point"}, {"color", {1, 0, 0}}, {"intensity", candelas}},
            {{"type", "directional"}, {"color", {0, 0, 1}}, {"intensity", candelas / 2}}};
        glb.node()["translation"] = {9, 9, 0};
        for (const int light : {0, 1}) {
            glb.json["nodes"].push_back(
                {{"translation", {0, 0, 1}}, {"extensions", {{"KHR_lights_punctual", {{"light", light}}}}}});
            glb.json["scenes"][0]["nodes"].push_back(light + 1);
        }
        write("a.glb", glb.bytes());
        EXPECT_THAT(middle(draw(wall + "Model a.glb\nPosition 0 0 1")), Near(encoded(0.25), 0, encoded(0.5), 2))
            << generator;
    }
}

TEST_F(Shadows, TheSunsFallsWhereGeometrySaysAndNowhereElse) {
    // At 45°, a tile 1 m out from the wall shades the metre that is centred 1 m to its right.
    const std::string scene = wall + "Box\nSize 1 1 0.001\nPosition 0 0 1\nSun\nDirection 1 0 -1\n";
    for (const char* quality : {"low", "medium", "high"}) {
        const Picture picture = draw(scene, "1.5,0,4,0,0", {"--size", "200x200", "--fov", "90", "--quality", quality});
        for (const int x : {79, 88, 96}) EXPECT_EQ(picture.at(x, 100).r, 0) << quality << x;
        for (int x = 104; x < 200; ++x) ASSERT_NEAR(picture.at(x, 100).r, encoded(std::sqrt(0.5)), 1.5) << quality << x;
    }
    EXPECT_GT(draw_square(scene + "Shadows off", "1.5,0,4,0,0").at(88, 100).r, 200);
}

TEST_F(Shadows, NoSurfaceShadesItselfAtAnyAngleOrDistance) {
    for (const char* direction : {"0 -1 0", "1 -1 0.3", "1 -0.15 -2"}) {
        const std::string scene = dark + floor_block + "Sun\nDirection " + direction;
        EXPECT_EQ(count_differences(draw(scene, "0,1.7,0,30,-20"), draw(scene + "\nShadows off", "0,1.7,0,30,-20"), 2),
                  0)
            << direction;
    }
}

TEST_F(Shadows, AFenceCastsItsHolesAndGlassCastsNothing) {
    write_image("fence.png", {2, 1}, {Rgba8(255), Rgba8(0)});
    write("square.obj", square_obj);
    const std::string scene = wall + "Sun\nDirection 0 -1 -1\nModel square.obj\nPosition 0 3 3\n";
    const Picture fence = draw_square(scene + "Texture0 fence.png", eye);
    EXPECT_EQ(fence.at(88, 100).r, 0);
    EXPECT_GT(fence.at(112, 100).r, 200);
    EXPECT_GT(draw_square(scene + "Opacity 0.5", eye).at(88, 100).r, 200);
}

TEST_F(Shadows, AFarOneStandsAndItsEdgeDoesNotCrawlAsTheEyeMoves) {
    const std::string scene =
        dark + floor_block + box_block({0, 5, 0}, {6, 1, 6}, {0, 25, 0}) + "Sun\nDirection 1 -1 0.2";
    for (const int height : {6, 40, 150})
        EXPECT_EQ(middle(draw(scene, fmt::format("5,{},1,0,-90", height), {"--fov", "10"})).r, 0) << height;
    // The eye slides by whole pixels of the floor, and far enough that the shadow map moves.
    const Picture here = draw_square(scene, "5,4,1,0,-90");
    const Picture there = draw_square(scene, "7,4,1,0,-90");
    for (int y = 0; y < 200; ++y) {
        for (int x = 0; x < 150; ++x) ASSERT_NEAR(there.at(x, y).r, here.at(x + 50, y).r, 6) << x << ", " << y;
    }
}

TEST_F(Shadows, ALampsFallsOnEverySideOfIt) {
    for (const char* aim : {"-90,0", "90,0", "0,90", "0,-90", "180,0", "0,0"}) {
        const std::string frame = fmt::format("Box\nName frame\nSize 0 0 0\nRotation {1} {0} 0\n",
                                              std::string(aim).substr(0, std::string(aim).find(',')),
                                              std::string(aim).substr(std::string(aim).find(',') + 1));
        // The blocker is halfway to the wall and off to the upper right, so its shadow covers 1 to 2 m each way.
        const std::string scene = dark + frame +
                                  "Box\nParent frame\nSize 20 20 1\nPosition 0 0 -4.5\nBox\nParent frame\nSize 0.5 0.5 "
                                  "0.001\nPosition 0.75 0.75 -2\n"
                                  "Light\nParent frame\nIntensity 9\nShadows on\nDirection 0 0 -1\n";
        const dvec3 at =
            compose(dvec3(0), {std::stod(std::string(aim).substr(std::string(aim).find(',') + 1)), std::stod(aim), 0},
                    dvec3(1)) *
            dvec4(0, 0, -3, 1);
        for (const char* cone : {"", "Cone 100"}) {
            const Picture picture = draw(scene + cone, fmt::format("{},{},{},{}", at.x, at.y, at.z, aim),
                                         {"--size", "200x200", "--fov", "136.397"});  // 40 pixels a metre.
            EXPECT_EQ(picture.at(160, 40).r, 0) << aim << cone;
            for (const ivec2 lit : {ivec2(40, 40), ivec2(160, 160), ivec2(135, 40), ivec2(160, 65)})
                EXPECT_GT(picture.at(lit.x, lit.y).r, 120) << aim << cone << lit;
        }
    }
}

TEST_F(Shadows, WhatHasNotMovedIsNotDrawnAgain) {
    std::string scene = dark + floor_block + "Sun\n";
    for (int i = 0; i < 20; ++i) scene += fmt::format("Light\nPosition {} 2 0\nShadows on\n", 8 * i);
    const Level level = load(write("a.scene", scene));
    Planner planner(level);
    const auto maps_drawn = [&](double x, double yaw, std::optional<double> hour = std::nullopt) {
        return planner
            .plan({.camera = {{x, 1.7, 0}, orientation({yaw, 0})}, .size = {320, 240}, .hour = hour, .settle = true})
            .shadows.size();
    };
    EXPECT_EQ(maps_drawn(-20, -90), 3 + 8 * 6);
    EXPECT_EQ(maps_drawn(-20, -90), 0);
    EXPECT_EQ(maps_drawn(-19, -80), 0);
    EXPECT_EQ(maps_drawn(-13, -90), 1);
    EXPECT_EQ(maps_drawn(-13, -90, 12), 3);
    // Far along the row, other lamps take the slots.
    EXPECT_GE(maps_drawn(200, 90, 12), 8 * 6);
}

}  // namespace
}  // namespace firsthand::test
