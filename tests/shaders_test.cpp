#include <thread>

#include "live_picture.h"
#include "support/shapes.h"

namespace firsthand::test {
namespace {

constexpr std::array both_looks{Look::modern, Look::ps1};

std::string painting(const std::string& body) {
    return "void surface(inout Surface s) {\n" + body + "\n}\n";
}

class OwnShaders : public LivePicture {
protected:
    // The stage looks at its files a few times in each tenth of a second.
    Picture frame_after_saving(const Path& name, const std::string& text) {
        write(name, text);
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
        return frame();
    }

    // Every listing in this language, each with the name that its first line gives.
    static std::vector<std::pair<std::string, std::string>> listings(const std::string& language) {
        const std::string page =
            *read_text(std::filesystem::canonical(program_folder() / "kit").parent_path() / "docs/effects.md");
        std::vector<std::pair<std::string, std::string>> found;
        for (std::size_t at = 0; (at = page.find("```" + language + '\n', at)) != std::string::npos;) {
            at = page.find('\n', at) + 1;
            const std::string text = page.substr(at, page.find("```", at) - at);
            found.emplace_back(text.substr(3, text.find('\n') - 3), text);
        }
        return found;
    }

    const std::string full_color = "PS1\nLines 0\nColorBits 8\n";
    const std::string panel = dark + full_color + "Box\nName panel\nSize 4 4 0.01\nUnlit\nShader a.glsl\n";
};

TEST_F(OwnShaders, AMaterialGetsTheTimeItsInputsAndItsPlaceInBothLooks) {
    write("a.glsl", painting("s.color = vec3(inputs.x, time, s.position.x > 1.0 && s.local.y > 0.0 ? 1.0 : 0.0);"));
    begin(panel + "Inputs 0.2 0 0\n");
    step(30);
    for (const Look look : both_looks) {
        stage->set_look(look);
        EXPECT_THAT(middle(frame()), Near(51, 127.5, 0, 1));
        EXPECT_EQ(frame().at(110, 60).b, 255);
    }
    const std::size_t compiled = stage->renderer().shader_count();
    edit<Surface>("panel").inputs.x = 0.8;
    EXPECT_NEAR(middle(frame()).r, 204, 1);
    EXPECT_EQ(stage->renderer().shader_count(), compiled);
}

TEST_F(OwnShaders, OneThatChangesNothingLeavesASurfaceAsItWas) {
    write("a.glsl", painting("") + "void vertex(inout Vertex v) {}\n");
    write_image("two.png", {2, 1}, {{200, 90, 40, 255}, {40, 90, 200, 255}});
    const std::string scene =
        no_effects + full_color + "Sun\nBox\nRotation 20 30 0\nTexture0 two.png\nColor 0.9 1 0.8\nEmission 0.1 0 0\n";
    for (const char* look : {"modern", "ps1"}) {
        const Arguments more{"--look", look};
        const Picture plain = draw(scene, "0,0,2,0,0", more);
        EXPECT_LE(count_differences(draw(scene + "Shader a.glsl", "0,0,2,0,0", more), plain, 5), 2) << look;
    }
}

TEST_F(OwnShaders, VerticesMoveAndAreNotCulledForWhereTheyWere) {
    write("a.glsl", "void vertex(inout Vertex v) { v.position.x -= 0.9; }\n" +
                        painting("if (dFdx(s.uv.x) + gl_FragCoord.x < 0.0) discard;"));
    begin(dark + full_color + "Box\nSize 0.5 0.5 0.01\nPosition 4.5 0 0\nUnlit\nShader a.glsl\n");
    for (const Look look : both_looks) {
        stage->set_look(look);
        EXPECT_NEAR(blot_in(frame()).center.x, 152, 0.6);
    }
}

TEST_F(OwnShaders, HolesShowInTheSurfaceAndInItsShadow) {
    write("a.glsl", painting("s.alpha = step(inputs.x, s.local.x);"));
    begin(dark +
          "Sun\nDirection 0 -1 -1\nBox\nSize 20 20 1\nPosition 0 0 -0.5\nBox\nName blind\nSize 4 1 0.01\nPosition 0 2 "
          "2\nShader a.glsl\n");
    EXPECT_GT(frame().at(60, 80).r, 200);
    EXPECT_EQ(frame().at(100, 80).r, 0);
    edit<Surface>("blind").inputs.x = 1.5;
    EXPECT_GT(frame().at(100, 80).r, 200);
}

TEST_F(OwnShaders, ItsNamesCannotClashWithTheEngines) {
    write("a.glsl",
          "#define FOG 1.0\nconst float WARP = 1.0, view = 0.0;\nconst vec3 pixel = vec3(0, 1, 0);\nstruct Point { "
          "float a; };\n"
          "float unit(float x) { return x; }\nfloat noise(vec2 at) { return 1.0; }\n// void vertex( {\n" +
              painting("float time = Point(FOG).a; s.color = pixel * unit(WARP + view) * noise(s.uv) * time;"));
    begin(panel);
    for (const Look look : both_looks) {
        stage->set_look(look);
        EXPECT_THAT(middle(frame()), Near(0, 255, 0, 0));
    }
    EXPECT_THAT(stage->shader_problems(), IsEmpty());
}

TEST_F(OwnShaders, APostShaderSeesThePictureAndItsDepthInBothLooks) {
    write("a.glsl",
          "vec3 post(vec2 uv) { return uv.y < 0.5 ? picture(uv).gbr : vec3(depth(uv) / 10.0, inputs.y, size.x / "
          "255.0); }");
    begin(dark + "PostShader a.glsl\nInputs 0 0.2 0\n" + full_color + "Box\nSize 4 4 0.001\nUnlit\nColor 1 0 0\n");
    for (const Look look : both_looks) {
        stage->set_look(look);
        EXPECT_THAT(frame().at(80, 70), Near(0, 0, 255, 0));
        EXPECT_THAT(frame().at(80, 90), Near(102, 51, 160, 1));
    }
}

TEST_F(OwnShaders, APostShaderThatChangesNothingKeepsThePlayStationsDither) {
    write("a.glsl", "vec3 post(vec2 uv) { return picture(uv); }");
    const std::string scene = "Box\nRotation 20 30 0\nEnvironment\nLook ps1\n";
    EXPECT_EQ(count_differences(draw(scene + "PostShader a.glsl"), draw(scene)), 0);
}

TEST_F(OwnShaders, ASaveShowsAndAMistakeKeepsTheLastGoodVersion) {
    write("a.glsl", painting("s.color = nonsense;"));
    begin(panel);
    const Rgba8 stand_in = middle(frame());
    EXPECT_TRUE(stand_in.r > 60 && stand_in.g == 0 && stand_in.b == stand_in.r);
    EXPECT_THAT(stage->shader_problems(), ElementsAre(testing::AllOf(Says("a.glsl:2: "), Says("nonsense"))));

    EXPECT_THAT(middle(frame_after_saving("a.glsl", painting("s.color = vec3(0, 1, 0);"))), Near(0, 255, 0, 0));
    EXPECT_THAT(stage->shader_problems(), IsEmpty());

    EXPECT_THAT(middle(frame_after_saving("a.glsl", painting("\n\ns.colour = vec3(1);"))), Near(0, 255, 0, 0));
    stage->set_look(Look::ps1);
    EXPECT_THAT(middle(frame()), Near(0, 255, 0, 0)) << "even in a look that had not been drawn";
    EXPECT_THAT(stage->shader_problems(), ElementsAre(Says("a.glsl:4: ")));
}

TEST_F(OwnShaders, EachKindOfMistakeNamesItsLine) {
    const auto mistake = [&](const std::string& scene, const std::string& text) {
        write("a.glsl", text);
        const Level level = load(write("a.scene", scene));
        context = Problem{};  // There is one at a time, and the check opens its own.
        Problems found;
        check_shaders(level, found);
        return found.errors;
    };
    const std::string post = "Box\nEnvironment\nPostShader a.glsl\n";
    EXPECT_THAT(mistake(panel, painting("")), IsEmpty());
    EXPECT_THAT(mistake(panel, "\n\nvoid surface(inout Surface s) {\nif (true) {\n}\n"),
                ElementsAre(Says("a.glsl:3: this { is never")));
    EXPECT_THAT(mistake(panel, "#version 330\n" + painting("")),
                ElementsAre(Says("a.glsl:1: a game's shader cannot have #version")));
    EXPECT_THAT(mistake(panel, "\nuniform float x;\n" + painting("")),
                ElementsAre(Says("a.glsl:2: a game's shader has no uniforms")));
    EXPECT_THAT(mistake(panel, ""), ElementsAre(Says("a.glsl:1: it must define")));
    EXPECT_THAT(mistake(panel, "void surface(float x) {}"), ElementsAre(Says("`void surface(inout Surface s)`")));
    EXPECT_THAT(mistake(panel, "/* two\nlines */\nvoid vertex(inout Vertex v) {\nv.uv = 1 +;\n}"),
                ElementsAre(Says("a.glsl:4: ")));
    EXPECT_THAT(mistake(panel, painting("#ifdef PS1\noops;\n#endif")), ElementsAre(Says("a.glsl:3: ")));
    EXPECT_THAT(mistake(post, painting("")), ElementsAre(Says("`vec3 post(vec2 uv)`")));
    EXPECT_THAT(mistake(post, "float own(float x) { return x; }\nvec3 post(vec2 uv) {\nreturn vec3(own(uv));\n}"),
                testing::Contains(testing::AllOf(Says("a.glsl:3: "), Says("`own(vec2)"))));
}

TEST(DriverLogs, AreReadInEachMakersForm) {
    for (const char* log :
         {"0:100001(1): warning: w\n0:100012(3): error: bad thing\n", "0(100012) : error C1008: bad thing",
          "ERROR: 0:100012: bad thing\nERROR: 1 compilation errors."}) {
        EXPECT_EQ(hook_problem(log, Hook::Kind::post, "a.glsl"), (Problem{"a.glsl", 12, "bad thing"})) << log;
    }
    EXPECT_EQ(hook_problem("", Hook::Kind::post, "a.glsl").line, 1);
}

TEST_F(OwnShaders, ShotAndCheckFailOnAMistake) {
    write("a.glsl", painting("oops;"));
    write("a.scene", panel);
    const Outcome shot = run({"shot", "a.scene", "-o", "a.png", "--size", "32x32"});
    EXPECT_EQ(shot.status, 1);
    EXPECT_THAT(shot.err, HasSubstr("a.glsl:2: "));
    const Outcome check = run({"check", "a.scene"});
    EXPECT_EQ(check.status, 1);
    EXPECT_THAT(check.out, HasSubstr("a.glsl:2: "));
}

TEST_F(OwnShaders, TheManualsListingsEachShowSomethingInBothLooks) {
    for (const auto& [name, text] : listings("glsl")) write(name, text);
    const std::string room =
        "Box\nSize 20 1 20\nPosition 0 -0.5 0\nBox\nSize 8 3 1\nPosition 0 1.5 -2.5\nSun\nIntensity 0.3\n";
    const auto scenes = listings("scene");
    EXPECT_GE(scenes.size(), 5);
    for (const char* look : {"modern", "ps1"}) {
        const Arguments more{"--look", look, "--ticks", "10", "--quality", "low"};
        const Picture empty = draw(room, "0,1.5,3,0,0", more);
        for (const auto& [name, text] : scenes)
            EXPECT_GT(count_differences(draw(room + text, "0,1.5,3,0,0", more), empty, 16), 20) << text;
    }
}

}  // namespace
}  // namespace firsthand::test
