#include <fmt/core.h>

#include <algorithm>

#include "live_picture.h"

namespace firsthand::test {
namespace {

constexpr Rgba8 red{255, 0, 0, 255};
constexpr Rgba8 green{0, 255, 0, 255};
constexpr Rgba8 blue{0, 0, 255, 255};
constexpr Rgba8 white{255};

std::string words(const dvec3& v) {
    return fmt::format("{} {} {}", v.x, v.y, v.z);
}

std::string box(const dvec3& at, const dvec3& extents, const std::string& more = "") {
    return fmt::format("Box\nPosition {}\nSize {}\n{}\n", words(at), words(extents), more);
}

std::string flat(const dvec3& at, const dvec3& extents, Rgba8 color, const std::string& more = "") {
    return box(at, extents, fmt::format("Unlit\nColor {}\n{}", words(dvec3(color) / 255.0), more));
}

// Two metres square. The entry faces +Z.
std::string pair(const dvec3& entry, const dvec3& exit, double exit_yaw, const std::string& both = "") {
    return fmt::format(
        "Portal\nName entry\nLink exit\nSize 2 2\nPosition {0}\n{3}\nPortal\nName exit\nSize 2 2\nPosition {1}\n"
        "Rotation 0 {2} 0\n{3}\n",
        words(entry), words(exit), exit_yaw, both);
}

int count_of(const Picture& picture, Rgba8 color) {
    return static_cast<int>(std::ranges::count(picture.pixels, color));
}

Picture part_of(const Picture& picture, ivec2 low, ivec2 high) {
    Picture part{high - low};
    for (int y = low.y; y < high.y; ++y) {
        for (int x = low.x; x < high.x; ++x) part.pixels.push_back(picture.at(x, y));
    }
    return part;
}

// Each test runs in the modern look, the PlayStation's, and that with its ordering table.
class PortalView : public LivePicture, public testing::WithParamInterface<const char*> {
protected:
    [[nodiscard]] static bool is(std::string_view look) { return look == GetParam(); }

    void show(const std::string& scene, Options options = {}, const std::string& input = "") {
        options.look = is("modern") ? Look::modern : Look::ps1;
        begin(fmt::format("{}PS1\nLines 0\nColorBits 8\nOrderingTable {}\n", scene, is("table") ? "on" : "off"),
              options, input);
    }

    Picture from(const dvec3& eye, double yaw = 0, double pitch = 0, float fov = 90) {
        camera = {eye, orientation({yaw, pitch}), fov};
        Moment now = moment();
        now.is_players_eye = false;
        return frame(now);
    }

    Picture own_view() {
        camera = stage->session().camera();
        return frame();
    }

    // The entry is at the origin, and leads on in the same direction from 100 m along X.
    const std::string shift = pair({0, 0, 0}, {100, 0, 0}, 180);
    const std::string backdrop = flat({100, 0, -9}, {60, 60, 1}, green);
};

INSTANTIATE_TEST_SUITE_P(Looks, PortalView, testing::Values("modern", "ps1", "table"),
                         [](const auto& test) { return std::string(test.param); });

TEST_P(PortalView, MatchesAPlainShotFromTheMappedCamera) {
    write("tint.glsl", "void surface(inout Surface s) { s.color = fract(s.position); }");
    const std::string far_place =
        box({300, 0.5, 40}, {30, 0.5, 30}) + box({304, 2, 39}, {0.3, 2.5, 0.3}, "Color 1 0.5 0.2") +
        box({305, 1.2, 41}, dvec3(1), "Shader tint.glsl") + box({303, 2, 40.8}, {0.05, 1, 1}, "Opacity 0.5") +
        "Light\nPosition 302 2.5 38.5\nIntensity 6\nShadows on\nSprite\nPosition 303 3 40\n"
        "Particles\nPosition 303 1 39.5\nRate 60\nDecal\nPosition 303.5 0.75 40\nRotation -90 0 0\nSize 1\n";
    show("Environment\nAmbient 0.3 0.3 0.3\nFog 0.6 0.7 0.8 2 30\nBloom off\nSun\nDirection -1 -1 0.4\n" + far_place +
         box({0, 2, -0.5}, {9, 9, 1}) + "Light\nPosition 0 2 1\nColor 1 0 0\n" + pair({0, 2, 0}, {300, 2, 40}, 90));
    const auto inside = [](const Picture& picture) { return part_of(picture, {22, 22}, {125, 138}); };
    const Picture through = inside(from({0.15, 2, 1.3}));
    EXPECT_LE(count_differences(through, inside(from({298.7, 2, 40.15}, -90)), 6), is("modern") ? 12 : 120);
    EXPECT_GT(count_differences(through, inside(from({298.7, 2, 40.4}, -90)), 6), 1000) << "there is much to get wrong";
}

TEST_P(PortalView, OpensItsWallFromAnyDistanceWithinItsSkin) {
    for (const double wall : {-0.019, 0.0, 0.019}) {
        show(dark + flat({0, 0, wall - 0.5}, {30, 30, 1}, red) + flat({100, 0, 0.5 - wall}, {30, 30, 1}, red) +
             flat({100, 0, -9}, {90, 90, 1}, green) + shift);
        for (const double distance : {1.0, 3.0, 40.0, 900.0}) {
            for (const double yaw : {0.0, 55.0}) {
                const auto fov = static_cast<float>(2 * arc_tangent(0.3, distance));
                const Picture picture = from(orientation({yaw, 0}) * dvec3(0, 0, distance), yaw, 0, fov);
                EXPECT_EQ(count_of(picture, green), 160 * 160) << wall << " from " << distance << " at " << yaw;
            }
        }
    }
}

// The portal is in a shallow recess, which a level of detail may fill in.
TEST_P(PortalView, OpensAWallThatIsDrawnWithLessDetail) {
    std::string wall = "vn 0 0 1\n";
    for (int i = 0; i < 41 * 41; ++i) {
        const dvec2 at = dvec2(i % 41 - 20, i / 41 - 20) / 5.0;
        wall += fmt::format("v {} {} {}\n", at.x, at.y, std::max(std::abs(at.x), std::abs(at.y)) > 1.3 ? 0.04 : 0);
        if (i % 41 > 0 && i > 41) wall += fmt::format("f {}//1 {}//1 {}//1 {}//1\n", i - 41, i - 40, i + 1, i);
    }
    write("wall.obj", wall);
    const std::string model = "Model wall.obj\nUnlit\nColor 1 0 0\n";
    show(dark + model + model + "Position 100 0 0\nRotation 0 180 0\n" + backdrop + shift);
    for (const double distance : {5, 8, 10, 13, 16, 20, 26})
        EXPECT_EQ(count_of(part_of(from({0, 0, distance}), ivec2(78), ivec2(82)), green), 16) << distance;
}

TEST_P(PortalView, IsNotThereFromBehindNorWhileItIsClosed) {
    show(dark + backdrop + shift);
    EXPECT_NEAR(count_of(from({0, 0, 4}), green), 40 * 40, 2);
    EXPECT_EQ(blot_in(from({0, 0, -4}, 180)).weight, 0);
    edit<Transform>("exit").enabled = false;
    step();
    EXPECT_EQ(blot_in(from({0, 0, 4})).weight, 0);
}

TEST_P(PortalView, WhatIsSeeThroughBlendsOnceOnEitherSide) {
    const auto pane = [](const dvec3& at, const char* color) {
        return fmt::format("Sprite\nPosition {}\nTexture white.png\nBlend add\nSize 3\nColor {}\n", words(at), color);
    };
    write_color("white.png", white);
    show(dark + pane({0, 0, 1}, "0.4 0 0") + pane({100, 0, -1}, "0 0.4 0") + pane({0, 0, -1}, "0 0 1") +
         pane({100, 0, 1}, "0 0 1") + shift);
    EXPECT_THAT(middle(from({0, 0, 4})), Near(102, 102, 0, 1));
}

// Two rooms with a doorway between them, against the same two with a pair of portals in solid walls.
TEST_P(PortalView, CrossingInMillimetresLooksLikeWalkingThroughADoorway) {
    const auto room = [](double x, double side, Rgba8 color) {
        return flat({x, -1.5, side * 3}, {8, 1, 6}, color) + flat({x + 2, 0, side * 2}, dvec3(1), white) +
               flat({x - 1, 0.5, side * 3}, {1, 2, 1}, green | blue);
    };
    const auto walk = [&](double exit_x) {
        std::vector<Picture> frames;
        for (const double yaw : {0, 90, 180, 250}) {
            for (int mm = 85; mm >= -85; --mm)
                frames.push_back(from({mm < 0 ? exit_x + 0.2 : 0.2, 0.1, mm / 1000.0}, yaw));
        }
        return frames;
    };
    size = {48, 48};
    show(dark + room(0, 1, green) + room(0, -1, blue));
    const std::vector<Picture> wanted = walk(0);
    for (const double wall : {0.0, -0.015, 0.015}) {
        const auto walled = [&](double x, double side, Rgba8 color) {
            return room(x, side, color) + flat({x, 0, side * (wall - 0.1)}, {2, 2, 0.2}, red) +
                   flat({x, 0, -side * 0.6}, {3, 9, 0.2}, red | green);
        };
        show(dark + walled(0, 1, green) + walled(100, -1, blue) + shift);
        const std::vector<Picture> seen = walk(100);
        for (std::size_t i = 0; i < seen.size(); ++i) {
            ASSERT_EQ(count_of(seen[i], red | green), 0) << "wall " << wall << ", frame " << i;
            // Sideways, the eye sees the wall's edge, and past it, where the two do differ.
            const bool is_square_on = i / 171 % 2 == 0;
            ASSERT_LE(count_of(seen[i], red), is_square_on ? 0 : 100) << "wall " << wall << ", frame " << i;
            ASSERT_LE(count_differences(seen[i], wanted[i]), is_square_on ? 6 : 150)
                << "wall " << wall << ", frame " << i;
        }
    }
}

TEST_P(PortalView, AFloorRunsOnThroughWithNoGap) {
    show(dark + flat({0, -1.4, 3}, {9, 1, 6}, white) + flat({100, -1.4, -3}, {9, 1, 6}, white) +
         flat({0, 0, -0.5}, {9, 9, 1}, red) + flat({100, 0, 0.5}, {9, 9, 1}, red) + shift);
    EXPECT_EQ(count_of(part_of(from({0, -0.4, 0.2}, 10, -60), {40, 40}, {120, 120}), white), 80 * 80);
}

TEST_P(PortalView, ACubeHalfwayThroughShowsWholeAtBothEndsAndNotBehindThem) {
    const auto cube = [](double x) { return flat({x, 0, 0.1}, dvec3(0.8), white, "Mass 5\nRotation 20 30 0"); };
    const auto both_sides = [&](double exit_x) {
        return std::array{from({0.8, 0.5, 1.6}, 25, -15), from({exit_x + 0.8, 0.5, -1.6}, 155, -15)};
    };
    show(dark + cube(0));
    const std::array whole = both_sides(0);
    show(dark + cube(0) + shift);
    const std::array halves = both_sides(100);
    for (const int side : {0, 1}) {
        EXPECT_GT(count_of(halves[side], white), 1200);
        EXPECT_LE(count_differences(halves[side], whole[side]), is("modern") ? 2 : 25) << side;
    }
    // From the side, the plane runs down the middle of the picture.
    const Picture entry = from({3, 0, 0}, 90);
    const Picture exit = from({103, 0, 0}, 90);
    EXPECT_EQ(count_of(part_of(entry, {81, 0}, size), white), 0);
    EXPECT_EQ(count_of(part_of(exit, {0, 0}, {79, 160}), white), 0);
    EXPECT_GT(std::min(count_of(entry, white), count_of(exit, white)), 100);
}

TEST_P(PortalView, ACubeThatIsOnlyBesideItIsNotCut) {
    show(dark + flat({1.6, 0, 0.1}, dvec3(1), white, "Mass 5") + shift);
    EXPECT_GT(count_of(part_of(from({4, 0, 0}, 90), {81, 0}, size), white), 300);
    EXPECT_EQ(count_of(from({104, 0, 0}, 90), white), 0);
}

TEST_P(PortalView, AProjectilesSpriteShowsAtBothEnds) {
    write_color("white.png", white);
    show(dark + "Projectile\nName shot\nPosition 0 0 0.1\nSprite\nParent shot\nTexture white.png\n" + shift);
    const int near_half = count_of(from({4, 0, 0}, 90), white);
    EXPECT_NEAR(near_half, 12 * 20, 21);
    EXPECT_NEAR(count_of(from({104, 0, 0}, 90), white), 20 * 20 - near_half, 21);
}

TEST_P(PortalView, ABeamGoesOnOutOfEachExit) {
    write_color("white.png", white);
    const std::string beam = "Beam\nPosition 0 0 1\nTexture white.png\nWidth 0.2\nGlow 1\nBlend alpha\n";
    show(dark + beam + "To 0 0 -3\n" + shift);
    EXPECT_NEAR(blot_in(from({4, 0, 0}, 90)).center.x, 71, 1.5) << "a metre to the entry";
    EXPECT_NEAR(blot_in(from({104, 0, 0}, 90)).center.x, 99, 1.5) << "and two from the exit";

    // Each hop moves it 5 cm aside.
    show(dark + "Beam\nPosition -0.9 0 0.5\nTo 0 0 -99\nWidth 0.02\n" + pair({0, 0, 0}, {0.05, 0, 1}, 180));
    const auto has_beam = [&](int hops) {
        return blot_in(part_of(from({hops * 0.05 - 0.9, 0.4, 0.5}, 0, -89), {78, 70}, {82, 90})).weight > 1;
    };
    EXPECT_TRUE(has_beam(most_hops));
    EXPECT_FALSE(has_beam(most_hops + 2));
}

TEST_P(PortalView, TwoThatFaceEachOtherShowEightDeepAndThenFade) {
    size = {400, 400};
    show(dark + flat({0.3, 0, 1}, {0.06, 0.3, 0.01}, red) + pair({0, 0, 0}, {0, 0, 2}, 180));
    const Picture picture = from({0, 0, 1.9}, 0, 0, 16);
    for (int depth = 1; depth <= 8; ++depth) {
        const double x = 0.3 / (0.9 + 2 * depth) / std::tan(glm::radians(8.0));
        EXPECT_EQ(picture.at(static_cast<int>(200 + 200 * x), 200), red) << depth;
    }
    EXPECT_GT(largest(dvec3(picture.at(200, 250))), 40) << "the last is a haze, not the black background";
}

TEST_P(PortalView, ItIsDrawnWhereItsParentIsBetweenTicks) {
    show(dark + backdrop + "Point\nName lift\nPortal\nParent lift\nLink exit\nSize 2 2\n" +
         "Portal\nName exit\nSize 2 2\nPosition 100 0 0\nRotation 0 180 0\n");
    step();
    edit<Transform>("lift").position.x = 1;
    Moment now = moment();
    now.between = 0.25f;
    EXPECT_NEAR(blot_in(frame(now)).center.x, 85, 0.1);
}

TEST_P(PortalView, AColourGivesARimAFaceAndAnOpening) {
    show(dark + backdrop + flat({0, 0, -0.5}, {30, 30, 1}, Rgba8(0, 0, 0, 255)) +
         pair({0, 0, 0}, {100, 0, 0}, 180, "Shape oval\nColor 1 0 0"));
    const auto is_reddish = [](Rgba8 pixel) { return pixel.r > 60 && pixel.r > pixel.g * 1.2; };
    const Picture open = from({0, 0, 2});
    EXPECT_EQ(middle(open), green);
    EXPECT_THAT(open.at(118, 118), Near(0, 0, 0, 0)) << "it is an oval";
    for (int degrees = 15; degrees < 360; degrees += 30) {
        const auto [sin, cos] = sin_cos(degrees);
        const ivec2 corner = 80.0 + dvec2(cos, sin) * (40 / sin_cos(15).cos);
        EXPECT_TRUE(is_reddish(open.at(corner.x, corner.y))) << "the rim covers the corner at " << degrees;
    }

    edit<Transform>("entry").position.x = 0.5;
    step();
    const double opening = blot_in(from({0.5, 0, 2})).weight;
    step(60);
    EXPECT_GT(opening, 10);
    EXPECT_LT(opening, blot_in(from({0.5, 0, 2})).weight / 2);

    edit<Transform>("exit").enabled = false;
    step();
    const Picture closed = from({0.5, 0, 2});
    EXPECT_TRUE(is_reddish(closed.at(105, 80)));
    step(30);
    EXPECT_GT(count_differences(from({0.5, 0, 2}), closed, 8), 500) << "it swirls";
}

// The player stands at the origin, and the portal ahead shows them from behind.
class OwnBody : public PortalView {
protected:
    const std::string yard = plain_environment + "Ambient 1 1 1\nPlayer 0 0 0\n" +
                             box({0, -0.5, 0}, {30, 1, 30}, "Visible off") + pair({0, 1, -1}, {0, 1, 1}, 180);
};

INSTANTIATE_TEST_SUITE_P(Looks, OwnBody, testing::Values("modern", "ps1"),
                         [](const auto& test) { return std::string(test.param); });

TEST_P(OwnBody, ShowsOnlyThroughPortalsAndNotToAFreeCamera) {
    show(yard);
    step(5);
    const Picture standing_up = own_view();
    EXPECT_GT(largest(dvec3(standing_up.at(80, 100))), 30);
    EXPECT_THAT(from(camera.position).at(80, 100), Near(0, 0, 0, 0));
    camera.orientation = orientation({90, -89});
    camera.fov = 30;
    EXPECT_EQ(blot_in(frame()).weight, 0) << "the eye does not see it by looking down";
}

TEST_P(OwnBody, Crouches) {
    show(yard, {}, "10 press crouch\n");
    const auto rows = [&] {
        const Picture picture = own_view();
        int count = 0;
        for (int y = 0; y < size.y; ++y) count += blot_in(part_of(picture, {70, y}, {90, y + 1})).weight > 0.05 ? 1 : 0;
        return count;
    };
    step(5);
    const int upright = rows();
    step(60);
    EXPECT_NEAR(rows(), upright * 0.65, upright * 0.15);
}

TEST_P(OwnBody, StaysOutOfTheEyeInAFallFromAFloorToAWall) {
    show(plain_environment + "Ambient 1 1 1\nPlayer 0 0.5 0\nPortal\nName a\nRotation -90 0 0\n" +
             "Portal\nLink a\nPosition 50 0 0\nRotation 0 -90 0\nBox\nPosition 0 -30 0\nVisible off\n",
         {}, "0 look 0 -89\n");
    for (int tick = 0; tick < 50; ++tick) {
        step();
        const Picture picture = own_view();
        EXPECT_LT(160 * 160 - count_of(picture, {0, 0, 0, 255}), 200) << tick;
    }
    EXPECT_GT(simulation->player().mover.position.x, 40);
}

TEST_P(OwnBody, AGameCanReplaceItOrDoWithout) {
    write("game.toml", "start = \"level.scene\"\n");
    write("prefabs/player_body.scene", flat({0, 1, 0}, dvec3(0.5), blue));
    show(yard);
    EXPECT_GT(count_of(own_view(), blue), 100);
    write("prefabs/player_body.scene", "Point\n");
    show(yard);
    EXPECT_THAT(own_view().at(80, 100), Near(0, 0, 0, 0));
}

TEST_P(OwnBody, WhatIsHeldIsNotSwallowedAndTheHeadIsNotSeenFromInside) {
    int whole = 0;
    for (const double z : {0.9, 0.45, 0.3, 0.1, 0.01}) {
        show(dark + fmt::format("Player 0 -1.65 {}\n", z) + pair({0, -0.7, 0}, {100, -0.7, 0}, 180) + backdrop +
             flat({0.1, -0.1, -0.4}, {0.1, 0.1, 0.3}, white, "Parent eye"));
        const Picture picture = own_view();
        if (whole == 0) whole = count_of(picture, white);
        EXPECT_NEAR(count_of(picture, white), std::max(whole, 2000), 10) << z;
        EXPECT_EQ(count_of(part_of(picture, {60, 60}, {100, 84}), green), 40 * 24) << z;
    }
}

class PortalLight : public LivePicture {
protected:
    // Looking in through the entry, and from the same place at the exit.
    [[nodiscard]] int differences_on_crossing(const dvec3& entry, const dvec3& exit, int tolerance) {
        camera.position = entry + dvec3(0, 0, 1e-4);
        const Picture before = frame();
        camera.position = exit - dvec3(0, 0, 1e-4);
        return count_differences(before, frame(), tolerance);
    }
};

TEST_F(PortalLight, AFarRoomHasItsOwnBouncedLightAndExposure) {
    const std::string room = box({96, 2, 0}, {0.2, 4, 10}, "Color 0.2 1 0.2") + box({104, 2, 0}, {0.2, 4, 10}) +
                             box({100, 2, -5}, {8, 4, 0.2}) + box({100, 4, -1}, {8, 0.2, 8}) +
                             box({101, 0.5, -2}, dvec3(1));
    begin("Player 0 0 9\nEnvironment\nBloom off\nSun\n" + box({50, -0.5, 0}, {200, 1, 60}) + room +
          pair({0, 1.5, 0}, {100, 1.5, 2}, 180));
    EXPECT_LE(differences_on_crossing({0, 1.5, 0}, {100, 1.5, 2}, 8), 20);
}

TEST_F(PortalLight, BothHalvesOfACubeCastShadows) {
    begin(dark + "Sun\nDirection 0 -1 0\n" + box({5, -2, 0}, {30, 1, 30}) +
          box({0, 0, 0.1}, dvec3(1), "Name cube\nMass 1") + pair({0, 0, 0}, {10, 0, 0}, 180));
    const auto is_shaded = [&](double x, double z) {
        camera = {{x, -1, z}, orientation({0, -89}), 10};
        return middle(frame()).r < 20;
    };
    EXPECT_TRUE(is_shaded(0, 0.3));
    EXPECT_FALSE(is_shaded(0, -0.25));
    EXPECT_TRUE(is_shaded(10, -0.25));
    EXPECT_FALSE(is_shaded(10, 0.3));
    edit<Transform>("cube").position.z = 2;
    EXPECT_FALSE(is_shaded(10, -0.25));
}

class PortalCosts : public LivePicture {
protected:
    FramePlan& plan(const std::string& scene, Quality quality = Quality::medium) {
        game = start(scene);
        planner.emplace(game->simulation.level(), ViewSettings{quality});
        return plan();
    }
    FramePlan& plan() { return planner->plan({.camera = camera, .size = {640, 360}, .settle = true}); }

    std::unique_ptr<firsthand::Run> game;
    std::optional<Planner> planner;
};

TEST_F(PortalCosts, OneThatIsOutOfSightOrHiddenHasNoView) {
    const std::string scene = dark + box({0, 0, -0.5}, {9, 9, 1}) + pair({0, 0, 0}, {100, 0, 0}, 180);
    EXPECT_EQ(plan(scene).views.size(), 2);
    EXPECT_EQ(plan(scene + box({0, 0, 2}, {4, 4, 0.1})).views.size(), 1);
    camera.orientation = orientation({100, 0});
    EXPECT_EQ(plan(scene).views.size(), 1);
}

TEST_F(PortalCosts, AViewHasOnlyWhatShowsInItsOpening) {
    const auto instances = [&](const std::string& more) {
        return plan(dark + box({100, 0, 0.5}, {30, 30, 1}) + box({100, 0, -4}, {2, 2, 0.1}) + more +
                    pair({0, 0, 0}, {100, 0, 0}, 180))
            .views[1]
            .list.instances.size();
    };
    const std::size_t bare = instances("");
    EXPECT_EQ(instances(box({100, 0, -2}, dvec3(0.3))), bare + 1) << "the exit's own wall hides nothing";
    EXPECT_EQ(instances(box({104, 0, -2}, dvec3(0.3))), bare) << "beside the opening";
    EXPECT_EQ(instances(box({100, 0, 2}, dvec3(0.3))), bare) << "behind the exit";
    EXPECT_EQ(instances(box({100, 0, -6}, dvec3(0.3))), bare) << "behind a wall beyond it";
}

TEST_F(PortalCosts, DepthFollowsTheQuality) {
    for (const Quality quality : {Quality::low, Quality::medium, Quality::high}) {
        const FramePlan& made = plan(dark + box({0, -9, 0}, dvec3(1)) + pair({0, 0, 0}, {0, 0, 5}, 180), quality);
        EXPECT_EQ(made.views[made.views.size() - 1].depth, ViewSettings{quality}.preset().portals.depth);
    }
}

TEST_F(PortalCosts, AHallOfPortalsKeepsToItsBudget) {
    std::string scene = dark + box({0, -9, 0}, dvec3(1));
    for (int i = -3; i <= 3; ++i) {
        scene += fmt::format(
            "Portal\nName a{0}\nSize 0.5 9\nPosition {1} 0 3\nPortal\nLink a{0}\nSize 0.5 9\nPosition {2} 0 4.1\n"
            "Rotation 0 180 0\n",
            i + 3, i * 0.5, -i * 0.5 + 0.25);
    }
    int first_hand = 0;
    int deeper = 0;
    for (const EyeView& view : plan(scene).views) (view.depth > 1 ? deeper : first_hand) += view.depth > 0 ? 1 : 0;
    EXPECT_EQ(first_hand, 7);
    EXPECT_EQ(deeper, presets[1].portals.views);

    camera.position.z = 0.05;
    const FramePlan& close = plan(dark + box({0, -9, 0}, dvec3(1)) + pair({0, 0, 0}, {0, 0, 0.06}, 180));
    EXPECT_EQ(close.views.size(), 2 + presets[1].portals.screens) << "each of these fills the screen";
}

TEST_F(PortalCosts, AFarExitKeepsItsShadowMapsAndHandsThemToTheEye) {
    const std::string scene = dark + "Sun\n" + box({150, -2, 0}, {400, 1, 60}) + pair({0, 0, 0}, {300, 0, 0}, 180);
    camera.position = {0, 0, 0.5};
    EXPECT_GT(plan(scene).shadows.size(), 3);
    EXPECT_EQ(plan().shadows.size(), 0);
    camera = {{300, 0, -0.5}, orientation({180, 0}), 90};
    EXPECT_EQ(plan().views.size(), 2);
    EXPECT_EQ(plan().shadows.size(), 0);
}

TEST_F(PortalCosts, ALevelWithoutPortalsLoadsNoBody) {
    EXPECT_FALSE(plan(dark + "Box\n").pipeline.portals);
    EXPECT_FALSE(game->simulation.level().prefabs.contains(player_body_prefab));
}

TEST_F(PortalCosts, TheFirstSightOfAShotPortalNeedsNoShader) {
    write("game.toml", "start = \"level.scene\"\n[player]\nitems = [\"portal_gun\"]\n");
    begin("Player 0 0 0\nSun\n" + floor_block + box({0, 2, -3}, {9, 4, 1}) + box({0, 2, 3}, {9, 4, 1}), {},
          "1 tap primary\n30 look 180 0\n31 tap secondary\n");
    ASSERT_TRUE(stage->warm_up_everything());
    const std::size_t loaded = stage->renderer().shader_count();
    for (int i = 0; i < 14; ++i, stage->toggle_look()) {
        step(5);
        frame(stage->moment(size));
    }
    EXPECT_EQ(stage->run().simulation.level().space.openings().size(), 2);
    EXPECT_EQ(stage->renderer().shader_count(), loaded);
}

}  // namespace
}  // namespace firsthand::test
