#include "gameplay/trace.h"
#include "support/sandbox.h"
#include "support/shapes.h"
#include "world/scene_reader.h"

namespace firsthand::test {
namespace {

class Scenes : public Sandbox {
protected:
    Entities read(std::string_view text) {
        problems = {};
        Content content({path("a.scene")});
        Prefabs prefabs;
        Library library(content, prefabs, nullptr, problems);
        return read_scene(text, "a.scene", library, problems);
    }
};

TEST_F(Scenes, PropertiesBelongToTheirBlockInAnyOrderAndCase) {
    const Entities entities = read(
        "# A comment.\nmodel My Models/a#1.obj  # Another.\nUNLIT\nscale 2 3\t4\nSolid off\nColor 1 .5 0\n\nBox\nSize "
        "1 2 3\nPlayer 1 2 3\nYaw 90");
    ASSERT_THAT(problems.errors, IsEmpty());
    const EntityId model = entities.all<ModelShape>()[0].id;
    EXPECT_EQ(entities.find<ModelShape>(model)->path.name, "My Models/a#1.obj");
    EXPECT_EQ(entities.find<Transform>(model)->scale, dvec3(2, 3, 4));
    EXPECT_EQ(entities.find<Surface>(model)->color.srgb, vec3(1, 0.5, 0));
    EXPECT_TRUE(entities.find<Surface>(model)->unlit);
    EXPECT_FALSE(entities.find<Surface>(model)->solid);
    EXPECT_TRUE(entities.find<Surface>(entities.all<BoxShape>()[0].id)->solid);
    EXPECT_EQ(entities.only<BoxShape>()->size, dvec3(1, 2, 3));
    EXPECT_EQ(entities.only<PlayerStart>()->position, dvec3(1, 2, 3));
    EXPECT_EQ(entities.only<PlayerStart>()->yaw, 90);
}

TEST_F(Scenes, EachFaultIsOneErrorWithItsLineAndCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"Box\nPostion 1 2 3", "a.scene:2: unknown keyword 'Postion'; did you mean 'Position'?"},
        {"Modle a.obj\nPosition 1 2 3\nTexture0 a.png", "a.scene:1: unknown keyword 'Modle'; did you mean 'Model'?"},
        {"Box\nPosition 1 2", "a.scene:2: Position takes 3 numbers, but has 2"},
        {"Box\nSize 1 2 3 4", "a.scene:2: Size takes 3 numbers, but has 4"},
        {"Box\nPosition 1,5 2 3", "a.scene:2: Position: '1,5' is not a number; write decimals with a point"},
        {"Box\nScale nan 1 1", "a.scene:2: Scale: 'nan' is not a number"},
        {"Box\nColor 255 0 0", "a.scene:2: Color takes numbers from 0 to 1, not '255 0 0'"},
        {"Sun\nDirection 0 0 0", "a.scene:2: Direction takes three numbers that are not all 0, not '0 0 0'"},
        {"Box\nSolid maybe", "a.scene:2: Solid takes on or off, not 'maybe'"},
        {"Box\nFilter nearst", "a.scene:2: Filter cannot be 'nearst'; did you mean 'nearest'?"},
        {"Position 1 2 3", "a.scene:1: Position belongs in a block such as Model, not before the first block"},
        {"Sun\nSize 1 1 1", "a.scene:2: Size belongs in a block such as Box, not in Sun"},
        {"Model", "a.scene:1: Model needs a name after it"},
        {"Box 1 2 3", "a.scene:1: Box takes nothing after it"},
        {"Skybox\na.png\nb.png\nBox", "a.scene:1: Skybox takes six images"},
        {"Box\nName a\nBox\nName a", "a.scene:4: the name 'a' is already used on line 2"},
        {"Box\nParent b", "a.scene:2: no entity has the name 'b'"},
        {"Box\nName a\nParent b\nBox\nName b\nParent a", "a.scene:6: 'a' cannot be the parent: that would make a loop"},
        {"# Nothing.\n", "a.scene: the scene is empty"},
    };
    for (const auto& [text, message] : cases) {
        read(text);
        EXPECT_THAT(problems.errors, ElementsAre(Says(message)));
    }
}

TEST_F(Scenes, WhatIsNotBuiltYetIsAWarning) {
    read("Terrain\nSeed 4\nBox");
    EXPECT_THAT(problems.errors, IsEmpty());
    EXPECT_THAT(problems.warnings, ElementsAre(Says(":1: Terrain is not supported yet")));
}

TEST_F(Scenes, ATransformIsLocalToItsParent) {
    const auto game = start(
        "Box\nName child \"one\"\nParent arm\nPosition 1 0 0\nBox\nName arm\nPosition 0 5 0\nRotation 0 90 0\nScale 2 "
        "2 2");
    game->simulation.tick({});
    EXPECT_THAT(Tracer().line(game->simulation), HasSubstr(R"("child \"one\"":{"position":[0,5,-2],)"));
    const LevelSize size = measure_level(game->simulation.level());
    EXPECT_EQ(size.triangles, 24);
    EXPECT_THAT(size.bounds.low, Near(-1, 4, -3, 0));
}

TEST_F(Scenes, AreTheSameWithWindowsLineEndsAndAByteOrderMark) {
    const std::uint64_t plain = start("Box\nName été\nPlayer 0 1 0\n")->simulation.hash();
    EXPECT_EQ(start("\xEF\xBB\xBF"
                    "Box \r\n\tName été\r\nPlayer 0 1 0")
                  ->simulation.hash(),
              plain);
    EXPECT_NE(start("Box\nName ete\nPlayer 0 1 0\n")->simulation.hash(), plain);
}

TEST_F(Scenes, ALooseSceneFindsFilesOneFolderUpAsJustDownsDo) {
    write("Data/Geometry/wall.obj", square_obj);
    for (const char* side : {"a", "b", "c", "d", "e", "f"})
        write_color(Path("Data/Sky") / (side + std::string(".bmp")), {9, 9, 9, 255});
    load(write(
        "Data/Level0.scene",
        "Skybox\nData/Sky/a.bmp\nData/Sky/b.bmp\nData/Sky/c.bmp\nData/Sky/d.bmp\nData/Sky/e.bmp\nData/Sky/f.bmp\n\n"
        "Model Data/Geometry/wall.obj\nTexture0 Data/Sky/a.bmp\nScale .25 .25\t.25\n\nPlayer 0 0 0"));
    EXPECT_THAT(problems.errors, IsEmpty());
    EXPECT_THAT(problems.warnings, IsEmpty());
    load(write("Data/More/Deeper.scene", "Model Data/Geometry/wall.obj"));
    EXPECT_THAT(problems.errors, ElementsAre(Says("Deeper.scene:1: cannot find the model 'Data/Geometry/wall.obj'")));
}

TEST_F(Scenes, AGameSetsThePlayersDefaultsAndFindsFilesUpToItsFolder) {
    write("game/game.toml",
          "name = \"Mine\"\nstart = \"levels/one/first.scene\"\n[player]\nwalk_speed = 6\nhealth = 50.5\n");
    write("game/models/wall.obj", square_obj);
    write("game/levels/one/first.scene", "Model models/wall.obj");
    for (const char* name : {"game", "game/levels/one/first.scene"}) {
        EXPECT_EQ(measure_level(load(name)).triangles, 2);
        const Game game = open_game(path(name), problems);
        EXPECT_EQ(game.name, "Mine");
        EXPECT_EQ(game.player.move.walk_speed, 6);
        EXPECT_EQ(game.player.health, 50.5);
    }
    write("game/game.toml", "start = \"levels/one/first.scene\"\n[player]\nwalk_sped = 6\ngravity = \"high\"\n");
    load("game");
    EXPECT_THAT(problems.errors,
                ElementsAre(Says("game.toml:4: gravity takes a number"),
                            Says("game.toml:3: unknown player setting 'walk_sped'; did you mean 'walk_speed'?")));
}

TEST_F(Scenes, TheEyeFollowsThePlayersHeightAndMustFitInsideIt) {
    write("a.scene", "Box");
    EXPECT_FLOAT_EQ(
        open_game(write("game.toml", "start = 'a.scene'\n[player]\nheight = 0.9"), problems).player.eye_height, 0.825f);
    load(write("game.toml", "start = 'a.scene'\n[player]\neye_height = 2"));
    EXPECT_THAT(problems.errors,
                ElementsAre(Says("game.toml:2: eye_height is 2, which is more than the height of 1.8")));
}

TEST_F(Scenes, OneWithNothingToSeeOrStandOnSaysSo) {
    load(write("a.scene", "Player 0 0 0"));
    EXPECT_THAT(problems.warnings, ElementsAre(Says("a.scene: the scene has no Model or Box")));
}

TEST_F(Scenes, AGameReadsNothingOutsideItsFolder) {
    write("game/game.toml", "start = \"a.scene\"");
    write("outside.obj", square_obj);
    write("outside.mtl", "newmtl a\n");
    write("game/inside.obj", "mtllib ../outside.mtl\n" + square_obj);
    std::filesystem::create_symlink(path("outside.obj"), path("game/link.obj"));
    for (const std::string& name :
         {std::string("../outside.obj"), path("outside.obj").string(), std::string("link.obj")}) {
        write("game/a.scene", "Model " + name);
        load("game");
        EXPECT_THAT(problems.errors, ElementsAre(Says("is outside the game's folder"))) << name;
    }
    write("game/a.scene", "Model inside.obj");
    load("game");
    EXPECT_THAT(problems.warnings, ElementsAre(Says("'../outside.mtl' is outside the game's folder")));
}

TEST(Entities, AnOldIdNeverNamesItsSlotsNextUser) {
    Entities entities;
    const EntityId first = entities.create();
    const EntityId second = entities.create();
    entities.edit<Identity>(first).name = "first";
    entities.edit<Identity>(second).name = "second";
    entities.destroy(first);
    const EntityId third = entities.create();
    entities.edit<Identity>(third).name = "third";
    EXPECT_EQ(third.index, first.index);
    EXPECT_FALSE(entities.alive(first));
    EXPECT_EQ(entities.find<Identity>(first), nullptr);
    EXPECT_EQ(entities.find<Identity>(second)->name, "second");
}

TEST(Entities, TheHashFollowsEveryEditAndNothingElse) {
    Entities entities;
    const EntityId id = entities.create();
    entities.edit<Transform>(id);
    const std::uint64_t before = entities.hash();
    entities.edit<Transform>(id).rotation.z = 1;
    EXPECT_NE(entities.hash(), before);
    entities.edit<Transform>(id).rotation.z = 0;
    entities.destroy(entities.create());
    EXPECT_EQ(entities.hash(), before);
}

}  // namespace
}  // namespace firsthand::test
