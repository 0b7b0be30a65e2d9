#include <fmt/core.h>

#include "app/stage.h"
#include "platform/window.h"
#include "support/shapes.h"
#include "support/studio.h"

#include <algorithm>

namespace firsthand::test {
namespace {

using Effects = Studio;
using Days = Studio;

TEST_F(Effects, BloomSpreadsEvenlyAroundWhatIsBrighterThanWhite) {
    // The box is 20 pixels square, in the middle.
    const std::string scene = dark + "Box\nSize 0.25 0.25 0.001\nColor 0 0 0\nEmission 12 12 12\nEnvironment\n";
    const Arguments size{"--size", "320x320", "--fov", "90"};
    const Picture picture = draw(scene + "Bloom on", "0,0,2,0,0", size);
    for (const int away : {12, 20, 30, 45}) {
        const int glow = picture.at(160 + away, 160).r;
        EXPECT_GT(glow, picture.at(160 + away + 8, 160).r) << away;
        for (const ivec2 other : {ivec2(159 - away, 160), ivec2(160, 160 + away), ivec2(160, 159 - away)})
            EXPECT_NEAR(picture.at(other.x, other.y).r, glow, 2) << away;
    }
    // Each of four sizes adds 12% of the excess, which is 11²/12 a pixel.
    double spread = 0;
    const Picture faint = draw(scene + "Bloom on\nBackground 0 0 0", "0,0,8,0,0", {"--size", "640x640", "--fov", "90"});
    for (const Rgba8& pixel : faint.pixels) spread += to_linear(static_cast<float>(pixel.r) / 255);
    EXPECT_NEAR(spread - 100, 100 * 0.48 * 121 / 12, 100);
    EXPECT_EQ(draw(scene, "0,0,2,0,0", size).at(172, 160).r, 0);
}

TEST_F(Effects, ADimSceneGetsNoBloom) {
    const std::string scene = plain_environment + "Tonemap on\nBox\nUnlit\nEnvironment\n";
    EXPECT_EQ(count_differences(draw(scene + "Bloom on"), draw(scene)), 0);
}

TEST_F(Effects, ToneMappingKeepsTheMiddleTonesAndTellsBrightOnesApart) {
    const auto shown = [&](const std::string& emission) {
        return middle(draw(dark + "Tonemap on\nBox\nUnlit\nColor 0 0 0\nEmission " + emission));
    };
    EXPECT_THAT(shown("0.2 0.4 0.6"), Near(51, 102, 153, 1));
    EXPECT_GT(shown("2 2 2").r, shown("1 1 1").r + 10);
    EXPECT_GT(shown("8 8 8").r, shown("2 2 2").r + 3);
    const Rgba8 orange = shown("3 1.5 0");
    EXPECT_TRUE(orange.r > orange.g + 40 && orange.g > orange.b + 10) << orange;
}

TEST_F(Effects, AntialiasingSoftensASlantedEdge) {
    const auto greys = [&](const std::string& lines, const char* quality) {
        const Picture picture = draw(plain_environment + lines + "Box\nUnlit\nSize 2 2 0.01\nRotation 0 0 9",
                                     "0,0,3,0,0", {"--quality", quality});
        EXPECT_EQ(middle(picture).r, 255);
        return std::ranges::count_if(picture.pixels, [](Rgba8 pixel) { return pixel.r > 20 && pixel.r < 235; });
    };
    EXPECT_EQ(greys("", "high"), 0);
    EXPECT_GT(greys("Antialias on\n", "medium"), 100);
    EXPECT_EQ(greys("Antialias on\n", "low"), 0);
}

TEST_F(Effects, FogIsLinearInDistanceBetweenItsEnds) {
    const std::string scene =
        plain_environment + "Fog 1 0 0 10 30\nBox\nUnlit\nColor 0 1 0\nSize 9 9 2\nPosition 0 0 -1";
    for (const auto& [distance, share] : {std::pair(9, 0.0), {15, 0.25}, {25, 0.75}, {40, 1.0}}) {
        EXPECT_THAT(middle(draw(scene, fmt::format("0,0,{},0,0", distance))),
                    Near(encoded(share), encoded(1 - share), 0, 1.5))
            << distance;
    }
    EXPECT_THAT(middle(draw(no_effects + "Fog 1 0 0 1 20\nBox\nPosition 0 -9 0", "0,0,0,0,60")), Near(255, 0, 0, 0))
        << "thick fog hides the sky";
}

TEST_F(Effects, TheRenderScaleKeepsThePicturesSizeAndContent) {
    const std::string scene = rubble_scene(1) + "Environment\nAmbient 0.4 0.4 0.4";
    const Picture whole = draw(scene, "0,6,0,0,-40");
    for (const char* scale : {"0.5", "2"}) {
        const Picture scaled = draw(scene, "0,6,0,0,-40", {"--render-scale", scale});
        EXPECT_GT(count_differences(scaled, whole, 4), 0);
        EXPECT_LT(count_differences(scaled, whole, 60), 160 * 120 / 50);
    }
}

TEST_F(Effects, NothingThatPlayCanShowNeedsAnotherShader) {
    write_image("fence.png", {2, 1}, {Rgba8(255), Rgba8(0)});
    const std::string scene =
        "Player 0 0 0\nBox\nSize 9 1 9\nPosition 0 -0.5 0\nLight\nPosition 0 2 0\nShadows on\n"
        "Box\nPosition 0 1 3\nTexture0 fence.png\nBox\nPosition 0 1 -3\nOpacity 0.5\nBox\nPosition 3 1 0\nMetalness "
        "1\nRoughness 0\n";
    const auto context = Window::open_hidden();
    Stage stage(start(scene), {}, Renderer::Output::picture);
    ASSERT_TRUE(stage.warm_up_everything());
    const std::size_t loaded = stage.renderer().shader_count();
    for (int frame = 0; frame < 24; ++frame) {
        Moment moment = stage.moment({64, 64});
        moment.camera.orientation = orientation({50.0 * frame, 0});
        moment.hurt = 1;
        ASSERT_TRUE(stage.draw(moment));
        if (frame % 3 == 0) stage.toggle_look();
        if (frame > 6) stage.skip_hours(1.5);
    }
    EXPECT_EQ(stage.renderer().shader_count(), loaded);
}

Lighting lighting_at(const Level& level, double hour) {
    return Daylight(level.entities, *level.content, false).at(hour);
}

TEST_F(Days, TheSunRisesAtSixAlongXAndSetsAtNineteen) {
    const Level level = load(write("a.scene", "Box"));
    EXPECT_THAT(lighting_at(level, 6).sky.to_sun, Near(1, 0, 0, 1e-6));
    EXPECT_THAT(lighting_at(level, 19).sky.to_sun, Near(-1, 0, 0, 1e-6));
    EXPECT_GT(lighting_at(level, 12.5).to_sun.y, 0.9);
    EXPECT_LT(lighting_at(level, 5.9).sky.to_sun.y, 0);
    EXPECT_GT(lighting_at(level, 0.5).to_sun.y, 0.9) << "the moon lights the night";
    EXPECT_THAT(lighting_at(load(write("a.scene", "Box\nEnvironment\nSunrise 8:30")), 8.5).sky.to_sun,
                Near(1, 0, 0, 1e-6));
    for (int minute = 0; minute < 24 * 60; ++minute) {
        const Lighting now = lighting_at(level, minute / 60.0);
        const Lighting next = lighting_at(level, (minute + 1) / 60.0);
        ASSERT_LT(glm::distance(now.sun, next.sun) + glm::distance(now.sky.horizon, next.sky.horizon), 0.2)
            << "it jumps at minute " << minute;
    }
}

TEST_F(Days, SkyFogAndLightFollowTheTime) {
    const auto at = [&](const char* time, const char* camera) {
        return middle(draw(no_effects + "Fog 0.8 0.8 0.8 50 100\nTime " + time +
                               "\nBox\nSize 9 1 9\nBox\nSize 99 99 1\nPosition 0 0 -200",
                           camera));
    };
    for (const char* camera : {"0,3,0,0,-90", "0,3,0,0,0", "0,3,0,180,50"}) {  // The ground, the fog and the sky.
        EXPECT_GT(at("12:00", camera).b, 180) << camera;
        EXPECT_LT(at("00:30", camera).r, 90) << camera;
        EXPECT_GT(at("00:30", camera).b, at("00:30", camera).r) << camera;
    }
    const Rgba8 dusk = at("18:50", "0,3,0,0,0");
    EXPECT_GT(dusk.r, dusk.b + 15);
}

TEST_F(Days, TheNightHasStarsAndAMoon) {
    const Picture sky = draw(no_effects + "Time 00:30\nBox\nPosition 0 -9 0", "0,0,0,180,65", {"--size", "400x400"});
    EXPECT_GT(middle(draw(no_effects + "Time 00:30\nBox\nPosition 0 -9 0", "0,0,0,180,65")).b, 180);
    int stars = 0;
    for (int i = 3; i < 400 * 150; ++i) stars += sky.pixels[i].r > sky.pixels[i - 3].r + 50 ? 1 : 0;
    EXPECT_GT(stars, 30);
}

TEST_F(Days, TimePassesByTheDayLength) {
    const std::string scene =
        no_effects + "Ambient 0.5 0.5 0.5\nBackground 0 0 0\nBox\nSize 9 1 9\nPlayer 3 0.5 3\nEnvironment\n";
    const Picture later = draw(scene + "Time 12:00\nDayLength 4", "0,3,0,0,-90", {"--ticks", "60"});
    EXPECT_EQ(count_differences(later, draw(scene + "Time 18:00", "0,3,0,0,-90")), 0);
    EXPECT_GT(count_differences(later, draw(scene + "Time 12:00", "0,3,0,0,-90", {"--ticks", "60"}), 20), 9000);
}

// The manual's pictures are the golden images. After a change that is meant, run scripts/pictures and look at them.
TEST_F(Effects, TheCourtyardStillLooksAsTheManualShowsIt) {
    const Path kit = std::filesystem::canonical(program_folder() / "kit");
    std::filesystem::copy(kit / "courtyard", path("dusk"), std::filesystem::copy_options::recursive);
    write("dusk/courtyard.scene", *read_file(path("dusk/courtyard.scene")) + "\nEnvironment\nTime 19:12\n");
    for (const auto& [name, game, camera] :
         {std::tuple(std::string("courtyard"), kit / "courtyard", ""), {"dusk", path("dusk"), "7,1.65,8.5,52,6"}}) {
        for (const std::string look : {"modern", "ps1"}) {
            const Picture golden =
                read_picture(kit.parent_path() / "docs/images" / (name + (look == "ps1" ? "-ps1.png" : ".png")));
            const Picture picture = shoot(game, camera, {"--size", "854x480", "--quality", "high", "--look", look});
            EXPECT_LT(count_differences(picture, golden, 24), 854 * 480 / 50) << name << ' ' << look;
        }
    }
}

}  // namespace
}  // namespace firsthand::test
