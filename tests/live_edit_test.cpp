#include "app/live_edit.h"

#include <fstream>

#include "support/sandbox.h"

namespace firsthand::test {
namespace {

// Files are saved as an editor saves them, and noticed as `play` notices them.
class Editing : public Sandbox {
protected:
    void SetUp() override {
        write("game/game.toml", "start = 'levels/a.scene'");
        write("game/levels/a.scene", scene("3 0 0", "Color 1 0 0"));
        write("game/a.lua", counter("1"));
        write("game/step.lua", "return 1");
        write("game/m.obj", "mtllib m.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
        write("game/m.mtl", "newmtl m\nmap_Kd t.png\n");
        write_color("game/t.png", {255, 0, 0, 255});
        game = open("game", "0 move 0 1\n20 move 0 0");
        ASSERT_THAT(problems.errors, IsEmpty());
        edit.emplace(game->simulation);
        step(40);
    }

    static std::string scene(const std::string& position, const std::string& more) {
        return floor_block +
               "Player 0 0 0\nModel m.obj\nName model\nPosition 5 0 0\nEntity pickup\nItem a\nPosition 0 1 -1\n" +
               "Box\nScript a.lua\nPosition " + position + '\n' + more + '\n';
    }

    static std::string counter(const std::string& amount) {
        return "return {start = function(self) game.state.it, self.state.count, self.scale = self, 0, vec(2, 2, 2) "
               "end,\n"
               "update = function(self) self.state.count = self.state.count + " +
               amount + "\nself.position = self.position + vec(0, 1, 0) end}";
    }

    void step(int ticks) {
        for (; ticks > 0; --ticks) game->simulation.tick(game->scripted_command());
    }

    bool save(const Path& name, std::string_view text) {
        std::ofstream(path(name)) << text;
        return edit->poll().state_changed;
    }

    std::string ask(const std::string& line) { return game->simulation.console(line); }

    const Model& model() {
        const Level& level = game->simulation.level();
        return level.content->models[level.entities.find<ModelShape>(level.entities.named("model"))->path.asset];
    }

    std::unique_ptr<firsthand::Run> game;
    std::optional<LiveEdit> edit;
};

TEST_F(Editing, ASceneShowsItsEditAndKeepsAllElse) {
    const dvec3 feet = game->simulation.player().mover.position;
    EXPECT_TRUE(save("game/levels/a.scene", "Box\nName new\n" + scene("3 0 0", "Color 0 1 0")));
    EXPECT_EQ(ask("game.state.it.color, game.state.it.position, game.state.it.state.count, #level.all('pickup'), "
                  "level.find('new')"),
              "vec(0, 1, 0)\tvec(3, 40, 0)\t40\t0\tnew");
    EXPECT_EQ(game->simulation.player().mover.position, feet);
    save("game/levels/a.scene", scene("7 0 0", "Color 0 1 0"));
    EXPECT_EQ(ask("game.state.it.position, game.state.it.scale.x, level.find('new')"), "vec(7, 0, 0)\t2.0\tnil");
}

TEST_F(Editing, AScriptAndWhatItRequiresKeepTheirState) {
    save("game/a.lua", "local step = require('step')\n" + counter("step * 100"));
    step(1);
    save("game/step.lua", "return 10");
    step(1);
    EXPECT_EQ(ask("game.state.it.state.count"), "1140");
}

TEST_F(Editing, ABrokenFileShowsItsErrorAndTheLastGoodVersionRunsUntilItIsMended) {
    const std::vector<std::array<std::string, 3>> edits{
        {"game/a.lua", "\nreturn {", "a.lua:2: unexpected symbol"},
        {"game/levels/a.scene", "Box\nSize 1", "a.scene:2: Size takes 3 numbers"},
        {"game/game.toml", "start = ", "game.toml:1:"},
        {"game/m.obj", "f 1 2 9", "m.obj:1:"},
        {"game/t.png", "no picture", "t.png"}};
    for (int count = 40; const auto& [name, text, message] : edits) {
        const std::string good = *read_file(path(name));
        save(name, text);
        EXPECT_THAT(game->simulation.errors(), ElementsAre(Says(message)));
        step(1);
        EXPECT_EQ(ask("game.state.it.state.count"), std::to_string(++count));
        EXPECT_EQ(model().meshes.at(0).triangle_count, 1);
        save(name, good);
        EXPECT_THAT(game->simulation.errors(), IsEmpty());
    }
}

TEST_F(Editing, AModelItsTextureAndItsCollisionFollowTheirFiles) {
    write_color("game/t.png", {0, 0, 255, 255});
    EXPECT_TRUE(edit->poll().state_changed);
    EXPECT_THAT(
        game->simulation.level().content->images[model().materials.back().map(Slot::color).texture].texel(0, {0, 0}),
        Near(0, 0, 1, 0));
    EXPECT_EQ(ask("space.ray(vec(5.1, 3, 1), vec(0, 0, -1), 9)"), "nil");
    save("game/m.obj", "v 0 0 0\nv 1 0 0\nv 0 9 0\nf 1 2 3\n");
    EXPECT_EQ(ask("space.ray(vec(5.1, 3, 1), vec(0, 0, -1), 9).entity"), "model");
}

TEST_F(Editing, SettingsANewPrefabAndAFileThatWasMissingAreTakenIn) {
    save("game/game.toml", "start = 'levels/a.scene'\n[player]\nwalk_speed = 9\nitems = ['flashlight']");
    EXPECT_EQ(ask("player:tuning('walk_speed'), player.item"), "9.0\tflashlight");
    save("game/levels/a.scene", scene("3 0 0", "Entity lamp\nName lamp"));
    EXPECT_THAT(game->simulation.errors(), ElementsAre(Says("unknown prefab 'lamp'")));
    write("game/prefabs/lamp.scene", "Light\nRange 3");
    edit->poll();
    EXPECT_EQ(ask("level.find('lamp').range"), "3.0");
}

TEST_F(Editing, AStartThatIsNewOrMendedRunsOnce) {
    save("game/b.lua", "return {}");
    save("game/levels/a.scene", scene("3 0 0", "Point\nScript b.lua"));
    for (const char* body : {"error('no')", "game.state.runs = (game.state.runs or 0) + 1", "game.state.runs = 9"})
        save("game/b.lua", std::string("return {start = function() ") + body + " end}");
    EXPECT_EQ(ask("game.state.runs"), "1");
}

TEST_F(Editing, OtherFilesChangeNothing) {
    EXPECT_FALSE(save("game/notes.txt", "a"));
    EXPECT_FALSE(save("game/.#a.lua", "a"));
    const std::uint64_t hash = game->simulation.hash();
    EXPECT_TRUE(save("game/a.lua", counter("1")));
    EXPECT_EQ(game->simulation.hash(), hash);
}

}  // namespace
}  // namespace firsthand::test
