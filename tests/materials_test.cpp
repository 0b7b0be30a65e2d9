#include <fmt/core.h>

#include "support/gltf_builder.h"
#include "support/shapes.h"
#include "support/studio.h"

#include <algorithm>

namespace firsthand::test {
namespace {

class Materials : public Studio {
protected:
    Materials() { write("square.obj", square_obj); }

    const std::string square = "Model square.obj\n";
    const std::string sun_ahead = "Sun\nShadows off\nDirection 0 0 -1\n";
};

TEST_F(Materials, ANormalMapTiltsTheSurfaceWithGreenUp) {
    write_color("n.png", {128, 204, 230, 255});  // (0, 0.6, 0.8).
    for (const std::string& shape : {square, std::string("Box\n"), std::string("Box\nTile 1\n")}) {
        for (const auto& [direction, cosine] : {std::pair("0 -3 -4", 1.0), {"0 3 -4", 0.28}, {"3 0 -4", 0.64}}) {
            const Picture picture = draw(dark + shape + "NormalMap n.png\nSun\nShadows off\nDirection " + direction);
            EXPECT_NEAR(middle(picture).r, encoded(cosine), 2) << shape << direction;
        }
    }
}

TEST_F(Materials, QuadsWithMirroredUAreMirrorImages) {
    std::vector<Rgba8> bumps;
    for (int i = 0; i < 64; ++i)
        bumps.push_back(to_bytes({glm::normalize(vec3(i % 8 - 5, i / 8 - 3, 6)) / 2.0f + 0.5f, 1}));
    write_image("n.png", {8, 8}, bumps);
    // They share the vertices of their middle edge.
    write("a.obj",
          "v -1 -1 0\nv 0 -1 0\nv 1 -1 0\nv -1 1 0\nv 0 1 0\nv 1 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nvt 1 1\nvn 0 0 1\n"
          "f 1/1/1 2/2/1 5/4/1 4/3/1\nf 2/2/1 3/1/1 6/3/1 5/4/1");
    const Picture picture =
        draw_square(dark + "Model a.obj\nNormalMap n.png\nLight\nPosition 0 1.5 1\nIntensity 2", "0,0,1,0,0");
    for (int y = 5; y < 200; y += 25) {
        for (int x = 5; x < 100; x += 12)
            ASSERT_NEAR(picture.at(x, y).r, picture.at(199 - x, y).r, 2) << x << ", " << y;
    }
    EXPECT_GT(std::abs(picture.at(5, 105).r - picture.at(95, 105).r), 20);
}

TEST_F(Materials, AFilesOwnTangentsAreUsed) {
    Glb glb;
    glb.material() = {
        {"pbrMetallicRoughness", {{"metallicFactor", 0}}},
        {"normalTexture", {{"index", glb.add_texture(*read_file(write_color("n.png", {204, 128, 230, 255})))}}}};
    glb.primitive()["attributes"]["TANGENT"] = glb.add_floats("VEC4", {0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1});
    write("a.glb", glb.bytes());
    EXPECT_GT(middle(draw(dark + "Model a.glb\nSun\nShadows off\nDirection 0 -3 -4")).r, 250);
}

TEST_F(Materials, AGreyBumpMapBecomesNormals) {
    std::vector<Rgba8> rising;  // Toward the right, eight times across.
    for (int i = 0; i < 256 * 4; ++i) rising.emplace_back(glm::ivec3(i % 32 * 8), 255);
    write_image("bump.png", {256, 4}, rising);
    write("a.mtl", "newmtl a\nbump -bm 10 bump.png");
    write("a.obj", "mtllib a.mtl\nusemtl a\n" + square_obj);
    const auto lit_from = [&](const char* direction) {
        return draw_square(dark + "Model a.obj\nSun\nShadows off\nDirection " + direction, "0,0,1,0,0").at(112, 100).r;
    };
    EXPECT_GT(lit_from("1 0 -1"), lit_from("-1 0 -1") + 60);
}

// The left half of the square is a pit, and a red line crosses its floor at u = 0.25.
TEST_F(Materials, ParallaxShiftsAStepByItsDepthTimesTheTangentOfTheAngle) {
    std::vector<Rgba8> colors(200, {0, 0, 0, 255});
    colors[49] = colors[50] = colors[149] = colors[150] = {255, 0, 0, 255};
    write_image("color.png", {200, 1}, colors);
    write_color("flat.png", {128, 128, 255, 255});
    const auto line_near = [&](const std::string& maps, double degrees, double u) {
        // From far off through a narrow view, so that every line of sight has the same angle.
        const std::string camera =
            fmt::format("{},0,{},{},0", 200 * sin_cos(degrees).sin, 200 * sin_cos(degrees).cos, degrees);
        const double fov = glm::degrees(2 * std::atan(2.0 / 200));  // A pixel is a centimetre.
        const Picture picture = draw(plain_environment + square + "Unlit\nParallax 0.1\n" + maps, camera,
                                     {"--size", "400x400", "--fov", fmt::format("{}", fov)});
        dvec2 sum(0);
        for (int x = 0; x < 400; ++x) {
            const double at = 0.5 + (x + 0.5 - 200) * 0.01 / sin_cos(degrees).cos / 2;
            if (std::abs(at - u) < 0.22) sum += dvec2(at, 1) * static_cast<double>(picture.at(x, 200).r);
        }
        return sum.x / sum.y;
    };
    for (const int depth : {255, 102}) {
        std::vector<Rgba8> deep(200, {0, 0, 0, 255});
        std::fill_n(deep.begin(), 100, Rgba8(depth, depth, depth, 255));
        write_image("deep.png", {200, 1}, deep);
        const std::string maps = "Texture0 color.png\nTexture1 flat.png\nTexture2 deep.png";
        for (const double degrees : {0, 30, 55}) {
            EXPECT_NEAR(line_near(maps, degrees, 0.25), 0.25 + 0.1 * depth / 255 * std::tan(glm::radians(degrees)),
                        0.006)
                << depth << " at " << degrees;
            EXPECT_NEAR(line_near(maps, degrees, 0.75), 0.75, 0.006) << depth << " at " << degrees;
        }
    }
    // As a height map, the same image makes the other half the pit.
    EXPECT_NEAR(line_near("ColorMap color.png\nHeightMap deep.png", 45, 0.75), 0.85, 0.006);
}

TEST_F(Materials, OcclusionDimsOnlyAmbientLightAndEmissionAdds) {
    write_color("half.png", {128, 128, 128, 255});
    write_color("green.png", {0, 255, 0, 255});
    const std::string scene = plain_environment + "Ambient 1 0 0\n" + sun_ahead + "Color 0 0 1\n" + square;
    EXPECT_THAT(middle(draw(scene + "OcclusionMap half.png\nEmissionMap green.png\nEmission 1 0.5 1")),
                Near(encoded(0.502), 127.5, 255, 1.5));
}

TEST_F(Materials, ASmoothMetalMirrorsTheSkyInItsOwnColour) {
    std::string scene = no_effects + "Ambient 0 0 0\nSun\nIntensity 0\nSkybox\n";
    for (int face = 0; face < 6; ++face)
        scene += write_color(fmt::format("{}.png", face), face == 4 ? Rgba8(200, 200, 0, 255) : Rgba8(0, 0, 200, 255))
                     .string() +
                 '\n';
    EXPECT_THAT(middle(draw(scene + square + "Metalness 1\nRoughness 0\nColor 1 0 1")), Near(200, 0, 0, 3));
    write_color("packed.png", {255, 0, 255, 255});
    EXPECT_THAT(middle(draw(scene + square + "MetalnessMap packed.png\nRoughnessMap packed.png")),
                Near(200, 200, 0, 3));
    EXPECT_THAT(middle(draw(scene + square + "Roughness 0\nColor 0 0 0")),
                Near(encoded(0.04 * 0.578), encoded(0.04 * 0.578), 0, 3));
}

// A ball in sunlight is seen from all round. Whatever its roughness, a metal gives back no more than falls on it.
TEST_F(Materials, AHighlightConservesEnergy) {
    write("plate.obj", square_obj);
    for (const double roughness : {0.45, 0.7, 1.0}) {
        // The eye is close to a huge plate, so that one picture looks at it from every angle out to 80°.
        const Picture picture = draw(dark + sun_ahead + "Intensity 0.05\n" + square +
                                         fmt::format("Scale 99 99 1\nMetalness 1\nRoughness {}", roughness),
                                     "0,0,1,0,0", {"--size", "301x301", "--fov", "160"});
        const double pixel = 2 * std::tan(glm::radians(80.0)) / 301;
        double returned = 0;
        for (int i = 0; i < 301 * 301; ++i) {
            const double squared = 1 + length_squared((dvec2(i % 301, i / 301) - 150.0) * pixel);
            returned += to_linear(static_cast<float>(picture.pixels[i].r) / 255) / 0.05 * pixel * pixel /
                        (squared * squared) / 3.14159;
        }
        EXPECT_LT(returned, 1.08) << roughness;
        EXPECT_GT(returned, 0.85) << roughness;
    }
}

TEST_F(Materials, PanesInOneMeshAreSortedTriangleByTriangle) {
    write("a.mtl", "newmtl glass\nd 0.5");
    write("a.obj",
          "mtllib a.mtl\nusemtl glass\nv -1 -1 1 1 0 0\nv 1 -1 1 1 0 0\nv 0 1 1 1 0 0\nv -1 -1 -1 0 1 0\nv 1 -1 -1 0 1 "
          "0\nv 0 1 -1 0 1 0\nf 1 2 3\nf 4 5 6");
    const std::string scene = plain_environment + "Model a.obj\nUnlit";
    EXPECT_THAT(middle(draw(scene)), Near(encoded(0.5), encoded(0.25), 0, 2));
    EXPECT_THAT(middle(draw(scene, "0,0,-3,180,0")), Near(encoded(0.25), encoded(0.5), 0, 2));
}

}  // namespace
}  // namespace firsthand::test
