#include <fmt/core.h>

#include "live_picture.h"
#include "support/shapes.h"

namespace firsthand::test {
namespace {

constexpr std::array both_looks{Look::modern, Look::ps1};

class Emitting : public LivePicture {
protected:
    void load_emitter(const std::string& properties) {
        level = load(write("a.scene", "Box\nParticles\nName source\nVariety 0\n" + properties));
        source = level.entities.named("source");
        emitters.load(level, 0, true);
    }

    // As a tick that ended at `seconds` would.
    void change(double seconds, FunctionRef<void(Entities&)> edit_them) {
        level.entities.begin_tick();
        edit_them(level.entities);
        emitters.notice(level.entities, source, seconds);
    }

    std::vector<Particle> at(double seconds) const {
        std::vector<Particle> particles;
        for (const auto& entry : emitters.all()) {
            entry.second.visit(seconds, [&](const Particle& particle) {
                EXPECT_EQ(entry.second.bounds().distance_squared(particle.position), 0);
                particles.push_back(particle);
            });
        }
        return particles;
    }

    Level level;
    EntityId source;
    Emitters emitters;
};

TEST_F(Emitting, ASteadyOneHasAlwaysBeenRunning) {
    load_emitter("Rate 50\nLife 2\nWander 1\nArea 3 1 2\nGravity 2\nSpread 360\n");
    for (const double seconds : {0.0, 0.71, 1e5}) EXPECT_NEAR(at(seconds).size(), 100, 1) << seconds;
}

TEST_F(Emitting, FlightMatchesSteppingItInSmallSteps) {
    load_emitter("Burst 1\nLife 3\nSpread 0\nDirection 1 1 0\nSpeed 7\nGravity 9\nDrag 0.8\n");
    dvec3 position(0);
    dvec3 velocity = glm::normalize(dvec3(1, 1, 0)) * 7.0;
    for (int i = 0; i < 20'000; ++i) {
        velocity += (dvec3(0, -9, 0) - velocity * 0.8) * 1e-4;
        position += velocity * 1e-4;
    }
    ASSERT_EQ(at(2).size(), 1);
    EXPECT_THAT(at(2)[0].position, Near(position.x, position.y, 0, 0.01));
    EXPECT_THAT(at(2)[0].velocity, Near(velocity.x, velocity.y, 0, 0.01));
}

TEST_F(Emitting, ABurstComesOnceAndAgainWhenAskedOrEnabled) {
    load_emitter("Burst 30\n");
    EXPECT_EQ(at(0.5).size(), 30);
    EXPECT_THAT(at(1.5), IsEmpty());
    change(2, [&](Entities& all) { all.edit<Particles>(source).speed = 2; });
    EXPECT_THAT(at(2.1), IsEmpty());
    change(3, [&](Entities& all) { ++all.edit<Particles>(source).bursts; });
    EXPECT_EQ(at(3).size(), 30);
    change(3.2, [&](Entities& all) { all.edit<Transform>(source).enabled = false; });
    change(3.4, [&](Entities& all) { all.edit<Transform>(source).enabled = true; });
    EXPECT_EQ(at(3.5).size(), 60);
}

TEST_F(Emitting, AMovingOneLeavesAnEvenTrailThatOutlivesIt) {
    load_emitter("Rate 200\nSpeed 0\nLife 0.5\n");
    for (int tick = 1; tick <= 60; ++tick)
        change(tick / 60.0, [&](Entities& all) { all.edit<Transform>(source).position.x = tick / 6.0; });
    const std::vector<Particle> trail = at(1);
    ASSERT_NEAR(trail.size(), 100, 1);
    for (std::size_t i = 1; i < trail.size(); ++i)
        EXPECT_NEAR(trail[i].position.x - trail[i - 1].position.x, 0.05, 1e-6);
    EXPECT_LT(emitters.all().begin()->second.spells.size(), 36);

    change(61 / 60.0, [&](Entities& all) { all.destroy(source); });
    emitters.forget(level.entities, 1.25);
    EXPECT_NEAR(at(1.25).size(), 50, 1);
    emitters.forget(level.entities, 2);
    EXPECT_THAT(emitters.all(), IsEmpty());
}

TEST_F(Emitting, TheSameTickGivesTheSamePictureHoweverManyFramesCameBefore) {
    const auto picture_at = [&](int ticks, int ticks_a_frame) {
        begin(dark + "Box\nPosition 0 -9 0\nParticles\nName source\nRate 90\n");
        for (int tick = 1; tick <= ticks; ++tick) {
            edit<Transform>("source").position.x = tick * 0.03;
            step();
            if (tick % ticks_a_frame == 0) frame();
        }
        return frame();
    };
    const Picture picture = picture_at(40, 100);
    EXPECT_GT(blot_in(picture).weight, 50);
    EXPECT_EQ(count_differences(picture_at(40, 3), picture), 0);
    EXPECT_GT(count_differences(picture_at(44, 100), picture), 50);
}

class Flat : public LivePicture {
protected:
    const std::string nothing = dark + "PS1\nLines 0\nBox\nPosition 0 -90 0\n";
    const std::string wall = "Box\nName wall\nSize 4 4 1\nPosition 0 0 -0.5\n";
};

TEST_F(Flat, EachOfTheKitsShows) {
    const std::string scene = plain_environment + "Ambient 0.5 0.5 0.5\nLight\nIntensity 0\n" + wall;
    const Arguments more{"--ticks", "8", "--fov", "30"};
    const Picture bare = draw(scene, "0,0,3,0,0", more);
    for (const char* name : {"sparks", "dust", "scorch", "smoke", "fire"}) {
        const Picture picture = draw(fmt::format("{}Entity {}\nPosition 0 0 0.05\n", scene, name), "0,0,3,0,0", more);
        EXPECT_GT(count_differences(picture, bare, 10), 30) << name;
    }
}

TEST_F(Flat, HundredsOfEffectsAreAFewDraws) {
    begin(dark + wall);
    frame();
    const std::size_t without = stats.draw_calls;
    for (int i = 0; i < 200; ++i) {
        const dvec3 place = dvec3(i % 20 - 10, i / 20 - 5, 0.005 * i) * 0.2;
        spawn<Decal, Beam, Particles>(place);
        entities().edit<Particles>(spawn<>(place)).blend = Blend::alpha;
    }
    step(30);
    frame();
    EXPECT_GT(stats.triangles, 5000);
    EXPECT_LE(stats.draw_calls, without + 8);
}

TEST_F(Flat, EffectsAreFoggedHiddenByWallsAndSortedWithGlass) {
    for (const std::string effect :
         {"Sprite\nSize 3\n", "Particles\nSize 2\nSpeed 0\n", "Beam\nPosition -3 0 0\nTo 6 0 0\nWidth 2\n"}) {
        for (const Look look : both_looks) {
            const auto seen = [&](const std::string& scene) {
                begin(scene + effect);
                stage->set_look(look);
                return middle(frame());
            };
            EXPECT_GT(seen(nothing).g, 200) << effect;
            EXPECT_EQ(seen(dark + "Fog 0 0 0 1 3\n" + "Box\nPosition 0 -90 0\n").g, 0) << effect;
            EXPECT_EQ(seen(nothing + "Light\nIntensity 0\nBox\nPosition 0 0 2\n").g, 0) << effect;
        }
    }
    const std::string glass = "Box\nSize 9 9 0.01\nUnlit\nColor 0 0 0\nOpacity 0.9\nPosition 0 0 ";
    EXPECT_GT(middle(draw(nothing + "Sprite\n" + glass + "-1")).g, 200);
    EXPECT_LT(middle(draw(nothing + "Sprite\n" + glass + "1")).g, 100);
}

TEST_F(Flat, ASpriteFacesTheEyeAndPlaysItsFrames) {
    write_image("strip.png", {2, 2}, {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, Rgba8(0)});
    begin(nothing + "Sprite\nName s\nTexture strip.png\nFrames 2\nSize 2\nFrameRate 2\n");
    for (const double yaw : {0, 90, 200}) {
        camera.orientation = orientation({yaw, -30});
        camera.position = camera.orientation * dvec3(0, 0, 4);
        const Picture picture = frame();
        EXPECT_THAT(picture.at(80, 70), Near(255, 0, 0, 0));
        EXPECT_THAT(picture.at(80, 90), Near(0, 0, 255, 0));
        EXPECT_NEAR(blot_in(picture).weight, 20 * 40, 1);
    }
    step(31);
    EXPECT_THAT(frame().at(80, 70), Near(0, 255, 0, 0));
    EXPECT_NEAR(blot_in(frame()).weight, 20 * 20, 1);
    edit<Sprite>("s").upright = true;
    camera = {{0, 4, 0}, orientation({0, -90}), 90};
    EXPECT_EQ(blot_in(frame()).weight, 0) << "from above, it is edge on";
}

TEST_F(Flat, ABeamRunsToItsEndAndFadesWithItsLifetime) {
    begin(nothing + "Beam\nName ray\nPosition -2 1 0\nRotation 0 -90 0\nTo 0 0 -3\nWidth 0.4\nGlow 1\nFade 1\n");
    const Blot whole = blot_in(frame());
    EXPECT_NEAR(glm::distance(whole.center, dvec2(70, 60)), 0, 1);
    edit<Lifetime>("ray").seconds = 0.1f;
    EXPECT_LT(blot_in(frame()).weight, whole.weight / 2);
}

TEST_F(Flat, ADecalIsClippedToItsSurfaceAndLitLikeIt) {
    write_color("red.png", {255, 0, 0, 255});
    const std::string scene = nothing + wall + "Light\nPosition 1 0 1\nShadows on\n";
    for (const Look look : both_looks) {
        begin(scene);
        stage->set_look(look);
        const Picture bare = frame();
        begin(scene + "Decal\nTexture red.png\nPosition 2 0 0.1\nSize 1\n");
        stage->set_look(look);
        const Picture marked = frame();
        EXPECT_NEAR(count_differences(marked, bare, 20), 10 * 20, 12) << "half of it is past the wall's edge";
        EXPECT_NEAR(marked.at(114, 80).r, bare.at(114, 80).r, look == Look::ps1 ? 18 : 2);
        EXPECT_EQ(marked.at(114, 80).g, 0);
    }
}

TEST_F(Flat, ADecalRidesItsParentAndGoesWithItsWall) {
    write_color("white.png", Rgba8(255));
    begin(nothing + "Light\nIntensity 0\n" + wall +
          "Box\nName crate\nMass 1\nPosition 0 0 0.5\nDecal\nTexture white.png\nLit off\nParent crate\nPosition 0.5 0 "
          "0.5\n"
          "Size 0.6\nDepth 2\nDecal\nName mark\nTexture white.png\nLit off\nPosition 0 1.5 0\nEnabled off\n");
    const Blot before = blot_in(frame());
    EXPECT_NEAR(before.weight, 8 * 16, 10) << "none of it is on the wall behind";
    edit<Transform>("crate").rotation.z = 180;
    edit<Transform>("crate").position.y = -0.75;
    const Blot after = blot_in(frame());
    EXPECT_NEAR(after.center.x - 80, 80 - before.center.x, 0.6);
    EXPECT_NEAR(after.center.y, 100, 0.6);

    entities().destroy(named("crate"));
    edit<Transform>("mark").enabled = true;
    EXPECT_GT(blot_in(frame()).weight, 10);
    entities().destroy(named("wall"));
    EXPECT_EQ(blot_in(frame()).weight, 0);
}

TEST_F(Flat, DebugLinesAreThinAtAnyDistanceAndMayStartBehindTheEye) {
    begin(nothing);
    for (const Look look : both_looks) {
        Moment now = moment();
        now.look = look;
        for (const double distance : {1, 300}) {
            now.lines = {{{-distance / 2, 0, 4 - distance}, {distance / 2, 0, 4 - distance}, {0, 1, 0}}};
            EXPECT_NEAR(blot_in(frame(now)).weight, 120, 42);
        }
        now.lines = {{{0, -1, 50}, {0, -1, 0}, {1, 0, 0}}};
        const Picture picture = frame(now);
        EXPECT_EQ(std::max(picture.at(79, 158).r, picture.at(80, 158).r), 255);
        EXPECT_LT(blot_in(picture).weight, 130);
    }
}

}  // namespace
}  // namespace firsthand::test
