#include <nlohmann/json.hpp>

#include "core/text.h"
#include "support/sandbox.h"
#include "support/shapes.h"

#include <algorithm>

namespace firsthand::test {
namespace {

using nlohmann::json;

class Commands : public Sandbox {
protected:
    Commands() { write("a.scene", "Player 0 6 0\n" + floor_block + "Name ground\n"); }
};

TEST_F(Commands, EachHasHelpWithExamples) {
    for (const std::string command : {"play", "shot", "simulate", "check", "bench"}) {
        const Outcome outcome = run({command, "--help"});
        EXPECT_EQ(outcome.status, 0);
        EXPECT_THAT(outcome.out, HasSubstr("Examples:\n  firsthand " + command));
        EXPECT_THAT(run({"--help"}).out, HasSubstr(command));
    }
}

TEST_F(Commands, BadUsageExitsWith2AndSaysWhatIsWanted) {
    const std::vector<std::pair<Arguments, std::string>> cases{
        {{}, "Usage"},
        {{"shoot"}, "did you mean 'shot'?"},
        {{"check"}, "PATH is required"},
        {{"shot", "a.scene"}, "--output is required"},
        {{"simulate", "a.scene"}, "--ticks is required"},
        {{"simulate", "a.scene", "--ticks", "-1"}, "--ticks takes a whole number"},
        {{"simulate", "a.scene", "--ticks", "1.5"}, "--ticks takes a whole number"},
        {{"bench", "a.scene", "--size", "0x9"}, "--size takes a size such as 1280x720"},
        {{"bench", "a.scene", "--camera", "1,2,3"}, "--camera takes five numbers"},
        {{"bench", "a.scene", "--look", "retro"}, "--look"},
        {{"check", "a.scene", "--fast"}, "--fast"},
    };
    for (const auto& [arguments, message] : cases) {
        const Outcome outcome = run(arguments);
        EXPECT_EQ(outcome.status, 2) << message;
        EXPECT_THAT(outcome.err, HasSubstr(message));
        EXPECT_EQ(outcome.out, "");
    }
}

TEST_F(Commands, BadContentIsOneMessageAndExitsWith1) {
    write("typo.scene", "Box\nSize 1 one 1");
    write("noise.glb", "Not a model at all.");
    write("notes.txt", "Nor is this.");
    write("utf16.scene", std::string("\xFF\xFE"
                                     "B\0o\0x\0",
                                     8));
    std::filesystem::create_directory(path("folder"));
    for (const std::string name : {"gone.obj", "typo.scene:2", "noise.glb", "notes.txt", "utf16.scene", "folder"}) {
        const std::string file = name.substr(0, name.find(':'));
        for (const Arguments& arguments :
             {Arguments{"simulate", file, "--ticks", "1"}, {"shot", file, "-o", "x.png"}, {"bench", file}}) {
            const Outcome outcome = run(arguments);
            EXPECT_EQ(outcome.status, 1);
            EXPECT_THAT(outcome.err, testing::StartsWith(name + ':'));
            EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << outcome.err;
            EXPECT_EQ(outcome.out, "");
        }
    }
    EXPECT_FALSE(std::filesystem::exists(path("x.png")));
}

TEST_F(Commands, AnOutputThatCannotBeWrittenIsAnError) {
    for (const Arguments& arguments : {Arguments{"shot", "a.scene", "-o", "gone/x.png"},
                                       {"simulate", "a.scene", "--ticks", "9", "--trace", "/dev/full"}}) {
        const Outcome outcome = run(arguments);
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, HasSubstr(arguments.back() + ": error: cannot write it"));
    }
}

TEST_F(Commands, AnOutputNeverOverwritesTheLevelOrTheInput) {
    write("in.txt", "0 move 0 1");
    for (const char* output : {"./a.scene", "in.txt"}) {
        const std::string before = *read_file(path(output));
        EXPECT_EQ(run({"simulate", "a.scene", "--ticks", "1", "--input", "in.txt", "--trace", output}).status, 2);
        EXPECT_EQ(*read_file(path(output)), before);
    }
}

TEST_F(Commands, PlayWithNoDisplaySaysWhatToDo) {
    const Outcome outcome = run({"play", "a.scene"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, testing::StartsWith("error: there is no display"));
    EXPECT_THAT(outcome.err, HasSubstr("firsthand shot"));
}

TEST_F(Commands, CheckListsEveryProblemAndStrictFailsOnWarnings) {
    write("b.scene", "Box\nTexture0 gone.png\nSize 1\nModel gone.obj");
    EXPECT_EQ(run({"check", "b.scene"}).out,
              "b.scene:3: error: Size takes 3 numbers, but has 1\nb.scene:4: error: cannot find the model 'gone.obj'\n"
              "b.scene:2: warning: cannot find the texture 'gone.png'\n");
    write("b.scene", "Box\nTexture0 gone \"\xFF\".png\nSize 2 4 6");
    const Outcome lenient = run({"check", "b.scene", "--json"});
    EXPECT_EQ(lenient.status, 0);
    EXPECT_EQ(json::parse(lenient.out),
              json::parse(R"({"triangles": 12, "bounds": [[-1, -2, -3], [1, 2, 3]], "errors": [],
        "warnings": [{"file": "b.scene", "line": 2, "message": "cannot find the texture 'gone \"\ufffd\".png'"}]})"));
    EXPECT_EQ(run({"check", "b.scene", "--strict"}).status, 1);
    EXPECT_EQ(run({"check", program_folder() / "kit/courtyard", "--strict"}).status, 0);
}

TEST_F(Commands, SimulateTracesEveryTick) {
    write("in.txt", "0 look -190 10");
    const Outcome outcome = run({"simulate", "a.scene", "--ticks", "47", "--input", "in.txt"});
    std::vector<json> trace;
    LineReader lines(outcome.out);
    while (const std::optional<Line> line = lines.next()) trace.push_back(json::parse(line->text));
    ASSERT_EQ(trace.size(), 47);
    const json& last = trace.back();
    EXPECT_EQ(last["tick"], 46);
    EXPECT_EQ(last["player"]["yaw"], 170);
    EXPECT_EQ(last["player"]["grounded"], true);
    EXPECT_EQ(last["entities"]["ground"]["position"], json({0, -0.5, 0}));
    EXPECT_EQ(last["events"][0]["type"], "land");
    EXPECT_NEAR(last["events"][0]["speed"].get<double>(), std::sqrt(240), 1e-3);
    EXPECT_EQ(last["events"][1]["target"], "player");
    EXPECT_NEAR(last["events"][1]["amount"].get<double>(), 20, 0.01);
    EXPECT_EQ(run({"simulate", "a.scene", "--ticks", "47", "--input", "in.txt", "--trace", "t.jsonl"}).out, "");
    EXPECT_EQ(*read_file(path("t.jsonl")), outcome.out);
}

TEST_F(Commands, TheTraceIsTheSameOnAnyThreadCountColdOrWarmAndAtAnyPath) {
    write("in.txt", "0 move 0.3 1\n70 tap jump");
    const auto trace = [&](const std::string& folder, const Arguments& more) {
        write(folder + "/hills.obj",
              sheet_obj(60, [](double u, double v) { return dvec3(60 * u - 30, std::sin(30 * u * v), 30 - 60 * v); }));
        Arguments arguments{"simulate", write(folder + "/a.scene", "Model hills.obj"), "--ticks", "200", "--input",
                            "in.txt"};
        arguments.insert(arguments.end(), more.begin(), more.end());
        return run(arguments).out;
    };
    const std::string first = trace("one", {"--threads", "1"});
    EXPECT_THAT(first, HasSubstr("jump"));
    EXPECT_EQ(trace("one", {"--threads", "2"}), first);
    EXPECT_EQ(trace("two", {"--threads", "8"}), first);
    EXPECT_NE(trace("two", {"--seed", "1"}), first);
}

TEST_F(Commands, BenchReportsWhatItDrew) {
    const json figures = json::parse(
        run({"bench", "a.scene", "--frames", "5", "--json", "--size", "64x64", "--camera", "-1,2,-3,0,-30"}).out);
    EXPECT_GE(figures["triangles"], 12);
    EXPECT_GE(figures["draw_calls"], 1);
    EXPECT_GT(figures["frame_ms"]["median"], 0);
    EXPECT_GE(figures["frame_ms"]["p99"], figures["frame_ms"]["median"]);
    EXPECT_GE(figures["frame_ms"]["max"], figures["frame_ms"]["p99"]);
    EXPECT_GT(figures["load_ms"], 0);
    EXPECT_GT(figures["peak_mb"], 1);
}

}  // namespace
}  // namespace firsthand::test
