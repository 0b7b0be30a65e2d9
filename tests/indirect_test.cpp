#include <fmt/core.h>

#include "support/shapes.h"
#include "support/studio.h"
#include "view/planner.h"

namespace firsthand::test {
namespace {

int brightest(const Picture& picture) {
    int most = 0;
    for (const Rgba8& pixel : picture.pixels) most = std::max<int>(most, largest(glm::ivec3(pixel)));
    return most;
}

class Indirect : public Studio {
protected:
    // 6 m square and 3 m high inside, with walls 0.2 m thick, standing on open ground. The wall at +X has a window
    // unless it is shut.
    static std::string room(bool shut, const std::string& placing = "") {
        std::string scene = "Box\nName room\nSize 16 0.2 16\nPosition 0 -0.1 0\n" + placing;
        const auto add = [&](const dvec3& position, const dvec3& size) {
            scene += box_block(position + dvec3(0, 0.1, 0), size) + "Parent room\n";
        };
        add({0, 3.1, 0}, {6.4, 0.2, 6.4});
        add({-3.1, 1.5, 0}, {0.2, 3, 6.4});
        add({3.1, 0.5, 0}, {0.2, 1, 6.4});
        add({3.1, 2.6, 0}, {0.2, 0.8, 6.4});
        for (const double side : {-1, 1}) {
            add({0, 1.5, side * 3.1}, {6.4, 3, 0.2});
            add({3.1, 1.5, side * 2.1}, {0.2, 3, 2.2});
        }
        if (shut) add({3.1, 1.5, 0}, {0.2, 3, 3});
        return scene;
    }

    int brightest_inside(const std::string& scene, const std::string& at = "0,1.5,0") {
        int most = 0;
        for (const char* aim : {"0,0", "90,0", "180,0", "-90,0", "0,90", "0,-90"}) {
            most = std::max(most, brightest(draw(scene, at + ',' + aim, {"--size", "128x128", "--fov", "100"})));
        }
        return most;
    }
};

TEST_F(Indirect, OpenGroundIsLitByTheWholeSky) {
    const std::string scene =
        no_effects + "Background 0.6 0.6 0.6\nSun\nIntensity 0\nBox\nSize 20 1 20\nPosition 0 -0.5 0";
    EXPECT_THAT(middle(draw(scene, "0,2,0,0,-90")), Near(153, 153, 153, 12));
}

TEST_F(Indirect, ASealedRoomIsDarkHoweverItsThinWallsLie) {
    for (const char* placing : {"", "Position 0.37 0.21 0.55\n", "Rotation 0 27 0\n", "Rotation 0 31 0\n",
                                "Rotation 0 45 0\n", "Rotation 0 58 0\n"})
        EXPECT_LE(brightest_inside(room(true, placing)), 3) << placing;
    EXPECT_LE(brightest(draw(room(true), "2,1.65,2,45,0", {"--quality", "high"})), 3);
}

TEST_F(Indirect, ASealedRoomIsDarkInAHugeLevelAndWithWallsOfNoThickness) {
    EXPECT_LE(brightest_inside(room(true) + "Box\nSize 900 1 900\nPosition 0 -0.7 0"), 3);
    EXPECT_LE(brightest_inside("Box\nSize 6 3 6\nPosition 0 1.5 0"), 3);
}

TEST_F(Indirect, ALampNextDoorDoesNotShineThroughTheWall) {
    const std::string scene = room(true) + "Light\nPosition 4.5 1.5 0\nIntensity 20\nShadows on\n";
    EXPECT_LE(brightest_inside(scene), 3);
    EXPECT_GT(middle(draw(scene, "7,1.5,1,80,0")).r, 200);
}

TEST_F(Indirect, AWindowGivesAGradient) {
    const Picture picture =
        draw(no_effects + "Sun\nIntensity 0\n" + room(false), "0,2.9,0,0,-90", {"--size", "120x120", "--fov", "90"});
    EXPECT_GT(picture.at(95, 60).g, picture.at(60, 60).g + 5);
    EXPECT_GT(picture.at(60, 60).g, picture.at(10, 60).g + 5);
    EXPECT_GT(picture.at(10, 60).g, 5);
}

TEST_F(Indirect, AFaceOfManyAbuttingBoxesIsEvenlyLit) {
    std::string scene = no_effects + "Background 0.6 0.6 0.6\nSun\nIntensity 0\nBox\nSize 60 1 60\nPosition 0 -0.5 0\n";
    for (int i = 0; i < 30; ++i) scene += box_block({0.3 * i - 4.5, 1.5, -1}, {0.3, 3, 2});
    EXPECT_THAT(draw(scene, "0,1.5,1.5,0,0").pixels, testing::Each(Near(150, 150, 150, 22)));
}

TEST_F(Indirect, NoSeamShowsOnTheWallsOfATurnedRoom) {
    const Picture picture = draw(no_effects + room(true, "Rotation 0 31 0\n") + "Light\nPosition 0 2 0", "0,1.5,0,31,0",
                                 {"--size", "240x80", "--fov", "36"});
    for (int x = 1; x < 240; ++x) ASSERT_NEAR(picture.at(x, 40).g, picture.at(x - 1, 40).g, 2) << x;
}

TEST_F(Indirect, ARedWallTintsTheFloor) {
    const std::string scene = no_effects +
                              "Background 0 0 0\nSun\nDirection -1 -0.1 0\nBox\nSize 16 1 16\nPosition 0 -0.5 0\n" +
                              box_block({-2, 2, 0}, {0.2, 4, 8});
    const auto redness_at = [&](double x, const char* color) {
        const Rgba8 pixel = middle(draw(scene + "Color " + color, fmt::format("{},1,0,0,-90", x)));
        return pixel.r - pixel.b;
    };
    EXPECT_GT(redness_at(-1.5, "1 0 0"), 40);
    EXPECT_LT(redness_at(5, "1 0 0"), redness_at(-1.5, "1 0 0") / 2);
    EXPECT_EQ(redness_at(-1.5, "1 1 1"), 0);
}

TEST_F(Indirect, LampsAndGlowingThingsBounceToo) {
    const auto ceiling = [&](const std::string& source) {
        return middle(draw(no_effects + room(true) + source, "0,1.5,0,0,90"));
    };
    EXPECT_THAT(ceiling("Light\nPosition 0 2.5 0\nCone 90\nIntensity 5\nColor 0 1 0"),
                testing::Truly([](Rgba8 p) { return p.g > 40 && p.r == 0; }));
    EXPECT_THAT(ceiling("Box\nEmission 0 0 2\nPosition 2 0.5 0"),
                testing::Truly([](Rgba8 p) { return p.b > 40 && p.r == 0; }));
}

// Light is looked up by place and not by surface, so whatever moves there gets it.
TEST_F(Indirect, ThereIsLightInMidAirAndPlayDoesNotWaitForIt) {
    const Level level = load(write("a.scene", room(false)));
    Planner planner(level);
    Moment moment{.camera = {{0, 1.5, 0}}};
    const auto light_at = [&](const dvec3& point) { return planner.plan(moment).indirect->at(point).mean.g; };
    EXPECT_EQ(light_at({-2, 1.5, 2}), light_at({6, 1.5, 0})) << "the first frame has even light";
    moment.settle = true;
    EXPECT_LT(light_at({-2, 1.5, 2}), light_at({2.5, 1.5, 0}));
    EXPECT_LT(light_at({2.5, 1.5, 0}), light_at({6, 1.5, 0}));

    const float by_day = light_at({2.5, 1.5, 0});
    moment.settle = false;
    moment.hour = 1;
    EXPECT_TRUE(eventually([&] { return light_at({2.5, 1.5, 0}) < by_day / 5; })) << "it follows the sun";
}

TEST_F(Indirect, IsCachedAndTheSameOnAnyThreadCount) {
    const std::string camera = "0,1.5,2,-40,-10";
    const Picture first = draw(room(false), camera, {"--threads", "1"});
    const Path entry = *std::filesystem::directory_iterator(path("cache/firsthand"));
    const auto written = std::filesystem::last_write_time(entry);
    EXPECT_EQ(count_differences(draw(room(false), camera), first), 0);
    EXPECT_EQ(std::filesystem::last_write_time(entry), written);

    ASSERT_TRUE(write_file(entry, read_file(entry)->substr(9)));
    EXPECT_EQ(count_differences(draw(room(false), camera, {"--threads", "4"}), first), 0);
    EXPECT_GT(
        count_differences(draw(room(false, "Color 0 1 0\n"), "0,1.5,2,-40,70"), draw(room(false), "0,1.5,2,-40,70"), 9),
        5000);
}

TEST_F(Indirect, ABareModelThatIsShutInIsLitByTheEye) {
    write("cave.obj",
          sheet_obj(24, [](double u, double v) { return orientation({-360 * u, 90 - 180 * v}) * dvec3(0, 0, 4); }));
    EXPECT_GT(middle(shoot("cave.obj", "0,0,0,0,0")).r, 100);
    EXPECT_LE(middle(draw("Model cave.obj", "0,0,0,0,0")).r, 3);
}

}  // namespace
}  // namespace firsthand::test
