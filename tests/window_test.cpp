#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <csignal>
#include <regex>
#include <thread>

#include "core/text.h"
#include "support/sandbox.h"
#include "support/shapes.h"

namespace firsthand::test {
namespace {

using nlohmann::json;

// The real program in a real window, on an X server of its own, driven by xdotool.
class RealWindow : public Sandbox {
protected:
    void SetUp() override {
        ASSERT_TRUE(eventually([&] { return server_.out().ends_with('\n'); })) << server_.err();
        display_ = variables();
        display_["DISPLAY"] = ':' + std::string(trim(server_.out()));
        write("level.scene", "Environment\nBackground 0.4 0.5 0.7\nAmbient 0.4 0.4 0.4\nPlayer 0 0 0\n" + floor_block +
                                 box_block({0, 0, -9}, {60, 0.6, 2}));
    }

    [[nodiscard]] Process start_tool(const Arguments& command) const { return Process(command, display_, path("")); }

    std::string tool(const Arguments& command) const {
        const Outcome outcome = start_tool(command).wait();
        EXPECT_EQ(outcome.status, 0) << command[0] << ": " << outcome.err;
        return std::string(trim(outcome.out));
    }

    void open(const Arguments& more, const std::string& size = "320x240") {
        ASSERT_NO_FATAL_FAILURE(launch(more, size));
        wait_for_frames();
    }

    void launch(const Arguments& more, const std::string& size = "320x240") {
        Arguments command{program_folder() / "firsthand", "play", "--record", "walk.txt", "--size", size};
        command.insert(command.end(), more.begin(), more.end());
        std::filesystem::remove(path("walk.txt"));
        game.emplace(command, display_, path(""));
        ASSERT_TRUE(eventually([&] {
            return !(window = trim(start_tool({"xdotool", "search", "--name", "Firsthand"}).wait().out)).empty();
        })) << game->err();
        tool({"xdotool", "windowfocus", "--sync", window});
    }

    // One whose level is black, and whose title is red all over.
    void write_game(const std::string& more = "") const {
        write("game/game.toml", "name = 'Trial'\nstart = 'level.scene'\n" + more);
        write("game/level.scene", plain_environment + "Ambient 0 0 0\nPlayer 0 0 0\n" + floor_block);
        write("game/ui/style.css", ".veil { background: #f00 }");
    }

    // Whether the pixel near the top right corner comes to be this colour.
    [[nodiscard]] bool corner_turns(int r, int g, int b) const {
        return eventually([&] {
            const Picture picture = screenshot();
            return testing::Matches(Near(r, g, b, 2))(picture.at(picture.size.x - 3, 3));
        });
    }

    void click(int x, int y) const {
        tool({"xdotool", "mousemove", "--window", window, std::to_string(x), std::to_string(y), "sleep", "0.2",
              "mousedown", "1", "sleep", "0.2", "mouseup", "1", "sleep", "0.2"});
    }

    [[nodiscard]] bool comes_to_log(const std::string& text) const {
        return eventually([&] { return game->err().find(text) != std::string::npos; });
    }

    [[nodiscard]] std::string recording() const { return *read_file(path("walk.txt")); }

    void wait_for(const std::string& line) {
        const auto arrived = [&] { return recording().find(line, read_) != std::string::npos; };
        ASSERT_TRUE(eventually(arrived)) << "no '" << line << "' in:\n" << recording();
        read_ = recording().find(line, read_) + line.size();
    }

    // A key that goes through the whole loop shows that all before it has too.
    void wait_for_frames() {
        if (recording().size() < read_) read_ = 0;
        tool({"xdotool", "key", "Shift_L"});
        wait_for("release sprint");
    }

    // Ends the game, and replays its recording with no window. Returns the trace.
    std::vector<json> close_and_replay(const Path& level = "level.scene") {
        game->signal(SIGTERM);
        const Outcome outcome = game->wait();
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        std::smatch ending;
        const std::string text = recording();
        if (!std::regex_search(text, ending, std::regex("# (\\d+) ticks, hash (\\w+)"))) throw std::runtime_error(text);
        const Outcome replay = run({"simulate", level, "--input", "walk.txt", "--ticks", ending[1]});
        std::vector<json> trace;
        LineReader lines(replay.out);
        while (const std::optional<Line> line = lines.next()) trace.push_back(json::parse(line->text));
        EXPECT_EQ(trace.at(trace.size() - 1)["hash"], ending[2].str());
        return trace;
    }

    [[nodiscard]] Picture screenshot() const {
        tool({"import", "-window", window, "screen.png"});
        return read_picture(path("screen.png"));
    }

    std::optional<Process> game;
    std::string window;

private:
    Process server_{{"Xvfb", "-displayfd", "1", "-screen", "0", "2560x1440x24", "-nolisten", "tcp", "-noreset"}};
    Variables display_;
    std::size_t read_ = 0;
};

int count_events(const std::vector<json>& trace, const std::string& type) {
    int count = 0;
    for (const json& state : trace) {
        for (const json& event : state["events"]) count += event["type"] == type ? 1 : 0;
    }
    return count;
}

void let_time_pass(double seconds) {
    std::this_thread::sleep_for(std::chrono::duration<double>(seconds));
}

TEST_F(RealWindow, AWalkIsRecordedAndReplaysWithNoWindowToTheSameHash) {
    const Path level = corpus().empty() ? "level.scene" : corpus() / "levels/sponza-dabrovic/sponza.obj";
    ASSERT_NO_FATAL_FAILURE(open({level, "--seed", "7"}));
    tool({"xdotool", "keydown", "w", "sleep", "0.5", "mousemove_relative", "--", "120", "-50", "key", "space"});
    wait_for("release jump");
    let_time_pass(1.5);
    tool({"xdotool", "keyup", "w"});
    wait_for("move 0 0");

    const std::vector<json> trace = close_and_replay(level);
    const json& first = trace.front()["player"];
    const json& last = trace.back()["player"];
    EXPECT_GT(std::hypot(last["position"][0].get<double>() - first["position"][0].get<double>(),
                         last["position"][2].get<double>() - first["position"][2].get<double>()),
              3);
    EXPECT_NEAR(last["yaw"].get<double>() - first["yaw"].get<double>(), -12, 1e-9);
    EXPECT_NEAR(last["pitch"].get<double>(), 5, 1e-9);
    EXPECT_EQ(count_events(trace, "jump"), 1);
    EXPECT_GE(count_events(trace, "land"), 1);
}

TEST_F(RealWindow, AReplayInTheWindowEndsOnTheSimulationsHash) {
    write("in.txt", "0 move 0 1\n10 turn 20 0\n15 tap jump");
    const Outcome played = start_tool({program_folder() / "firsthand", "play", "level.scene", "--input", "in.txt",
                                       "--ticks", "40", "--size", "320x240"})
                               .wait();
    const std::string trace = run({"simulate", "level.scene", "--input", "in.txt", "--ticks", "40"}).out;
    const json last = json::parse(trace.substr(trace.rfind("{\"tick\"")));
    EXPECT_THAT(played.err, HasSubstr("40 ticks, hash " + last["hash"].get<std::string>()));
}

TEST_F(RealWindow, AThousandCountsTurnAsFarAtAnySizeAndRate) {
    for (const auto& [size, rate] : {std::pair("320x240", "500"), {"2560x1440", "30"}}) {
        ASSERT_NO_FATAL_FAILURE(open({"level.scene", "--fps", rate}, size));
        for (int i = 0; i < 10; ++i) tool({"xdotool", "mousemove_relative", "100", "0"});
        wait_for_frames();
        EXPECT_NEAR(close_and_replay().back()["player"]["yaw"].get<double>(), -100, 1e-9) << size;
    }
}

TEST_F(RealWindow, CapturingWithTheCursorElsewhereDoesNotTurnTheView) {
    tool({"xdotool", "mousemove", "3", "5"});
    ASSERT_NO_FATAL_FAILURE(open({"level.scene"}));
    tool({"xdotool", "key", "Escape"});
    wait_for("ui pause");
    tool({"xdotool", "mousemove", "--window", window, "10", "10", "mousemove_relative", "40", "40", "key", "Escape"});
    wait_for("ui resume");
    wait_for_frames();
    EXPECT_THAT(recording(), testing::Not(HasSubstr("look")));
}

TEST_F(RealWindow, OnAzertyTheKeyWhereWIsMovesForwardAndIsCalledZ) {
    tool({"setxkbmap", "fr"});
    ASSERT_NO_FATAL_FAILURE(open({"level.scene"}));
    tool({"xdotool", "keydown", "25"});  // X's code for that place on the keyboard.
    wait_for("move 0 1");
    EXPECT_THAT(tool({"xdotool", "getwindowname", window}), HasSubstr("ZQSD: move"));
}

TEST_F(RealWindow, ShowsWhatAShotDoesAtEverySizeInFullScreenAndInBothLooks) {
    const Process manager = start_tool({"openbox", "--sm-disable"});
    ASSERT_TRUE(
        eventually([&] { return tool({"xprop", "-root"}).find("_NET_SUPPORTING_WM_CHECK") != std::string::npos; }));
    ASSERT_NO_FATAL_FAILURE(open({"level.scene"}));
    const auto comes_to_show = [&](const std::string& size, const char* look = "modern") {
        const Picture wanted = shoot("level.scene", "", {"--size", size, "--look", look});
        return eventually([&] {
            const Picture shown = screenshot();
            return shown.size == wanted.size && count_differences(shown, wanted, 1) == 0;
        });
    };
    EXPECT_TRUE(comes_to_show("320x240"));
    tool({"xdotool", "windowsize", window, "500", "200"});
    EXPECT_TRUE(comes_to_show("500x200"));
    tool({"xdotool", "key", "F11"});
    EXPECT_TRUE(comes_to_show("2560x1440"));
    tool({"xdotool", "key", "F11"});
    EXPECT_TRUE(comes_to_show("500x200"));
    tool({"xdotool", "key", "F3"});
    EXPECT_TRUE(comes_to_show("500x200", "ps1"));
}

TEST_F(RealWindow, AKeyHurriesTheDayAlongWithoutTouchingTheGame) {
    write("level.scene", "Environment\nTime 17:00\nPlayer 0 0 0\nBox\nPosition 0 -0.5 0");
    ASSERT_NO_FATAL_FAILURE(open({"level.scene"}));
    EXPECT_GT(screenshot().at(160, 10).b, 150);
    tool({"xdotool", "keydown", "F4"});
    EXPECT_TRUE(eventually([&] { return screenshot().at(160, 10).b < 70; }));
    close_and_replay();
}

TEST_F(RealWindow, WithNoPathTheBuiltInLevelOpensAtItsTitleWhoseLastChoiceQuits) {
    ASSERT_NO_FATAL_FAILURE(launch({}));
    EXPECT_THAT(tool({"xdotool", "getwindowname", window}), HasSubstr("Courtyard"));
    tool({"xdotool", "key", "Up", "Return"});
    EXPECT_EQ(game->wait().status, 0);
}

TEST_F(RealWindow, AGameWaitsAtItsTitleAndARecordingWithAPauseInItReplays) {
    write_game("[actions]\nwave = ['G']");
    ASSERT_NO_FATAL_FAILURE(launch({"game"}, "960x720"));
    ASSERT_TRUE(corner_turns(255, 0, 0));
    tool({"xdotool", "key", "g"});
    click(150, 488);
    ASSERT_TRUE(corner_turns(0, 0, 0));
    EXPECT_THAT(recording(), testing::Not(HasSubstr("press")));
    tool({"xdotool", "keydown", "w", "key", "g", "click", "1", "key", "2"});
    wait_for("select 2");
    tool({"xdotool", "key", "Escape"});
    EXPECT_TRUE(corner_turns(255, 0, 0));
    tool({"xdotool", "keyup", "w", "key", "Escape"});
    wait_for("ui resume");
    EXPECT_THAT(recording(), testing::AllOf(HasSubstr("press wave"), HasSubstr("press primary")));
    close_and_replay("game");
}

TEST_F(RealWindow, ASettingIsKeptForTheNextPlayButNoOtherCommandReadsIt) {
    write_game();
    write("data/firsthand/games/Trial/settings.txt", "version 1\nsensitivity 2\nfov 100\nbind jump J");
    write("game/level.scene", plain_environment + "Ambient 1 1 1\nPlayer 0 0 0\nBox\nSize 9 1 9\nPosition 0 -0.5 0");
    ASSERT_NO_FATAL_FAILURE(launch({"game"}));
    tool({"xdotool", "key", "Return"});
    ASSERT_TRUE(corner_turns(0, 0, 0));
    EXPECT_EQ(count_differences(screenshot(), shoot("game", "", {"--size", "320x240", "--fov", "100"}), 1), 0);
    EXPECT_GT(count_differences(screenshot(), shoot("game", "", {"--size", "320x240"}), 1), 1000);
    tool({"xdotool", "mousemove_relative", "50", "0", "key", "j"});
    wait_for("press jump");
    EXPECT_NEAR(close_and_replay("game").back()["player"]["yaw"].get<double>(), -10, 1e-9);
}

TEST_F(RealWindow, AnEditedStylesheetShowsAtOnceAndABrokenOneKeepsTheLast) {
    write_game();
    ASSERT_NO_FATAL_FAILURE(launch({"game"}));
    ASSERT_TRUE(corner_turns(255, 0, 0));
    write("game/ui/style.css", ".veil { background: #0f0 }");
    EXPECT_TRUE(corner_turns(0, 255, 0));
    write("game/ui/style.css", "\n.veil { background: #00f");
    EXPECT_TRUE(comes_to_log("style.css:2: error:"));
    EXPECT_TRUE(corner_turns(0, 255, 0));
    EXPECT_LT(screenshot().at(300, 12).g, 40);
    write("game/ui/style.css", ".veil { background: #00f }");
    EXPECT_TRUE(eventually([&] { return screenshot().at(300, 12).b == 255; }));
}

TEST_F(RealWindow, ALoadEndsTheRecordingWhereItCanStillBeReplayed) {
    ASSERT_NO_FATAL_FAILURE(open({"level.scene"}));
    tool({"xdotool", "key", "F5", "keydown", "w"});
    wait_for("move 0 1");
    tool({"xdotool", "key", "F9", "keyup", "w"});
    EXPECT_TRUE(comes_to_log("The recording ends here, since a load"));
    close_and_replay();
}

TEST_F(RealWindow, AnEditedSceneShowsAndEndsTheRecording) {
    ASSERT_NO_FATAL_FAILURE(open({"level.scene"}));
    write("level.scene", "Environment\nBackground 0 1 0\nBloom off\nTonemap off\nPlayer 0 0 0\n" + floor_block);
    EXPECT_TRUE(corner_turns(0, 255, 0));
    EXPECT_TRUE(comes_to_log("The recording ends here, since a reload"));
}

TEST_F(RealWindow, ThePanelsConsoleRunsLuaAndItsTypingDoesNotMoveThePlayer) {
    write_game();
    write("game/ui/hud.html", "<body style='background: {{ tint }}'></body>");
    ASSERT_NO_FATAL_FAILURE(open({"game/level.scene"}, "640x480"));
    tool({"xdotool", "key", "F1", "sleep", "0.3"});
    click(225, 68);
    tool({"xdotool", "type", "--delay", "60", "ui.set('tint', 'blue') -- wasd"});
    tool({"xdotool", "key", "Return"});
    EXPECT_TRUE(corner_turns(0, 0, 255));
    EXPECT_TRUE(comes_to_log("The recording ends here, since a change from the panel"));
    EXPECT_THAT(recording(), testing::Not(HasSubstr("move")));
}

TEST_F(RealWindow, DraggingAFieldInThePanelChangesTheLevel) {
    write("level.scene", plain_environment + "Player 0 0 0\n" + floor_block +
                             "Box\nPosition 0 0 -3\nSize 99 99 0.1\nUnlit\nColor 0 0 1");
    ASSERT_NO_FATAL_FAILURE(open({"level.scene"}, "640x480"));
    ASSERT_TRUE(corner_turns(0, 0, 255));
    tool({"xdotool", "key", "F1", "sleep", "0.3"});
    click(60, 92);  // Picks the wall, whose z is then at the place below.
    tool({"xdotool", "mousemove", "--window", window, "240", "248", "sleep", "0.2", "mousedown", "1", "sleep", "0.2",
          "mousemove_relative", "300", "0", "sleep", "0.2", "mouseup", "1"});
    EXPECT_TRUE(corner_turns(0, 0, 0));
    EXPECT_TRUE(comes_to_log("The recording ends here, since a change from the panel"));
}

TEST_F(RealWindow, ThePosePanelScrubsAMoveAndWritesAPose) {
    write_game("[player]\nitems = ['flag']");
    write("game/prefabs/flag.scene",
          "Box\nSize 9 9 0.01\nUnlit\nColor 0 1 0\nWeapon flag.toml\nScript kit/scripts/weapon.lua");
    const std::string start =
        "[moves.wave]\nstartup = 0\nrecovery = 0\n[poses]\nwave_swing = { offset = [0, 0, -1] }\n";
    write("game/flag.toml", start + "idle = { offset = [0, 0, 1] }  # Behind the eye.\n");
    ASSERT_NO_FATAL_FAILURE(open({"game/level.scene"}, "640x480"));
    tool({"xdotool", "key", "F1", "sleep", "0.3"});
    click(280, 68);
    click(40, 206);  // The list of moves, its first, and the end of its slider.
    click(40, 229);
    click(285, 229);
    EXPECT_TRUE(corner_turns(0, 255, 0));
    click(205, 133);  // The least z, and the button that writes it.
    click(70, 256);
    EXPECT_TRUE(eventually([&] { return read_file(path("game/flag.toml"))->find("[0, 0, 1]") == std::string::npos; }));
    EXPECT_THAT(*read_file(path("game/flag.toml")),
                testing::AllOf(testing::StartsWith(start + "idle = { offset = [0, 0, -1."),
                               testing::EndsWith("] }  # Behind the eye.\n")));
}

TEST_F(RealWindow, FootstepsReachTheSpeakersUnlessTheVolumeIsOff) {
    write_game();
    write("in.txt", "0 move 0 1");
    write("alsoft.conf", "[general]\nsample-type = int16\ndither = false\n[wave]\nfile = heard.wav\n");
    const auto sounding_bytes = [&] {
        tool({"env", "ALSOFT_DRIVERS=wave", "ALSOFT_CONF=alsoft.conf", program_folder() / "firsthand", "play", "game",
              "--input", "in.txt", "--ticks", "90", "--size", "64x48", "--fps", "60"});
        const std::string wave = *read_file(path("heard.wav"));
        return wave.size() - std::ranges::count(wave, '\0');
    };
    EXPECT_GT(sounding_bytes(), 2000);
    write("data/firsthand/games/Trial/settings.txt", "version 1\nmaster_volume 0");
    EXPECT_LT(sounding_bytes(), 100);  // The header.
}

TEST_F(RealWindow, WithNoSoundDeviceItSaysSoAndPlaysOn) {
    const Outcome outcome = start_tool({"env", "ALSOFT_DRIVERS=none", program_folder() / "firsthand", "play",
                                        "level.scene", "--ticks", "60", "--size", "64x48", "--fps", "60"})
                                .wait();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("no sound device"));
}

TEST_F(RealWindow, WithOnlyOldOpenGLItSaysWhatToDo) {
    const Outcome outcome =
        start_tool({"env", "MESA_GL_VERSION_OVERRIDE=2.1", program_folder() / "firsthand", "play"}).wait();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("cannot get OpenGL 3.3"));
    EXPECT_THAT(outcome.err, HasSubstr("graphics driver"));
}

}  // namespace
}  // namespace firsthand::test
