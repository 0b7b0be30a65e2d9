#include <fmt/core.h>

#include "gameplay/animation.h"
#include "gameplay/world.h"
#include "live_picture.h"
#include "support/gltf_builder.h"
#include "support/shapes.h"
#include "support/slow_skinning.h"

namespace firsthand::test {
namespace {

constexpr Rgba8 magenta{255, 0, 255, 255};

// Each test runs in the modern look, the PlayStation's, and that with its ordering table.
class EachLook : public LivePicture, public testing::WithParamInterface<const char*> {
protected:
    EachLook() { write("skin.glb", skinned_square().bytes()); }

    void show(const std::string& scene, std::string_view input = "") {
        Options options;
        options.look = GetParam() == std::string_view("modern") ? Look::modern : Look::ps1;
        const char* table = GetParam() == std::string_view("table") ? "on" : "off";
        begin(fmt::format("{}\nPS1\nLines 0\nColorBits 8\nSnap off\nOrderingTable {}\n", scene, table), options, input);
    }

    Picture between_ticks(float share) {
        Moment now = moment();
        now.between = share;
        now.seconds = simulation->seconds() - (1.0 - share) / 60;
        return frame(now);
    }

    const std::string empty = dark + "Player 0 0 50\nBox\nPosition 0 -0.5 50\n";
};

using Skinning = EachLook;
using HeldThings = EachLook;
using BladeTrails = EachLook;

constexpr auto name_of_look = [](const auto& each) { return std::string(each.param); };
INSTANTIATE_TEST_SUITE_P(Looks, Skinning, testing::Values("modern", "ps1", "table"), name_of_look);
INSTANTIATE_TEST_SUITE_P(Looks, HeldThings, testing::Values("modern", "ps1", "table"), name_of_look);
INSTANTIATE_TEST_SUITE_P(Looks, BladeTrails, testing::Values("modern", "ps1", "table"), name_of_look);

TEST_P(Skinning, AFrameBetweenTicksIsPosedBetweenThem) {
    show(empty + "Model skin.glb\nName a\nClip slide\nClipSpeed 20\nBox\nParent a\nBone tip\nPosition 0 1 0\nUnlit");
    step(2);
    // The square leans by half of the tip's way, and the box, which is 1/4 of it and nearer, goes all the way.
    const double start = blot_in(between_ticks(0)).center.x;
    const double end = blot_in(between_ticks(1)).center.x;
    EXPECT_NEAR(end - start, 8.7, 0.7);
    EXPECT_NEAR(blot_in(between_ticks(0.25f)).center.x, start + (end - start) / 4, 0.3);
}

TEST_P(Skinning, AMovedNodeIsLitAndCastsAShadowAsAMovedEntityDoes) {
    Glb glb;
    glb.material() = {{"doubleSided", true}};
    glb.add_clip("tip", 0, "rotation", {0, 1}, {0, 0, 0, 1, -0.7071068f, 0, 0, 0.7071068f});
    write("a.glb", glb.bytes());
    const std::string set = dark + "Sun\nDirection 0.5 -1 -0.6\nBox\nSize 20 20 1\nPosition 0 0 -3\nModel a.glb\n";
    show(set + "Rotation -45 0 0");
    const Picture wanted = frame();
    show(set + "Clip tip");
    EXPECT_GT(count_differences(frame(), wanted, 8), 1000);
    step(30);
    EXPECT_LE(count_differences(frame(), wanted, 8), 50) << "only the shadow's edge, since the levels' bounds differ";
}

TEST_P(Skinning, ItIsSeenWhereAClipOrAFadeTakesItAndThroughAPortal) {
    Glb glb = skinned_square();
    glb.add_clip("left", 1, "translation", {0}, {-30, 0, 0});
    glb.add_clip("far", 1, "translation", {0}, {-90, 0, 0});
    write("a.glb", glb.bytes());
    show(empty + "Model a.glb\nName a\nPosition 30 0 0\nClip left");
    EXPECT_NEAR(blot_in(frame()).weight, 1600, 50);
    show(empty + "Model a.glb\nName a\nPosition 45 0 0\nClip slide\nClipSpeed 0");
    ASSERT_TRUE(play_clip(simulation->world(), named("a"), "far", {.fade = 1}));
    step(30);
    EXPECT_NEAR(blot_in(frame()).weight, 1600, 50);
    show(empty +
         "Model a.glb\nPosition 130 0 0\nClip left\nPortal\nName in\nLink out\nSize 3 3\nPosition 0 0 1\n"
         "Portal\nName out\nSize 3 3\nPosition 100 0 1\nRotation 0 180 0");
    EXPECT_EQ(frame().at(97, 63), Rgba8(255));
}

TEST_P(Skinning, AGamesShaderPaintsIt) {
    write("red.glsl", "void surface(inout Surface s) { s.color = vec3(1.0, 0.0, 0.0); }");
    show(empty + "Model skin.glb\nClip raised\nShader red.glsl");
    EXPECT_EQ(frame().at(80, 25), Rgba8(255, 0, 0, 255));
}

TEST_P(Skinning, AFirstClipOrTrailNeedsNoNewShader) {
    write("idle.lua", "return {}");
    show(no_effects + "Sun\n" + floor_block + "Model skin.glb\nName a\nScript idle.lua");
    ASSERT_TRUE(stage->warm_up_everything());
    const std::size_t loaded = stage->renderer().shader_count();
    ASSERT_TRUE(play_clip(simulation->world(), named("a"), "slide", {}));
    const EntityId trail = spawn<Trail>({0, 0, 0});
    entities().set_parent(trail, named("a"));
    entities().edit<Attachment>(trail).bone = "tip";
    step(4);
    frame();
    EXPECT_EQ(stage->renderer().shader_count(), loaded);
}

using Crowds = LivePicture;

TEST_F(Crowds, ShareADrawAndArePosedOnlyWhileSeen) {
    write("skin.glb", skinned_square().bytes());
    std::string scene = dark;
    for (int i = 0; i < 200; ++i)
        scene += fmt::format("Model skin.glb\nClip slide\nClipTime {}\nScale 0.1 0.1 0.1\nPosition {} {} 0\n",
                             i / 200.0, i % 20 * 0.2 - 2, std::floor(i / 20.0) * 0.3 - 1);
    const Level level = load(write("a.scene", scene));
    Planner planner(level);
    const FramePlan& facing = planner.plan({.camera = camera, .size = size});
    ASSERT_EQ(facing.views[0].list.opaque.size(), 1);
    EXPECT_EQ(facing.views[0].list.opaque[0].instance_count, 200);
    EXPECT_GE(facing.joints.size(), 600);
    camera.orientation = orientation({180, 0});
    EXPECT_EQ(planner.plan({.camera = camera, .size = size}).joints.size(), Skins::joints_a_row);
}

class Samples : public LivePicture {
protected:
    void SetUp() override { REQUIRE_CORPUS(); }

    // By its outline, from two sides.
    void expect_as_specified(const Path& name, std::size_t clip, int ticks) {
        const Path file = corpus() / name;
        const BoneClip played = load(file).content->models.back().rig.clips.at(clip);
        SCOPED_TRACE(fmt::format("{} {} after {}", name.string(), played.name, ticks));
        write("posed.obj", posed_obj(file, clip, std::fmod(ticks / 60.0, played.length)));
        const std::string set = plain_environment + "Background 1 0 1\nAmbient 0 0 0\nModel ";
        begin(set + "posed.obj\n");
        const WorldBounds bounds = measure_level(simulation->level()).bounds;
        const std::array wanted{outline(bounds, 20), outline(bounds, -50)};
        begin(fmt::format("{}{}\nClip {}", set, file.string(), played.name));
        step(ticks);
        EXPECT_GT(blot_in(wanted[0]).weight, 500);
        EXPECT_LE(count_differences(outline(bounds, 20), wanted[0]), 6);
        EXPECT_LE(count_differences(outline(bounds, -50), wanted[1]), 6);
    }

    Picture outline(const WorldBounds& bounds, double yaw) {
        const dquat turn = orientation({yaw, -15});
        camera = {bounds.center() + turn * dvec3(0, 0, glm::length(bounds.size())), turn, 60};
        Moment now = moment();
        now.culling.simplify = false;
        Picture picture = frame(now);
        for (Rgba8& pixel : picture.pixels) pixel = pixel == magenta ? Rgba8(0) : Rgba8(255);
        return picture;
    }
};

TEST_F(Samples, TheFoxTheFigureAndTheSoldierMoveAsASlowSkinningHasThem) {
    for (const std::size_t clip : {0, 1, 2}) expect_as_specified("gltf/Fox/glTF/Fox.gltf", clip, 101);
    expect_as_specified("gltf/RiggedFigure/glTF/RiggedFigure.gltf", 0, 40);
    for (const std::size_t clip : {2, 3, 9, 19})
        expect_as_specified("levels/kenney-mini-arena/character-soldier.glb", clip, 13);
}

TEST_F(Samples, EachKindOfKeyAndChannelsOfUnequalLengthPlayAsSpecified) {
    for (std::size_t clip = 0; clip < 9; ++clip)
        expect_as_specified("gltf/InterpolationTest/glTF-Binary/InterpolationTest.glb", clip, 37);
    for (const int ticks : {110, 223 + 50})
        expect_as_specified("gltf/BoxAnimated/glTF-Binary/BoxAnimated.glb", 0, ticks);
}

const std::string sword = "Box\nName sword\nParent eye\nPosition 0.2 -0.2 -0.85\nSize 0.08 0.08 1.1\nColor 0 1 0\n";

TEST_P(HeldThings, KeepTheirOwnAngleAndNoWallCutsThem) {
    show(empty + sword + "Unlit");
    const Picture open = frame();
    EXPECT_GT(blot_in(open).weight, 500);
    camera.fov = 25;
    EXPECT_EQ(count_differences(frame(), open), 0);
    simulation->world().show.hand_fov = 100;
    EXPECT_LT(blot_in(frame()).center.x, blot_in(open).center.x - 10);
    show(empty + sword + "Unlit\nBox\nSize 9 9 4\nPosition 0 0 1.65\nColor 0 0 0\nUnlit");
    EXPECT_EQ(count_differences(frame(), open), 0);
}

TEST_P(HeldThings, CanPlayClips) {
    show(empty + "Model skin.glb\nParent eye\nPosition 0 0 -4\nClip slide");
    step(30);
    EXPECT_NEAR(blot_in(frame()).center.x, 80 + 0.5 / 4 * 80 / std::tan(glm::radians(35.0)), 0.7);
}

using HeldLight = LivePicture;

TEST_F(HeldLight, IsThatOfThePlayersSideOfAWall) {
    const std::string set =
        dark + "Player 0 0 50\nSun\nDirection 0 -1 -0.3\nBox\nSize 9 1 9\nPosition 0 -3 4\nColor 0 0 0\nUnlit\n" +
        sword;
    const auto light_with = [&](const std::string& block) {
        begin(set + block + "Color 0 0 0\nUnlit");
        return blot_in(frame()).weight;
    };
    const double open = light_with(box_block({0, -9, 0}, dvec3(1)));
    EXPECT_GT(open, 200);
    EXPECT_NEAR(light_with(box_block({0, 0, 1.65}, {9, 4, 4})), open, open / 20);
    EXPECT_LT(light_with(box_block({0, 2, 4}, {9, 0.2, 9})), open / 20);
}

const std::string blade = "Trail\nName trail\nFrom 0 1 0\nTo 0 3 0\nTexture white.png\nLife 0.5\n";

TEST_P(BladeTrails, AreArcsThatFadeAndAreLaidOnlyWhileEmitting) {
    write_color("white.png", Rgba8(255));
    show(empty + blade);
    EXPECT_EQ(simulation->console("level.find('trail'):turn_to(vec(0, 0, 240), 40 * 60)"), "");
    step(4);
    edit<Trail>("trail").emitting = false;
    step(2);
    const auto at = [](const Picture& picture, double degrees, double metres) {
        const auto [sin, cos] = sin_cos(degrees);
        return picture.at(static_cast<int>(80 - sin * metres * 20), static_cast<int>(80 - cos * metres * 20)).r;
    };
    const Picture picture = frame();
    EXPECT_GT(at(picture, 60, 2.92), 50) << "a chord would reach only 2.82";
    EXPECT_EQ(at(picture, 60, 3.1), 0);
    EXPECT_GT(at(picture, 150, 2), at(picture, 10, 2) + 10);
    EXPECT_EQ(at(picture, 175, 2), 0);
    step(30);
    EXPECT_EQ(blot_in(frame()).weight, 0);
}

TEST_P(BladeTrails, KeepUpBetweenTicksAndLeaveNothingAlongAJump) {
    write_color("white.png", Rgba8(255));
    show(empty + blade);
    edit<Transform>("trail").position.x = -2;
    step();
    EXPECT_EQ(blot_in(frame()).weight, 0);
    EXPECT_EQ(simulation->console("level.find('trail'):move_to(vec(0, 0, 0), 120)"), "");
    step();
    EXPECT_NEAR(blot_in(between_ticks(0.5f)).center.x, 50, 0.7);
    EXPECT_NEAR(blot_in(between_ticks(1)).center.x, 60, 0.7);
}

TEST_P(BladeTrails, UnderTheEyeAreNotLaidByWalking) {
    write_color("white.png", Rgba8(255));
    show(dark + floor_block + "Visible off\nPlayer 0 0 0\n" + blade + "Parent eye\nPosition 0 -2 -4", "0 move 1 0");
    step(20);
    EXPECT_GT(simulation->player().mover.position.x, 0.5);
    EXPECT_EQ(blot_in(frame()).weight, 0);
    EXPECT_EQ(simulation->console("level.find('trail'):move_to(vec(1, -2, -4), 60)"), "");
    step();
    EXPECT_NEAR(blot_in(frame()).center.x, 80 + 0.5 / 4 * 80 / std::tan(glm::radians(35.0)), 1);
}

}  // namespace
}  // namespace firsthand::test
