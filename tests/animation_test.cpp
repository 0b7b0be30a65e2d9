#include <fmt/core.h>

#include "gameplay/animation.h"
#include "gameplay/world.h"
#include "support/gltf_builder.h"
#include "support/sandbox.h"

namespace firsthand::test {
namespace {

// The entity `marker` rides on the bone `tip` of the entity `figure`.
class Animations : public Sandbox {
protected:
    void begin(const std::string& figure, const std::string& rest = "") {
        write("a.glb", glb.bytes());
        game = start(scene(figure) + rest);
    }

    static std::string scene(const std::string& figure, const std::string& file = "a.glb") {
        return fmt::format("Player 0 0 9\n{}Model {}\nName figure\n{}\nPoint\nName marker\nParent figure\nBone tip\n",
                           floor_block, file, figure);
    }

    void step(int ticks) const {
        for (int i = 0; i < ticks; ++i) game->simulation.tick({});
    }

    [[nodiscard]] std::string lua(const std::string& line) const {
        return game->simulation.console("local figure, marker = level.find('figure'), level.find('marker') " + line);
    }

    [[nodiscard]] dvec3 marker(std::string_view name = "marker") const {
        const Entities& entities = game->simulation.level().entities;
        return entities.world_transform(entities.named(name))[3];
    }

    [[nodiscard]] std::string heard() const { return lua("return table.concat(figure.state, ' ')"); }

    void write_listener() const {
        write("listener.lua", R"(
            local function note(self, what) table.insert(self.state, what .. '@' .. math.floor(game.seconds * 60 + 0.5)) end
            return { on_clip_event = note, on_clip_end = note })");
    }

    std::vector<Problem> errors_of(const std::string& text) {
        write("a.glb", glb.bytes());
        load(write("a.scene", text));
        return problems.errors;
    }

    Glb glb = skinned_square();
    std::unique_ptr<firsthand::Run> game;
};

TEST_F(Animations, StepLinearAndCubicKeysPlayAsGltfSays) {
    glb.add_clip("step", 2, "translation", {0, 0.5, 2}, {0, 0, 0, 1, 0, 0, 5, 0, 0}, "STEP");
    glb.add_clip("late", 2, "translation", {1, 2}, {3, 0, 0, 5, 0, 0});
    // Slopes are by the second, so this is x = t³ for two seconds.
    glb.add_clip("cubic", 2, "translation", {0, 2}, {9, 9, 9, 0, 0, 0, 0, 0, 0, 12, 0, 0, 8, 0, 0, 9, 9, 9},
                 "CUBICSPLINE");
    for (const auto& [clip, ticks, x] : {std::tuple("step", 29, 0.0),
                                         {"step", 31, 1},
                                         {"step", 119, 1},
                                         {"late", 30, 3},
                                         {"late", 75, 3.5},
                                         {"cubic", 30, 0.125},
                                         {"cubic", 90, 3.375}}) {
        begin(fmt::format("Clip {}", clip));
        step(ticks);
        EXPECT_THAT(marker(), Near(x, 0, 0, 1e-5)) << clip << " after " << ticks;
    }
}

TEST_F(Animations, ATurnGoesTheShortWayAtAnEvenPace) {
    const auto [sin, cos] = sin_cos(170.0 / 2);
    glb.add_clip("turn", 1, "rotation", {0, 1}, {0, 0, 0, 1, 0, 0, static_cast<float>(-sin), static_cast<float>(-cos)});
    begin("Clip turn");
    for (int tick = 1; tick < 60; ++tick) {
        step(1);
        EXPECT_NEAR(arc_tangent(-marker().x, marker().y), 170.0 * tick / 60, 0.01);
    }
}

TEST_F(Animations, ALoopWrapsAndAnyOtherClipHoldsItsLastFrame) {
    begin("Clip slide\nClipSpeed 2");
    step(45);
    EXPECT_THAT(marker(), Near(1, 1, 0, 1e-5));
    begin("Clip slide\nLoop off\nClipTime 0.5");
    EXPECT_THAT(marker(), Near(1, 1, 0, 1e-5));
    step(100);
    EXPECT_THAT(marker(), Near(2, 1, 0, 1e-5));
}

TEST_F(Animations, AFadeIsEvenAndOneThatCutsItShortDoesNotJump) {
    begin("Clip raised");
    EXPECT_EQ(lua("figure:play('sunk', {fade = 0.5})"), "");
    step(15);
    EXPECT_THAT(marker(), Near(0, 2, -1, 1e-5));
    EXPECT_EQ(lua("figure:play('slide', {fade = 0.5})"), "");
    EXPECT_THAT(marker(), Near(0, 2, -1, 1e-5));
    step(15);
    EXPECT_THAT(marker(), Near(0.25, 1.5, -0.5, 1e-5));
    EXPECT_EQ(lua("figure.clip_speed = 0"), "");
    step(20);
    EXPECT_THAT(marker(), Near(0.25, 1.5, -0.5, 1e-5));
    EXPECT_EQ(lua("figure:play('slide')"), "");  // Only the speed.
    step(15);
    EXPECT_THAT(marker(), Near(1, 1, 0, 1e-5));
}

TEST_F(Animations, EventsComeOnceEachTimeRoundAndTheEndOnlyOnce) {
    write_listener();
    const std::string events =
        "Script listener.lua\nClip slide\nClipEvent slide 0.5 mid\nClipEvent slide 0 first\nClipEvent raised 0.1 "
        "other\n";
    begin(events);
    step(125);
    EXPECT_EQ(heard(), "first@1 mid@30 first@60 mid@90 first@120");
    begin(events + "Loop off");
    step(125);
    EXPECT_EQ(heard(), "first@1 mid@30 slide@60");
}

TEST_F(Animations, APartsEventsReachItsPrefabAndItsSignals) {
    write_listener();
    write("a.glb", glb.bytes());
    write("prefabs/puppet.scene",
          "Point\nScript listener.lua\nModel a.glb\nClip slide\nLoop off\nClipEvent slide 0.25 Step");
    game = start(
        floor_block +
        "Entity puppet\nName figure\nSignal step marker disable\nSignal clip_end marker enable\nPoint\nName marker");
    step(20);
    EXPECT_EQ(lua("return marker.enabled"), "false");
    step(50);
    EXPECT_EQ(lua("return marker.enabled"), "true");
    EXPECT_EQ(heard(), "Step@15 slide@60");
}

TEST_F(Animations, WhatIsOnABoneIsInMetresAndCanBePutAnywhere) {
    glb.json["nodes"][1]["scale"] = {0.01, 0.01, 0.01};
    begin("Clip raised\nPosition 5 0 0", "Position 0 0 1");
    EXPECT_THAT(marker(), Near(5, 0.03, 1, 1e-5));
    EXPECT_EQ(lua("marker.world_position = vec(1, 2, 3)"), "");
    EXPECT_THAT(marker(), Near(1, 2, 3, 1e-5));
    EXPECT_EQ(lua("marker.bone = nil"), "");
    EXPECT_THAT(marker(), Near(1, 1.97, 3, 1e-5));
}

TEST_F(Animations, EachThingFollowsItsOwnBone) {
    begin("Clip slide", "Point\nName twin\nParent figure\nBone tip\nPoint\nName low\nParent figure\nBone base");
    step(30);
    EXPECT_THAT(marker("twin"), Near(1, 1, 0, 1e-5));
    EXPECT_THAT(marker("low"), Near(0, 0, 0, 1e-5));
}

TEST_F(Animations, ASaveInTheMiddleOfAFadeGoesOnTheSame) {
    begin("Clip raised");
    EXPECT_EQ(lua("figure:play('slide', {fade = 0.5, loop = false, speed = 0.7})"), "");
    step(10);
    ASSERT_TRUE(game->simulation.save(path("a.save")));
    const dvec3 saved = marker();
    step(10);
    const std::pair later(marker(), game->simulation.hash());
    ASSERT_TRUE(game->simulation.load(path("a.save")));
    EXPECT_EQ(marker(), saved);
    step(10);
    EXPECT_EQ(std::pair(marker(), game->simulation.hash()), later);
}

TEST_F(Animations, NothingChangesOnceAClipHasEnded) {
    begin("Clip slide\nLoop off");
    step(65);
    Entities& entities = game->simulation.edit_entities();
    entities.forget_edits();
    step(5);
    EXPECT_FALSE(entities.was_edited(entities.named("figure")) || entities.was_edited(entities.named("marker")));
}

TEST_F(Animations, ARigidNodeCollidesWhereItIsShown) {
    glb = Glb();
    glb.node()["name"] = "tip";
    glb.add_clip("away", 0, "translation", {0, 1}, {0, 0, 0, 0, 0, -4});
    begin("Clip away\nPosition 0 2 0");
    step(30);
    EXPECT_NEAR(std::stod(lua("return space.ray(vec(0.1, 2, 1), vec(0, 0, -1), 9).distance")), 3, 1e-4);
}

TEST_F(Animations, ScriptsCanAskWhatThereIsAndAreToldOfMistakes) {
    begin("");
    EXPECT_EQ(lua("return table.concat(figure.clips, ' ')"), "slide raised sunk");
    EXPECT_EQ(lua("return figure:clip_length('sunk') == 1 and not figure:clip_length('fly') and not figure.clip"),
              "true");
    EXPECT_THAT(lua("figure:play('slid')"), HasSubstr("did you mean 'slide'?"));
    EXPECT_THAT(lua("figure:play('slide', {speed = -1})"), HasSubstr("speed"));
    EXPECT_THAT(lua("marker:play('slide')"), HasSubstr("it is not animated"));
    EXPECT_THAT(lua("marker.bone = 'tipp'"), HasSubstr("did you mean 'tip'?"));
    EXPECT_EQ(lua("figure.clip = 'raised'"), "");
    EXPECT_THAT(marker(), Near(0, 3, 0, 1e-5));
    EXPECT_EQ(lua("figure.clip = nil"), "");
    EXPECT_THAT(marker(), Near(0, 1, 0, 1e-5));
}

TEST_F(Animations, MistakesInASceneAreNamed) {
    EXPECT_THAT(errors_of("\nModel a.glb\nClip slid"),
                ElementsAre(Says(":2: the model has no clip 'slid'; did you mean 'slide'?")));
    EXPECT_THAT(errors_of("Model a.glb\nName a\nPoint\nParent a\nBone tipp"), ElementsAre(Says("did you mean 'tip'?")));
    EXPECT_THAT(errors_of("Model a.glb\nClipEvent slide 2 late"), ElementsAre(Says("after the end of 'slide'")));
    EXPECT_THAT(errors_of("Model a.glb\nClipEvent slide soon"), ElementsAre(Says("ClipEvent takes a clip, a time")));
    EXPECT_THAT(errors_of("Model gone.glb\nClip slide"), ElementsAre(Says("gone.glb")));
}

TEST_F(Animations, DamagedClipsAreRefused) {
    const auto refusal = [&](int node, const std::vector<float>& times, const std::vector<float>& values) {
        glb = skinned_square();
        glb.add_clip("bad", node, "translation", times, values);
        return errors_of("Model a.glb");
    };
    EXPECT_THAT(refusal(2, {0, 1}, {0, 0, 0}), ElementsAre(Says("'bad' does not have a value for each")));
    EXPECT_THAT(refusal(2, {1, 0}, {0, 0, 0, 1, 1, 1}), ElementsAre(Says("out of order")));
    EXPECT_THAT(refusal(2, {0, 1}, {0, 0, 0, NAN, 1, 1}), ElementsAre(Says("not a number")));
    EXPECT_THAT(refusal(7, {0, 1}, {0, 0, 0, 1, 1, 1}), ElementsAre(Says("node 7")));
}

TEST_F(Animations, BlendersFbxPlaysInSecondsAndMetres) {
    game = start(scene("Clip bend\nLoop off", real_path(kit_folder()).parent_path() / "tests/models/arm.fbx"));
    EXPECT_NEAR(std::stod(lua("return figure:clip_length('bend')")), 1, 1e-3);
    EXPECT_THAT(marker(), Near(0, 2, 0, 1e-3));
    step(30);
    EXPECT_THAT(marker(), Near(-0.707, 1.707, 0, 1e-2));

    // The top of its skin has gone with the bone.
    step(30);
    const Content& content = *game->simulation.level().content;
    const Bounds& swept = content.models.back().rig.clips.at(0).bounds;
    EXPECT_THAT(marker(), Near(-1, 1, 0, 1e-3));
    EXPECT_THAT(swept.low, Near(-1.1, -0.1, -0.2, 0.05));
}

}  // namespace
}  // namespace firsthand::test
