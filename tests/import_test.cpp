#include <assimp/scene.h>
#include <assimp/Exporter.hpp>
#include <assimp/Importer.hpp>

#include "importer/decode_image.h"
#include "support/sandbox.h"
#include "support/shapes.h"
#include "support/slow_geometry.h"

namespace firsthand::test {
namespace {

namespace fs = std::filesystem;

class Imports : public Sandbox {
protected:
    // The square as another format has it.
    std::string exported(const char* format) const {
        Assimp::Importer importer;
        Assimp::Exporter exporter;
        EXPECT_EQ(exporter.Export(importer.ReadFile(write("source.obj", square_obj), 0), format, path("exported")),
                  AI_SUCCESS);
        return *read_file(path("exported"));
    }

    Path only_entry() const {
        const std::vector<Path> entries(fs::directory_iterator(path("cache/firsthand")), {});
        EXPECT_EQ(entries.size(), 1);
        return entries.at(0);
    }
};

TEST_F(Imports, OtherFormatsLoadAndAreRefusedWhenCutShort) {
    // FBX files from Assimp say that their unit is the centimetre.
    for (const auto& [format, name, side] : {std::tuple("fbxa", "a.fbx", 0.02),
                                             {"collada", "a.dae", 2.0},
                                             {"stlb", "a.stl", 2.0},
                                             {"stl", "a.stl", 2.0},
                                             {"ply", "a.ply", 2.0},
                                             {"plyb", "a.ply", 2.0},
                                             {"3ds", "a.3ds", 2.0}}) {
        const std::string bytes = exported(format);
        const LevelSize size = measure_level(load(write(name, bytes)));
        EXPECT_THAT(problems.errors, IsEmpty()) << format;
        EXPECT_EQ(size.triangles, 2) << format;
        EXPECT_NEAR(largest(size.bounds.size()), side, 1e-5) << format;
        load(write(name, bytes.substr(0, bytes.size() * 2 / 3)));
        EXPECT_THAT(problems.errors, ElementsAre(Says(name))) << format;
    }
}

TEST_F(Imports, EachKindOfImageLoadsAndIsRefusedWhenCutShort) {
    Random random{1};
    std::vector<Rgba8> pixels(std::size_t{64} * 64, {200, 100, 50, 255});
    std::generate(pixels.begin() + std::ptrdiff_t{64} * 16, pixels.end(),
                  [&] { return to_bytes({random_point(random, 1), 1}); });
    for (const std::string extension : {".png", ".jpg", ".bmp", ".tga"}) {
        const std::string bytes = *read_file(write_image("a" + extension, {64, 64}, pixels));
        const Result<Image> image = decode_image(bytes, extension, ImageKind::data);
        ASSERT_TRUE(image) << extension;
        EXPECT_THAT(image->texel(0, {3, 3}) * 255.0f, Near(200, 100, 50, 2)) << extension;
        load(write("a.scene", "Box\nTexture0 " + write("cut" + extension, bytes.substr(0, bytes.size() / 2)).string()));
        EXPECT_THAT(problems.errors, ElementsAre(Says("cut" + extension + ": the image is cut short")));
    }
}

TEST(Images, MipmapsAverageLightAndIgnoreWhatCannotBeSeen) {
    const auto bytes = [](vec4 color) { return pack_texel(color, PixelFormat::srgb); };
    const Image grey = make_image({2, 1}, PixelFormat::srgb, {bytes({0, 0, 0, 1}), bytes({1, 1, 1, 1})});
    EXPECT_THAT(grey.texel(1, {0, 0}), Near(0.5, 0.5, 0.5, 0.005));
    const Image leaf =
        make_image({3, 1}, PixelFormat::srgb, {bytes({0, 1, 0, 1}), bytes({1, 0, 1, 0}), bytes({1, 0, 1, 0})});
    EXPECT_THAT(leaf.texel(1, {0, 0}), Near(0, 1, 0, 0.03));
    EXPECT_NEAR(leaf.texel(1, {0, 0}).a, 1.0 / 3, 0.005);
    EXPECT_EQ(leaf.transparency, Transparency::cutout);
}

TEST_F(Imports, TheCacheNoticesAChangeToAnyFileAndOnlyThen) {
    const auto imports_now = [&] {
        load("a.obj");
        return imports;
    };
    const auto edit_unseen = [&](const Path& name, const std::string& text) {  // The same size and the same time.
        const auto time = fs::last_write_time(path(name));
        fs::last_write_time(write(name, text), time);
    };
    write("a.obj", "mtllib a.mtl\nusemtl a\n#1\n" + square_obj);
    EXPECT_EQ(imports_now(), 1);
    EXPECT_EQ(imports_now(), 0);
    EXPECT_THAT(problems.warnings, ElementsAre(Says("a.obj:1: cannot find the material library")));

    write("a.mtl", "newmtl a\nKd 1 0 0\nmap_Kd a.bmp");
    write_color("a.bmp", {1, 2, 3, 255});
    EXPECT_EQ(imports_now(), 2);
    edit_unseen("a.mtl", "newmtl a\nKd 0 1 0\nmap_Kd a.bmp");
    EXPECT_EQ(imports_now(), 1);
    edit_unseen("a.obj", "mtllib a.mtl\nusemtl a\n#2\n" + square_obj);
    EXPECT_EQ(imports_now(), 1);
    edit_unseen("a.bmp", *read_file(write_color("b.bmp", {255, 0, 0, 255})));
    EXPECT_THAT(load("a.obj").content->images.back().texel(0, {0, 0}), Near(1, 0, 0, 0));
    EXPECT_EQ(imports, 1);
    EXPECT_EQ(imports_now(), 0);
}

TEST_F(Imports, ADamagedEntryIsRebuilt) {
    load(write("a.obj", square_obj));
    const std::string good = *read_file(only_entry());
    std::string flipped = good;
    flipped[good.size() / 2] ^= 1;
    for (const std::string& damaged :
         {flipped, good.substr(0, good.size() / 2), std::string(), std::string(999, '\xFF')}) {
        ASSERT_TRUE(write_file(only_entry(), damaged));
        EXPECT_EQ(measure_level(load("a.obj")).triangles, 2);
        EXPECT_EQ(imports, 1);
        EXPECT_THAT(problems.errors, IsEmpty());
    }
}

TEST_F(Imports, WorkWithNoCacheFolderToWriteTo) {
    write("cache", "A file is in its way.");
    EXPECT_EQ(measure_level(load(write("a.obj", square_obj))).triangles, 2);
}

// A stand-in for the importer crashes on one file and hands the others to the real one.
TEST_F(Imports, ACrashIsAMessageAboutTheFileThatCausedIt) {
    const Path importer =
        write("bin/firsthand-import", "#!/bin/sh\ncase \"$*\" in *bad.obj*) kill -SEGV $$;; esac\nexec '" +
                                          (program_folder() / "firsthand-import").string() + "' \"$@\"\n");
    fs::permissions(importer, fs::perms::owner_all);
    fs::copy_file(program_folder() / "firsthand", path("bin/firsthand"));
    for (const char* name : {"good.obj", "bad.obj"}) write(name, square_obj);
    write("a.scene", "Model good.obj\nModel bad.obj");
    const Outcome outcome = Process({"bin/firsthand", "check", "a.scene"}, variables(), path("")).wait();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.out,
              "bad.obj: error: the importer failed on this file (Segmentation fault); it may be damaged\n");
}

TEST_F(Imports, ALongOneReportsItsProgressAndCanBeCancelled) {
    const std::vector<ImportRequest> requests{{AssetKind::model, write("ball.obj", ball_obj(150))}};
    EXPECT_THAT(ImportCache(path("cache"), [](std::string_view, float) { return false; }).load(requests, {})[0].error,
                testing::Optional(Says("cancelled")));
    std::vector<float> fractions;
    const auto note = [&](std::string_view what, float fraction) {
        fractions.push_back(fraction);
        return what == "ball.obj";
    };
    EXPECT_FALSE(ImportCache(path("cache"), note).load(requests, {})[0].error);
    EXPECT_TRUE(std::ranges::is_sorted(fractions));
    EXPECT_THAT(fractions, testing::Contains(testing::AllOf(testing::Gt(0), testing::Lt(1))));
    EXPECT_EQ(fractions.back(), 1);
}

}  // namespace
}  // namespace firsthand::test
