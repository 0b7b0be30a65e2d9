#include <fmt/core.h>

#include "gameplay/world.h"
#include "live_picture.h"
#include "support/shapes.h"

namespace firsthand::test {
namespace {

const std::string ground = "Box\nName ground\nSize 40 1 40\nPosition 0 -2.5 0\n";
const std::string lights = "Sun\nDirection 0.3 -1 -0.2\nLight\nName lamp\nPosition 1 2 1\nIntensity 6\nShadows on\n";

class Changes : public LivePicture {
protected:
    // What is on the stage must look as this scene does when it is loaded afresh.
    void expect_same_as(const std::string& scene, int tolerance = 2, int pixels = 4) {
        std::vector<Picture> changed;
        for (const Look look : {Look::modern, Look::ps1}) {
            stage->set_look(look);
            changed.push_back(frame());
        }
        begin(scene);
        for (const Look look : {Look::modern, Look::ps1}) {
            stage->set_look(look);
            EXPECT_LE(count_differences(frame(), changed[static_cast<int>(look)], tolerance), pixels)
                << look_names[static_cast<int>(look)];
        }
    }

    const std::string dim = plain_environment + "Ambient 0.2 0.2 0.2\n";
};

TEST_F(Changes, AStillThingThatIsMovedTakesItsShadowsAlong) {
    begin(dim + ground + lights + "Box\nName crate\nPosition -2 -1 0\n");
    const Picture before = frame();
    for (int i = 0; i < 8; ++i) {
        step();
        edit<Transform>("crate").position.x += 0.5;
        edit<Transform>("crate").rotation.y += 5;
        frame();
    }
    EXPECT_GT(count_differences(frame(), before, 20), 500);
    expect_same_as(dim + ground + lights + "Box\nPosition 2 -1 0\nRotation 0 40 0\n");
}

TEST_F(Changes, ThingsAreSpawnedRecolouredHiddenAndDestroyed) {
    begin(dim + ground + lights +
          "Box\nName a\nPosition -2 -1 0\nBox\nName b\nPosition 2 -1 0\nBox\nName c\nPosition 0 1 0\nBox\nParent c\n"
          "Position 1 0 0\nBox\nName d\nPosition -2 1 0\nBox\nName e\nEnabled off\nPosition 2 2 -1\n");
    frame();
    edit<Surface>("a").color = {{1, 0, 0}};
    edit<Surface>("a").emission = Color{{0, 0, 0.5}};
    entities().destroy(named("b"));
    edit<Transform>("c").enabled = false;
    edit<Surface>("d").visible = false;
    edit<Transform>("e").enabled = true;
    entities().edit<Surface>(spawn<BoxShape>({0, -1, 1})).opacity = 0.5f;
    step();
    expect_same_as(dim + ground + lights +
                   "Box\nPosition -2 -1 0\nColor 1 0 0\nEmission 0 0 0.5\nBox\nPosition 2 2 -1\nBox\nPosition 0 -1 "
                   "1\nOpacity 0.5\n");
}

TEST_F(Changes, AWallThatHasGoneHidesNothing) {
    begin(dark + "Light\nIntensity 0\nBox\nName wall\nSize 30 30 1\nBox\nPosition 0 0 -5\nUnlit\n");
    EXPECT_EQ(middle(frame()).r, 0);
    edit<Transform>("wall").position.x = 20;
    EXPECT_EQ(middle(frame()).r, 255);
}

TEST_F(Changes, ModelsAndImagesCanJoinDuringPlay) {
    write("ball.obj", ball_obj(12));
    write_color("red.png", {200, 30, 30, 255});
    begin(dim + ground + lights);
    frame();
    const EntityId ball = spawn<Surface, ModelShape>({0, 0, 0});
    entities().edit<ModelShape>(ball).path.name = "ball.obj";
    entities().edit<Surface>(ball).texture0.name = "red.png";
    simulation->level().content->load(entities(), std::array{ball}, {}, problems);
    expect_same_as(dim + ground + lights + "Model ball.obj\nTexture0 red.png\n");
}

// The keeper against the slow way, which is to load the same entities again.
TEST_F(Changes, AnyRunOfChangesLeavesThePictureThatLoadingWouldGive) {
    // The post keeps the level's bounds, and so the sun's map, where they are.
    std::string scene = dim + ground + lights + "Box\nName post\nSize 1 20 1\nPosition 15 0 15\n";
    for (int i = 0; i < 60; ++i)
        scene += box_block({i % 10 - 5, i / 10 - 2, -3}, dvec3(0.4)) + (i % 2 == 0 ? "Mass 1\n" : "");
    Level level = load(write("a.scene", scene));
    Entities& all = level.entities;
    Planner planner(level);
    Renderer renderer(planner, Renderer::Output::picture);
    Random random{5};
    Moment now{.camera = camera, .size = size};
    for (int tick = 0; tick < 90; ++tick, now.seconds += 0.1) {
        all.begin_tick();
        for (int change = 0; change < (tick % 30 < 15 ? 12 : 0); ++change) {
            const EntityId id = all.all<Surface>()[random.next() % all.all<Surface>().size()].id;
            const dvec3 place = dvec3(random.direction()) * dvec3(4, 1.5, 1) + dvec3(0, 0, -2);
            EntityId born;
            if (!name_of(all, id).empty()) continue;
            switch (random.next() % 6) {
                case 0: all.edit<Transform>(id).enabled = random.chance(0.7); break;
                case 1: all.edit<Surface>(id).emission = Color{glm::abs(random.direction()) * 0.3f}; break;
                case 2: all.edit<Surface>(id).shadows = random.chance(0.5); break;
                case 3:
                    all.edit<BoxShape>(born = all.create()).size = dvec3(0.3);
                    all.edit<Surface>(born);
                    all.edit<Transform>(born).position = place;
                    break;
                case 4: all.edit<Transform>(id).position = place; break;
                default: all.destroy(id);
            }
        }
        ASSERT_TRUE(renderer.draw(planner.plan(now)));
    }
    const Picture kept = renderer.read();
    planner.load(level, now.seconds);
    ASSERT_TRUE(renderer.draw(planner.plan(now)));
    EXPECT_LE(count_differences(kept, renderer.read(), 2), 4);
}

TEST_F(Changes, WhatHasGrownPastAnyFloatIsLeftOut) {
    begin(no_effects + ground + lights);
    const Picture before = frame();
    EntityId parent;
    for (int i = 0; i < 60; ++i) {
        const EntityId id =
            i % 10 == 9 ? spawn<BoxShape, Surface, Light, Decal, Sprite, Particles>({9, 9, 9}) : spawn<>({9, 9, 9});
        entities().edit<Transform>(id).scale = dvec3(1e6);
        entities().set_parent(id, std::exchange(parent, id));
    }
    step();
    EXPECT_LT(count_differences(frame(), before, 8), 200);
    stage->set_look(Look::ps1);
    EXPECT_GT(middle(frame()).b, 0);
}

TEST_F(Changes, MotionIsDrawnBetweenTicksAndAJumpIsNot) {
    begin(dark + "Box\nName crate\nSize 1 1 0.01\nUnlit\n");
    step();
    edit<Transform>("crate").position.x = 2;
    Moment now = moment();
    for (const float between : {0.0f, 0.25f, 0.5f, 1.0f}) {
        now.between = between;
        EXPECT_NEAR(blot_in(frame(now)).center.x, 80 + 40 * between, 0.6);
    }
    step();
    edit<Transform>("crate").rotation.z = 90;
    now.between = 0.5f;
    const Picture turning = frame(now);
    EXPECT_NEAR(blot_in(turning).weight, 400, 25) << "it keeps its size";
    EXPECT_EQ(turning.at(132, 80).r, 255) << "a corner leads";
    step();
    edit<Transform>("crate").position.x = 0;
    entities().cut(named("crate"));
    EXPECT_NEAR(blot_in(frame(now)).center.x, 80, 0.6);
}

TEST_F(Changes, APropGetsIndirectLightFromWhereItIs) {
    begin(no_effects + "Sun\nIntensity 0\nDirection 0 -1 0\n" + ground + box_block({-6, 0, -1}, {8, 6, 0.2}) +
          box_block({-6, 2, 2}, {8, 0.2, 6}) + box_block({-6, 0, 5}, {8, 6, 0.2}) +
          "Box\nName crate\nMass 1\nPosition 6 0 0\n");
    camera.position = {6, 0, 3};
    const int in_the_open = middle(frame()).g;
    edit<Transform>("crate").position.x = camera.position.x = -6;
    EXPECT_LT(middle(frame()).g, in_the_open * 0.8);
}

TEST_F(Changes, LampsTheSunAndTheEnvironmentChange) {
    begin(dim + ground + lights + "Light\nName other\nPosition -2 0 1\nColor 0 0 1\nBox\nPosition 0 -1 0\n");
    frame();
    edit<Transform>("lamp").position = {-1, 1, 2};
    edit<Light>("lamp").color = {{1, 0.5, 0}};
    edit<Transform>("other").enabled = false;
    entities().edit<Light>(spawn<>({2, 0, 0})).cone = 60;
    edit_only<Sun>().direction = {-1, -1, 0};
    edit_only<Sun>().intensity = 0.4f;
    edit_only<Environment>().ambient = Color{{0.1, 0.3, 0.1}};
    edit_only<Environment>().fog = Fog{{{0.5, 0.5, 0.5}}, 2, 20};
    expect_same_as(
        plain_environment + "Ambient 0.1 0.3 0.1\nFog 0.5 0.5 0.5 2 20\n" + ground +
        "Sun\nDirection -1 -1 0\nIntensity 0.4\nLight\nPosition -1 1 2\nColor 1 0.5 0\nIntensity 6\nShadows on\n"
        "Light\nPosition 2 0 0\nCone 60\nBox\nPosition 0 -1 0\n");
    stage->set_look(std::nullopt);
    edit_only<Environment>().look = Look::ps1;
    EXPECT_EQ(moment().look, Look::ps1);
}

TEST_F(Changes, ScriptsAloneChangeNoPixel) {
    std::string scene = dim + ground + lights;
    for (int i = 0; i < 200; ++i)
        scene += fmt::format("Light\nPosition {} -1 {}\nRange 6\nIntensity 0.1\n", i % 20 - 10, -i / 20);
    std::unique_ptr<firsthand::Run> started = start(scene);
    Entities& all = started->simulation.edit_entities();
    all.edit<Script>(all.create());
    stage.emplace(std::move(started), Options{}, Renderer::Output::picture);
    expect_same_as(scene, 0, 0);
}

TEST_F(Changes, PuttingOutALampTakesItsBouncedLightTooAndRaisesNoSun) {
    begin(plain_environment + "Box\nSize 8 6 10\nLight\nName lamp\nCone 60\nIntensity 20\n");
    camera = {{0, 0, 0}, orientation({0, 89}), 60};
    EXPECT_GT(middle(frame()).r, 30);
    entities().destroy(named("lamp"));
    EXPECT_EQ(middle(frame()).r, 0);
}

TEST_F(Changes, WhatThePlayerHoldsFollowsTheCameraWithNoLag) {
    begin(dark + "Player 0 0 0\n" + ground +
          "Box\nParent eye\nPosition 0.2 -0.2 -0.6\nSize 0.1 0.1 0.3\nUnlit\nSolid off\nLight\nIntensity 0\n");
    step(2);
    const Picture ahead = frame();
    EXPECT_GT(blot_in(ahead).center.x, 100);
    camera = {{3, 1, -2}, orientation({130, 40}), 90};
    EXPECT_LE(count_differences(frame(), ahead), 2);
    stage->session().toggle_free_camera();
    EXPECT_EQ(blot_in(frame()).weight, 0);
}

TEST_F(Changes, AFlashlightMakesARoundSpotInTheMiddleInBothLooks) {
    begin(dark +
          "Player 0 0 4\nBox\nSize 60 60 0.1\nLight\nParent eye\nDirection 0 0 -1\nCone 30\nIntensity 14\nShadows "
          "on\nPS1\nLines 0\n");
    for (const Look look : {Look::modern, Look::ps1}) {
        stage->set_look(look);
        for (const double x : {0.0, 0.37, 0.81}) {
            camera.position.x = x;
            const Picture picture = frame();
            EXPECT_NEAR(glm::distance(blot_in(picture).center, dvec2(80)), 0, 0.3);
            EXPECT_GT(middle(picture).r, 180);
            EXPECT_NEAR(picture.at(95, 80).r, picture.at(89, 92).r, 14);
            EXPECT_EQ(picture.at(103, 80).r, 0);
        }
    }
}

class Costs : public LivePicture {
protected:
    // The triangles drawn into shadow maps, and how many texels the largest patch has.
    std::pair<std::size_t, int> shadow_work(Planner& planner, double seconds = 0) {
        std::pair<std::size_t, int> work;
        for (const auto& [place, list] : planner.plan({.camera = camera, .size = size, .seconds = seconds}).shadows) {
            for (const Draw& draw : list.opaque) work.first += draw.triangles();
            work.second = std::max(work.second, place.region.size().x * place.region.size().y);
        }
        return work;
    }

    static std::string crates(int count) {
        std::string scene = plain_environment + "Ambient 0.2 0.2 0.2\nSun\n" + ground;
        for (int i = 0; i < count; ++i)
            scene += box_block(dvec3(i % 50 - 25, -2.25, i / 50 - 25) * 0.8, dvec3(0.3)) +
                     fmt::format("Mass 1\nName c{}\n", i);
        return scene;
    }
};

TEST_F(Costs, OneMovingPropRedrawsOnlyAPatchAndIdleOnesNothing) {
    Level level = load(write("a.scene", crates(2000)));
    Planner planner(level);
    EXPECT_GT(shadow_work(planner).first, 2000 * 12);
    EXPECT_EQ(shadow_work(planner).first, 0);
    EXPECT_THAT(planner.scenery().stirring, IsEmpty());
    level.entities.edit<Transform>(level.entities.named("c1275")).position.y += 0.1;
    const auto [triangles, texels] = shadow_work(planner);
    EXPECT_GE(triangles, 12);
    EXPECT_LE(triangles, 10 * 12);
    EXPECT_LT(texels, 100 * 100);
    EXPECT_EQ(shadow_work(planner).first, 0);
}

TEST_F(Costs, PropsThatHaveStoppedGoBackIntoATreeAndCopiesShareDraws) {
    Level level = load(write("a.scene", crates(500)));
    Planner planner(level);
    for (const auto& row : level.entities.all<Body>()) level.entities.edit<Transform>(row.id).position.y += 1;
    const DrawList& list = planner.plan({.camera = camera, .size = size}).views[0].list;
    EXPECT_EQ(planner.scenery().stirring.size(), 500);
    EXPECT_GT(list.instances.size(), 300);
    EXPECT_LE(list.opaque.size(), 4);
    level.entities.begin_tick();
    shadow_work(planner, 3);
    EXPECT_THAT(planner.scenery().stirring, IsEmpty());
}

TEST_F(Costs, AMaterialThatChangesOnEveryTickFillsNothingUpAndRedrawsNoShadow) {
    Level level = load(write("a.scene", crates(1)));
    Planner planner(level);
    shadow_work(planner);
    for (int tick = 1; tick < 100; ++tick) {
        level.entities.edit<Surface>(level.entities.named("ground")).emission = Color{vec3(tick / 100.0)};
        EXPECT_EQ(shadow_work(planner).first, 0);
    }
    EXPECT_LE(planner.scenery().catalog.shadings().size(), 3);
}

TEST_F(Costs, NothingThatAScriptCanShowNeedsAnotherShader) {
    write_image("fence.png", {2, 1}, {Rgba8(255), Rgba8(0)});
    write("tint.glsl", "void surface(inout Surface s) { s.color = inputs.rgb; }");
    std::unique_ptr<firsthand::Run> started =
        start(dark + ground +
              "Box\nName crate\nBox\nName fence\nTexture0 fence.png\nShader tint.glsl\nEnabled off\n"
              "Light\nName torch\nCone 40\nShadows on\nEnabled off\nParticles\nName smoke\nLit on\nBlend "
              "alpha\nEnabled off\n");
    simulation = &started->simulation;
    entities().edit<Script>(entities().create());
    Entities& prefab = simulation->world().level->prefabs["shiny"] = new_entities();
    const EntityId pattern = prefab.create();
    prefab.edit<BoxShape>(pattern);
    prefab.edit<Surface>(pattern).metalness = 1;
    stage.emplace(std::move(started), Options{}, Renderer::Output::picture);
    ASSERT_TRUE(stage->warm_up_everything());
    const std::size_t loaded = stage->renderer().shader_count();

    for (const char* name : {"fence", "torch", "smoke"}) edit<Transform>(name).enabled = true;
    entities().set_parent(named("torch"), eye_entity);
    entities().copy(entities().create(), prefab, pattern);
    edit<Surface>("crate").opacity = 0.5f;
    edit<Surface>("crate").emission = Color{};
    edit_only<Environment>().fog = Fog{{}, 1, 30};
    spawn<Decal, Beam, Sprite, Particles>({0, 0, 0.5});
    for (int i = 0; i < 2; ++i, stage->toggle_look()) {
        Moment now = moment();
        now.lines = {{{0, 0, 0}, {1, 1, 1}}};
        frame(now);
    }
    EXPECT_EQ(stage->renderer().shader_count(), loaded);
}

std::size_t live_gl_objects() {
    std::size_t count = 0;
    for (GLuint name = 1; name < 4000; ++name) {
        count += glIsBuffer(name) + glIsTexture(name) + glIsFramebuffer(name) + glIsRenderbuffer(name) +
                 glIsProgram(name) + glIsVertexArray(name) + glIsSampler(name);
    }
    return count;
}

using Editions = LivePicture;

TEST_F(Editions, AnEditKeepsTheShadersTheMeshesAndTheLight) {
    write("ball.obj", ball_obj(12));
    const std::string scene = no_effects + ground + box_block({0, 2, 0}, {9, 0.2, 9}) + "Model ball.obj\n";
    const Level first = load(write("a.scene", scene));
    Planner planner(first);
    Renderer renderer(planner, Renderer::Output::picture);
    Moment now{.camera = camera, .size = size, .settle = true};
    ASSERT_TRUE(renderer.draw(planner.plan(now)));
    const Picture before = renderer.read();
    const std::pair kept(renderer.shader_count(), live_gl_objects());

    write("a.scene", scene + box_block({3, -1, 0}, dvec3(0.5)));
    Level edited = read_level(first.content, std::nullopt, nullptr, problems);
    std::swap(edited.entities, edited.original);
    planner.load(edited, 0);
    now.settle = false;
    ASSERT_TRUE(renderer.draw(planner.plan(now)));
    const int changed = count_differences(renderer.read(), before, 3);
    EXPECT_GT(changed, 50);
    EXPECT_LT(changed, 400) << "only the new box and its shadow";
    EXPECT_EQ(std::pair(renderer.shader_count(), live_gl_objects()), kept);
}

TEST_F(Editions, ChangingLevelsKeepsTheShadersAndLeaksNothing) {
    write("ball.obj", ball_obj(12));
    write_color("red.png", {255, 0, 0, 255});
    write_color("blue.png", {0, 0, 255, 255});
    const std::array files{
        write("a.scene", no_effects + ground + lights + "Model ball.obj\nTexture0 red.png\nMass 1\n"),
        write("b.scene", no_effects + "Skybox red.png\nBox\nTexture0 blue.png\nEmission 0 0 1\n")};
    auto level = std::make_unique<Level>(load(files[1]));
    Planner planner(*level);
    Renderer renderer(planner, Renderer::Output::picture);
    std::vector<std::pair<std::size_t, std::size_t>> held;
    std::weak_ptr<Content> first_content = level->content;
    for (int visit = 0; visit < 6; ++visit) {
        level = std::make_unique<Level>(load(files[visit % 2]));  // The light's worker is still at the last one.
        planner.load(*level, 0);
        ASSERT_TRUE(renderer.draw(planner.plan({.camera = camera, .size = size, .settle = visit == 5})));
        const Rgba8 seen = middle(renderer.read());
        EXPECT_EQ(seen.r > seen.b, visit % 2 == 0);
        held.emplace_back(renderer.shader_count(), live_gl_objects());
    }
    EXPECT_EQ(held[5], held[3]);
    EXPECT_EQ(held[4], held[2]);
    EXPECT_TRUE(first_content.expired());
}

TEST_F(Editions, ASavedSceneOrTextureShowsOnTheStageInTheNextFrame) {
    const Path paint = write_color("paint.png", {255, 0, 0, 255});
    const std::string scene = dark + "Box\nUnlit\nTexture0 paint.png\n";
    begin(scene);
    step();
    EXPECT_THAT(middle(frame()), Near(255, 0, 0, 0));
    const std::size_t compiled = stage->renderer().shader_count();
    write_image("paint.png", {2, 1}, {{0, 255, 0, 255}, {0, 255, 0, 255}});
    simulation->reload(std::array{paint});
    EXPECT_THAT(middle(frame()), Near(0, 255, 0, 0));
    simulation->reload(std::array{write("level.scene", scene + "Position 2 0 0\n")});
    EXPECT_THAT(middle(frame()), Near(0, 0, 0, 0));
    EXPECT_THAT(frame().at(120, 80), Near(0, 255, 0, 0));
    EXPECT_EQ(stage->renderer().shader_count(), compiled);
}

TEST_F(Editions, AShotShowsWhatScriptsHaveDoneAndTheLevelThatTheyLedTo) {
    write("game/game.toml", "name = 'Two rooms'\nstart = 'first.scene'\n");
    write("game/first.scene", dark + ground + "Player 0 -2 9\nBox\nUnlit\nScript mover.lua\n");
    write("game/second.scene", dark + ground + "Player 0 -2 9\nBox\nUnlit\nColor 0 0 1\n");
    write("game/mover.lua", R"(return { update = function(self)
        self.state.ticks = (self.state.ticks or 0) + 1
        self.position = vec(self.state.ticks / 5, 0, 0)
        self.color = vec(1, 0, 0)
        if self.state.ticks == 5 then level.spawn("Sprite", { position = vec(-2, 0, 0), color = vec(0, 1, 0) }) end
        if self.state.ticks == 20 then level.load("second.scene") end
    end })");
    const auto after = [&](const char* ticks) {
        return shoot(path("game"), "0,0,4,0,0", {"--size", "160x160", "--fov", "90", "--ticks", ticks});
    };
    const Picture first = after("10");
    EXPECT_THAT(first.at(120, 80), Near(255, 0, 0, 0));
    EXPECT_THAT(first.at(40, 80), Near(0, 255, 0, 20));
    const Picture second = after("30");
    EXPECT_THAT(middle(second), Near(0, 0, 255, 0));
    EXPECT_THAT(second.at(40, 80), Near(0, 0, 0, 0));
}

TEST_F(Editions, TheQualityCanChangeDuringPlay) {
    const std::string scene = "Environment\nAmbient 0.2 0.2 0.2\n" + ground + lights + "Box\nMass 1\nPosition 0 -1 0\n";
    Options low;
    low.view = {Quality::low, 0.5f};
    begin(scene, low);
    const Picture wanted = frame();
    begin(scene);
    EXPECT_GT(count_differences(frame(), wanted), 100);
    stage->set_settings(low.view);
    EXPECT_EQ(count_differences(frame(), wanted), 0);
}

}  // namespace
}  // namespace firsthand::test
