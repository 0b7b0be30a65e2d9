#include "support/sandbox.h"
#include "support/shapes.h"

namespace firsthand::test {
namespace {

class Objs : public Sandbox {
protected:
    // The square, in the material that these lines make.
    Level load_with(const std::string& material) {
        write("my level/my look.mtl", "newmtl a b\n" + material);
        return load(write("my level/a.obj", "mtllib my look.mtl\nusemtl a b\n" + square_obj));
    }

    static Material material_of(const Level& level) {
        const Model& model = level.content->models.at(1);
        return model.materials.at(model.meshes.at(0).primitives.at(0).material);
    }

    static ivec2 texture_size(const Level& level) {
        return level.content->images.at(material_of(level).map(Slot::color).texture).size;
    }
};

TEST_F(Objs, TexturesAreFoundBySpacesBackslashesAndTheArtistsOwnPaths) {
    write_image("my level/old wood.png", {3, 1}, std::vector(3, Rgba8(255)));
    write_image("my level/maps/old stone.png", {3, 1}, std::vector(3, Rgba8(255)));
    write_image("my level/brick #2.png", {3, 1}, std::vector(3, Rgba8(255)));
    for (const char* name : {"old wood.png", "old wood.png # A comment.", "brick #2.png", ".\\old wood.png",
                             "maps\\old stone.png", "maps\\\\old stone.png", "C:\\Users\\Art\\My Maps\\old wood.png",
                             "/home/art/old wood.png", "\"old wood.png\"", "-bm 2 -o 0.5 old wood.png -clamp on"}) {
        const Level level = load_with(std::string("map_Kd ") + name);
        EXPECT_THAT(problems.warnings, IsEmpty()) << name;
        EXPECT_EQ(texture_size(level), ivec2(3, 1)) << name;
    }
}

TEST_F(Objs, ANameInAnotherLetterCaseIsFoundWithAWarningThatSpellsIt) {
    write_image("my level/Maps/Wood.PNG", {3, 1}, std::vector(3, Rgba8(255)));
    EXPECT_EQ(texture_size(load_with("map_Kd maps/wood.png")), ivec2(3, 1));
    EXPECT_THAT(problems.warnings,
                ElementsAre(testing::AllOf(Says("my look.mtl:2: the texture 'maps/wood.png' is spelt"),
                                           Says("Maps/Wood.PNG"))));
}

TEST_F(Objs, AMissingTextureOrLibraryIsAWarningAndGetsAStandIn) {
    EXPECT_EQ(texture_size(load_with("map_Kd gone.png")), stand_in_image().size);
    EXPECT_THAT(problems.warnings, ElementsAre(Says("my look.mtl:2: cannot find the texture 'gone.png'")));
    EXPECT_EQ(measure_level(load(write("b.obj", "# b\nmtllib gone.mtl\nusemtl x\n" + square_obj))).triangles, 2);
    EXPECT_THAT(problems.warnings, ElementsAre(Says("b.obj:2: cannot find the material library 'gone.mtl'")));
    load(write("my level/b.obj", "mtllib my look.mtl\nusemtl other\n" + square_obj));
    EXPECT_THAT(problems.warnings, testing::Contains(Says("b.obj:2: no material library has the material 'other'")));
}

TEST_F(Objs, TransparencyIsReadAsExportersMeanIt) {
    for (const auto& [lines, alpha] : {std::pair("Tr 1", 1.0f),
                                       {"Tr 0", 1.0f},
                                       {"Tr 0.25", 0.75f},
                                       {"d 0.25", 0.25f},
                                       {"d 1\nTr 0.5", 1.0f},
                                       {"d 0", 0.0f}}) {
        EXPECT_EQ(material_of(load_with(lines)).color.a, alpha) << lines;
    }
}

TEST_F(Objs, TextureOptionsMoveAndClampTheTexture) {
    write_color("my level/a.png", Rgba8(255));
    const Map map = material_of(load_with("map_Kd -s 2 3 -o 0.5 0.25 0 -clamp on a.png")).map(Slot::color);
    EXPECT_EQ(map.sampling.wrap_u, Wrap::clamp);
    // The file's (1, 1) is our (1, 0), and goes to its (2.5, 3.25).
    EXPECT_THAT(map.uv_transform * vec3(1, 0, 1), Near(2.5, 1 - 3.25, 1, 1e-6));
}

TEST_F(Objs, LoadAsEditorsSaveThem) {
    for (const std::string text :
         {"\xEF\xBB\xBFv 0 0 0\r\nv 1 0 0\r\nv 0 1 0\r\nf 1 2 3", "v\t0 0 0 \n  v 1 0 0\nv 0 1. 0 1\nf -3 -2 \\\n -1\n",
          "v 0 0 0 # a\nv +1e0 0 0\nv 0 1 0\nf 1 2 3 # b\n", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1/1/1 2/2/2 3/3/3\n",
          "v .0 0 -.0\nv 1 0 0\nv .5 1 0\nvt .5\nvn -1.#IND00 0 0\nv 9 9 9\nf 1/1 2/1 3/1\n",
          "v 0 0 0 1 0 0 1\nv 1 0 0 255 0 0\nv 0 1 0 0 1 0\nf 1 2 3\n", "v 0 0 0\rv 1 0 0\rv 0 1 0\rf 1 2 3\r"}) {
        const LevelSize size = measure_level(load(write("A.OBJ", text)));
        EXPECT_THAT(problems.errors, IsEmpty()) << text;
        EXPECT_EQ(size.triangles, 1) << text;
        EXPECT_EQ(size.bounds.size(), dvec3(1, 1, 0)) << text;
    }
}

TEST_F(Objs, AFaultIsOneErrorWithItsLine) {
    const std::string three = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
    const std::vector<std::pair<std::string, std::string>> cases{
        {three + "f 1 2 3\nf 1 2", "a.obj:5: a face needs at least 3 corners, but has 2"},
        {three + "f 1 2 3\nv 1 2", "a.obj:5: a vertex takes 3 numbers, but has 2"},
        {three + "vt 0 0\nf 1/1 2/1 3", "a.obj:5: the file is cut short, in the corner '3'"},
        {three + "f 1 2 9\n", "a.obj:4: a face uses vertex 9, but the file has 3"},
        {three + "f 1 2 -4\n", "a.obj:4: the corner '-4' names no vertex"},
        {"v 0 nan 0\n", "a.obj:1: a vertex: 'nan' is not a number"},
        {"v 0,5 0 0\n", "a.obj:1: a vertex: '0,5' is not a number; write decimals with a point"},
        {three, "a.obj: it has vertices but no faces; is it cut short?"},
        {"<html>Not found</html>", "a.obj: it has no vertices or faces, so it is not an OBJ model"},
        {"", "a.obj: the file is empty"},
    };
    for (const auto& [text, message] : cases) {
        load(write("a.obj", text));
        EXPECT_THAT(problems.errors, ElementsAre(Says(message)));
    }
    load_with("Kd 0.5 0.");
    EXPECT_THAT(problems.errors, ElementsAre(Says("my look.mtl:2: Kd takes 3 numbers, but has 2")));
}

}  // namespace
}  // namespace firsthand::test
