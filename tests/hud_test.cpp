#include <fmt/core.h>

#include "app/marker.h"
#include "app/screen.h"
#include "platform/window.h"
#include "render/overlay_pass.h"
#include "render/target.h"
#include "support/sandbox.h"

namespace firsthand::test {
namespace {

// A game with nothing to see but black and its pages.
class Hud : public Sandbox {
protected:
    Hud() {
        write("game/game.toml", "name = 'Trial'\nstart = 'level.scene'");
        write("game/level.scene", plain_environment + "Player 0 0 0\nBox\nPosition 0 -0.5 0");
    }

    // At 960x720, a CSS pixel is a pixel.
    Picture draw(std::string_view html, const std::string& size = "960x720") {
        write("game/ui/hud.html", fmt::format("<style>div {{ position: absolute }}</style>{}", html));
        return shoot("game", "", {"--size", size});
    }

    static int lit_pixels(const Picture& picture) {
        return static_cast<int>(std::ranges::count_if(picture.pixels, [](Rgba8 p) { return p.r + p.g + p.b > 60; }));
    }
};

TEST_F(Hud, BoxesBordersAndGradientsLandOnTheirPixels) {
    const Picture picture = draw(R"(
        <div style='left: 10px; top: 10px; width: 20px; height: 20px; background: #f00; border: 2px solid lime'></div>
        <div style='left: 100px; top: 0; padding: 50px; border-radius: 50%; background: hsl(240 100% 50%)'></div>
        <div style='left: 300px; top: 0; padding: 9px 100px; background: linear-gradient(to right, #000, #fff)'></div>
        <div style='inset: 300px 0 0; background: #ffffff80'></div>)");
    EXPECT_THAT(picture.at(9, 20), Near(0, 0, 0, 0));
    EXPECT_THAT(picture.at(10, 20), Near(0, 255, 0, 0));
    EXPECT_THAT(picture.at(11, 33), Near(0, 255, 0, 0));
    EXPECT_THAT(picture.at(12, 12), Near(255, 0, 0, 0));
    EXPECT_THAT(picture.at(34, 20), Near(0, 0, 0, 0));
    EXPECT_THAT(picture.at(150, 2), Near(0, 0, 255, 0));
    EXPECT_THAT(picture.at(110, 10), Near(0, 0, 0, 0));
    EXPECT_THAT(picture.at(350, 4), Near(64, 64, 64, 2));
    EXPECT_THAT(picture.at(959, 719), Near(128, 128, 128, 1));
    EXPECT_THAT(picture.at(600, 299), Near(0, 0, 0, 0));
}

TEST_F(Hud, OpacityRotationScaleAndClippingPassToChildren) {
    const Picture picture = draw(R"(<style>p { margin: 0; height: 20px; background: #fff }</style>
        <div style='top: 0; width: 50px; opacity: 0.5'><p style='opacity: 0.5'></p></div>
        <div style='left: 200px; top: 200px; width: 100px; transform: rotate(90deg); transform-origin: 0 0'><p></div>
        <div style='left: 500px; top: 200px; width: 20px; transform: scale(3)'><p></p></div>
        <div style='left: 700px; top: 0; width: 10px; overflow: hidden'><p style='width: 99px'></p></div>
        <div style='top: 600px; width: 9px; z-index: 2'><p></p></div>
        <div style='top: 600px; width: 9px'><p style='background: red'></p></div>)");
    EXPECT_THAT(picture.at(5, 5), Near(64, 64, 64, 1));
    EXPECT_EQ(picture.at(190, 290).r, 255);
    EXPECT_EQ(picture.at(290, 210).r, 0);
    EXPECT_EQ(picture.at(481, 181).r, 255);
    EXPECT_EQ(picture.at(478, 181).r, 0);
    EXPECT_EQ(picture.at(709, 5).r, 255);
    EXPECT_EQ(picture.at(710, 5).r, 0);
    EXPECT_EQ(picture.at(5, 605).g, 255);
}

TEST_F(Hud, ImagesAreFoundBesideTheirPageAndKeepTheirTexels) {
    write_image("game/ui/two.png", {2, 1}, {{255, 0, 0, 255}, {0, 0, 255, 128}});
    const Picture picture = draw(R"(<img src=two.png width=100 style='display: block; image-rendering: pixelated'>
        <div style='top: 200px; width: 40px; height: 9px; background: url(two.png)'></div>)");
    EXPECT_THAT(picture.at(49, 49), Near(255, 0, 0, 0));
    EXPECT_THAT(picture.at(50, 49), Near(0, 0, 128, 1));
    EXPECT_THAT(picture.at(50, 50), Near(0, 0, 0, 0));
    EXPECT_THAT(picture.at(38, 204), Near(255, 0, 0, 1));
}

TEST_F(Hud, TextIsDrawnInAnyScriptThatTheFontHasAndGrowsWithTheWindow) {
    const auto text = [&](const char* words, const std::string& size = "960x720") {
        return draw(fmt::format("<div style='top: 0; font-size: 60px; text-transform: uppercase'>{}</div>", words),
                    size);
    };
    const Picture latin = text("HOP");
    EXPECT_EQ(count_differences(latin, text("нор"), 40), 0);  // In capitals, the Cyrillic letters look the same.
    EXPECT_GT(count_differences(text("ж"), text("\xf4\x8f\xbf\xbd"), 40), 200);
    EXPECT_NEAR(lit_pixels(text("HOP", "1920x1440")), 4 * lit_pixels(latin), lit_pixels(latin) * 0.4);
}

TEST_F(Hud, AGameCanBringItsOwnFont) {
    const std::vector<Path> jura = font_files_for({"Jura"}, {});
    write("game/fonts/own.otf", *read_file(jura.at(0)));
    const Picture own = draw(
        "<style>@font-face { font-family: Own; src: url('fonts/own.otf') }</style>"
        "<div style='font: 60px Own'>Rag</div>");
    EXPECT_GT(lit_pixels(own), 300);
    EXPECT_EQ(count_differences(own, draw("<div style='font: 60px Jura'>Rag</div>")), 0);
    EXPECT_GT(count_differences(own, draw("<div style='font: 60px Inter'>Rag</div>")), 300);
}

TEST_F(Hud, AGameHasOneButNotALooseSceneAFreeCameraOrNoUi) {
    write("loose/level.scene", *read_file(path("game/level.scene")));
    const Arguments size{"--size", "640x480"};
    EXPECT_GT(middle(shoot("game", "", size)).r, 150);
    EXPECT_EQ(lit_pixels(shoot("loose/level.scene", "", size)), 0);
    EXPECT_EQ(lit_pixels(shoot("game", "0,9,0,0,0", size)), 0);
    EXPECT_EQ(lit_pixels(shoot("game", "", {"--no-ui"})), 0);
}

TEST_F(Hud, AGamesStylesheetRestylesTheKitAndAShotFollowsTheMenus) {
    write("game/ui/style.css", ":root { --panel: #00f } .veil { background: #f00 }");
    write("in.txt", "1 ui pause\n3 ui settings\n5 ui back\n7 ui resume");
    const auto after = [&](const char* ticks) { return shoot("game", "", {"--input", "in.txt", "--ticks", ticks}); };
    EXPECT_THAT(after("2").at(150, 5), Near(255, 0, 0, 0));
    EXPECT_THAT(after("4").at(120, 14), Near(0, 0, 255, 0));
    EXPECT_THAT(after("6").at(150, 5), Near(255, 0, 0, 0));
    EXPECT_THAT(after("8").at(150, 5), Near(0, 0, 0, 0));
}

TEST_F(Hud, ABrokenPageIsShownOnScreenAndFailsAShot) {
    write("game/ui/hud.html", "\n<div>");
    const Outcome outcome = run({"shot", "game", "-o", "a.png"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("hud.html:2: error: this <div> has no </div>"));
    EXPECT_THAT(read_picture(path("a.png")).at(25, 40), Near(0xef, 0x5f, 0x52, 0));
}

TEST_F(Hud, CheckingFindsPagesThatNothingHasOpenedAndBadBindings) {
    write("game/game.toml", "start = 'level.scene'\n[actions]\nwave = ['Pad Z']");
    write("game/notes/one.html", "<p style='display: grid'></p>");
    check_ui(open_game(path("game"), problems), problems);
    EXPECT_THAT(problems.warnings, ElementsAre(Says("game.toml:3: there is no button 'Pad Z'"),
                                               Says("one.html:1: 'display: grid' is ignored")));
}

TEST_F(Hud, WhileNothingChangesItIsNotLaidOutOrUploadedAndCoversLittle) {
    const auto game = open("game");
    Screen screen(game->simulation.game());
    const auto context = Window::open_hidden();
    ASSERT_TRUE(context);
    const ivec2 size(1280, 720);
    Target target;
    target.reset({size}).bind();
    OverlayPass overlay;
    const auto frame = [&] {
        game->simulation.tick({});
        return *overlay.draw(screen.update({game->simulation, {}, size}), size);
    };
    EXPECT_GT(frame().uploads, 0);
    LivePage& hud = screen.pages().stock("hud");
    const std::size_t layouts = hud.layouts();
    for (int i = 0; i < 10; ++i) EXPECT_EQ(frame().uploads, 0);
    EXPECT_EQ(hud.layouts(), layouts);
    EXPECT_EQ(frame().draw_calls, 1);

    float area = 0;
    for (std::size_t i = 0; i < hud.list()->vertices.size(); i += 6) {
        const vec2 diagonal = hud.list()->vertices[i + 2].position - hud.list()->vertices[i].position;
        area += diagonal.x * diagonal.y;
    }
    EXPECT_LT(area, 0.01 * size.x * size.y);
}

TEST(Marker, IsWhereItsPlaceIsSeenOrAtTheEdgeToTurnToward) {
    const Camera camera{{0, 0, 0}, orientation({90, 0}), 90};
    const ivec2 size(1000, 500);
    const MarkerPlace ahead = place_marker({-10, 2, -4}, camera, size);
    EXPECT_LT(glm::distance(ahead.offset, vec2(100, -50)), 1e-3);
    EXPECT_FALSE(ahead.off_screen);
    EXPECT_NEAR(ahead.distance, std::sqrt(120), 1e-9);

    const MarkerPlace behind_left = place_marker({1, 0, 30}, camera, size);
    EXPECT_TRUE(behind_left.off_screen);
    EXPECT_NEAR(behind_left.offset.x, -450, 1e-3);
    EXPECT_NEAR(behind_left.degrees, -90, 5);
    EXPECT_NEAR(place_marker({5, 0, 0}, camera, size).offset.y, 200, 1e-3);
    EXPECT_TRUE(std::isfinite(place_marker({0, 0, 0}, camera, size).offset.x));
}

}  // namespace
}  // namespace firsthand::test
