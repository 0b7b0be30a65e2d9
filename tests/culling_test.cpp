#include <fmt/core.h>

#include "platform/window.h"
#include "render/renderer.h"
#include "support/sandbox.h"
#include "support/shapes.h"
#include "support/slow_geometry.h"

#include <algorithm>

namespace firsthand::test {
namespace {

constexpr CullOptions no_culling{.cull = false};
constexpr CullOptions full_detail{.simplify = false};

const std::string flat_light = "Environment\nAmbient 0.4 0.4 0.4\n";

std::size_t triangles_in(const FramePlan& plan) {
    std::size_t count = 0;
    for (const Draw& draw : plan.views[0].list.opaque) count += draw.triangles();
    return count;
}

class Culling : public Sandbox {
protected:
    // Walls with slits between them, glass, a fence, a hill and many small things in many colours.
    Path write_village(const dvec3& origin = dvec3(0)) {
        write("ball.obj", ball_obj(16));
        write("hill.obj", sheet_obj(48, [](double u, double v) {
                  return dvec3(40 * u, 6 * std::sin(3.14 * u) * std::sin(3.14 * v), -40 * v);
              }));
        write_image("fence.png", {2, 1}, {Rgba8(255), Rgba8(0)});
        const auto at = [&](const dvec3& p) {
            return fmt::format("Position {} {} {}\n", origin.x + p.x, origin.y + p.y, origin.z + p.z);
        };
        std::string scene =
            flat_light + box_block(origin - dvec3(0, 0.5, 0), {90, 1, 90}) + "Model hill.obj\n" + at({0, 0, 0});
        Random random{1};
        for (int i = 0; i < 30; ++i) {
            const dvec3 place = random_point(random, 40) * vec3(1, 0, 1);
            scene += box_block(origin + place, {8, 12, 0.4}) + (i % 5 == 0 ? "Opacity 0.5\n" : "");
            scene += box_block(origin + place + dvec3(8 + 0.004 * i, 0, 0), {8, 12, 5}) +
                     (i % 7 == 0 ? "Texture0 fence.png\nTile 1\n" : "");
        }
        for (int i = 0; i < 1500; ++i) {
            scene += fmt::format("{}\nColor {} 0.5 0.2\nScale {} 0.4 0.4\n", i % 2 == 0 ? "Model ball.obj" : "Box",
                                 random.between(0, 1), i % 3 == 0 ? -0.4 : 0.4);
            scene += at(random_point(random, 44) * vec3(1, 0.02, 1));
        }
        return write("village.scene", scene);
    }

    // Draws from many places with culling and without. Returns the share of the triangles that culling kept.
    double compare_pictures(const Path& file, const WorldBounds& eyes) {
        const Level level = load(file);
        const auto context = Window::open_hidden();
        Planner planner(level);
        Renderer renderer(planner, Renderer::Output::picture);
        EXPECT_THAT(problems.errors, IsEmpty());
        Random random{2};
        dvec2 triangles(0);
        for (int i = 0; i < 40; ++i) {
            const Camera camera{eyes.center() + eyes.size() * dvec3(random_point(random, 0.5)),
                                orientation({random.between(-180, 180), random.between(-30, 15)}),
                                static_cast<float>(random.between(30, 110))};
            const ivec2 size = i % 20 == 0 ? ivec2(1280, 720) : ivec2(333, 211);
            Moment moment{
                .camera = camera, .size = size, .look = i % 4 == 3 ? Look::ps1 : Look::modern, .settle = true};
            const auto draw = [&](double& count) {
                const FramePlan& plan = planner.plan(moment);
                count += static_cast<double>(triangles_in(plan));
                EXPECT_TRUE(renderer.draw(plan));
            };
            draw(triangles.x);
            const Picture culled = renderer.read();
            moment.culling = no_culling;
            draw(triangles.y);
            EXPECT_EQ(count_differences(culled, renderer.read()), 0) << "view " << i;
        }
        return triangles.x / triangles.y;
    }
};

TEST_F(Culling, WhatFogHidesAgainstItsOwnColourIsNotDrawn) {
    const Path village = write_village();
    write("village.scene", *read_text(village) + "Environment\nBackground 0.3 0.35 0.4\nFog 0.3 0.35 0.4 2 14\n");
    for (const char* look : {"modern", "ps1"}) {
        const Picture whole = shoot(village, "30,8,40,20,-10", {"--look", look, "--no-culling"});
        EXPECT_EQ(count_differences(shoot(village, "30,8,40,20,-10", {"--look", look}), whole, 1), 0) << look;
    }
    const Level level = load(village);
    Planner planner(level);
    EXPECT_LT(triangles_in(planner.plan({.camera = {{30, 30, 40}}, .size = {160, 120}})), 100);
}

TEST_F(Culling, ChangesNoPixel) {
    EXPECT_LT(compare_pictures(write_village(), {{-40, 0.3, -40}, {40, 9, 40}}), 0.3);
}

TEST_F(Culling, ChangesNoPixelAMillionMetresOut) {
    EXPECT_LT(compare_pictures(write_village(dvec3(1e6)), WorldBounds{{-40, 0.3, -40}, {40, 9, 40}}.moved(dvec3(1e6))),
              0.3);
}

TEST_F(Culling, ChangesNoPixelInSponza) {
    REQUIRE_CORPUS();
    EXPECT_LT(compare_pictures(corpus() / "levels/sponza-dabrovic/sponza.obj", {{-16, 0.5, -7}, {16, 12, 7}}), 0.7);
}

TEST_F(Culling, AWallHidesWhatIsBehindItUnlessItCanBeSeenThrough) {
    write("ball.obj", ball_obj(16));
    write("wall.obj", sheet_obj(10, [](double u, double v) { return dvec3(60 * u - 30, 60 * v - 30, -5); }));
    const auto drawn = [&](const std::string& wall) {
        const Level level = load(write("a.scene", flat_light + "Model ball.obj\nPosition 0 0 -9\n" + wall));
        Planner planner(level);
        const DrawList& list = planner.plan({.size = {640, 360}}).views[0].list;
        return std::ranges::any_of(list.opaque, [](const Draw& draw) { return draw.mesh == 0; });
    };
    EXPECT_TRUE(drawn(""));
    EXPECT_FALSE(drawn(box_block({0, 0, -5}, {4, 4, 0.1})));
    EXPECT_FALSE(drawn("Model wall.obj"));
    EXPECT_TRUE(drawn("Model wall.obj\nOpacity 0.9"));
}

TEST_F(Culling, WorksInsideOneLargeMesh) {
    const Level level = load(write(
        "a.obj", sheet_obj(200, [](double u, double v) { return dvec3(200 * u, std::sin(300 * u * v), -200 * v); })));
    Planner planner(level);
    const Camera camera{{100, 9, -100}, orientation({0, -89})};
    EXPECT_EQ(triangles_in(planner.plan({.camera = camera, .size = {640, 360}, .culling = {false, false}})), 80'000);
    EXPECT_LT(triangles_in(planner.plan({.camera = camera, .size = {640, 360}, .culling = full_detail})), 8'000);
}

TEST_F(Culling, CopiesInManyColoursAreAFewDraws) {
    std::string scene;
    for (int i = 0; i < 2500; ++i)
        scene += box_block({i % 50 - 25, i / 50 - 25, -60}, dvec3(0.5)) + fmt::format("Color {} 0 0\n", i / 2500.0);
    const Level level = load(write("a.scene", scene));
    Planner planner(level);
    const DrawList& list = planner.plan({.size = {640, 360}}).views[0].list;
    EXPECT_EQ(list.instances.size(), 2500);
    EXPECT_LE(list.opaque.size(), 2);
}

using Detail = Sandbox;

// Every vertex of the full mesh is projected, and must land within a pixel of the nearest point of what is drawn.
TEST_F(Detail, StraysLessThanAPixel) {
    const auto lumpy = [](double u, double v) {
        return orientation({360 * u, 90 - 180 * v}) *
               dvec3(0, 0, 1 + 0.1 * sin_cos(1800 * u).sin * sin_cos(900 * v).sin);
    };
    const Level level = load(write("a.obj", sheet_obj(40, lumpy)));
    const Mesh& mesh = level.content->models[1].meshes[0];
    Planner planner(level);
    for (const double distance : {8, 20, 50, 120, 400}) {
        const FramePlan& plan =
            planner.plan({.camera = {{distance * 0.6, 0, distance}}, .size = {1280, 720}, .culling = no_culling});
        const View& view = plan.views[0].list.view;
        double worst = 0;
        for (std::size_t vertex = 0; vertex < mesh.positions.size(); vertex += 3) {
            double least = infinity;
            for (const Draw& draw : plan.views[0].list.opaque) {
                for (std::uint32_t i = draw.first_index; i < draw.first_index + draw.index_count; i += 3) {
                    const auto corner = [&](int j) { return mesh.positions[mesh.indices[i + j]]; };
                    least = std::min(least, distance_to({corner(0), corner(1), corner(2)}, mesh.positions[vertex]));
                }
            }
            const dvec3 from_eye = dvec3(mesh.positions[vertex]) - view.eye;
            worst = std::max(worst, least * view.focal_pixels * glm::length(from_eye) / (from_eye.z * from_eye.z));
        }
        EXPECT_LT(worst, 1) << distance;
        EXPECT_LE(triangles_in(plan), distance < 100 ? 3200 : 800) << distance;
    }
}

TEST_F(Detail, KeepsColoursPaintedOnAFlatSheet) {
    std::string obj;
    for (int i = 0; i < 33 * 33; ++i)
        obj += fmt::format("v {} {} 0 {} 0 0\n", i % 33 - 16, i / 33 - 16, (i % 33 / 4 + i / 33 / 4) % 2);
    for (int i = 0; i < 32 * 32; ++i)
        obj += fmt::format("f {} {} {} {}\n", i + i / 32 + 1, i + i / 32 + 2, i + i / 32 + 35, i + i / 32 + 34);
    write("a.obj", obj);
    EXPECT_EQ(count_differences(shoot("a.obj", "0,0,25,0,0"), shoot("a.obj", "0,0,25,0,0", {"--full-detail"}), 40), 0);
}

TEST_F(Detail, OpensNoCracksBetweenThePiecesOfAMesh) {
    write("a.obj", sheet_obj(150, [](double u, double v) {
              return dvec3(400 * u - 200, std::sin(40 * u) * std::sin(31 * v), 20 - 400 * v);
          }));
    const Picture picture = shoot(write("a.scene", plain_environment + "Model a.obj\nUnlit"), "0,25,0,0,-24",
                                  {"--size", "640x360", "--fov", "36"});
    EXPECT_THAT(picture.pixels, testing::Each(Near(255, 255, 255, 0)));
}

}  // namespace
}  // namespace firsthand::test
