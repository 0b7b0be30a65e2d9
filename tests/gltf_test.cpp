#include "support/gltf_builder.h"
#include "support/sandbox.h"

namespace firsthand::test {
namespace {

class Gltfs : public Sandbox {
protected:
    LevelSize measure() { return measure_level(load(write("a.glb", glb.bytes()))); }

    // The square fills the picture exactly. Behind it is pure blue.
    Picture look(const std::string& camera = "0,0,1,0,0") {
        write("a.glb", glb.bytes());
        return shoot(write("a.scene", plain_environment + "Background 0 0 1\nModel a.glb"), camera,
                     {"--size", "96x96", "--fov", "90"});
    }

    // Red on the left and green on the right.
    void add_halves(const nlohmann::json& sampler, std::uint8_t red_alpha = 255) {
        const Path image = write_image("t.png", {2, 1}, {{255, 0, 0, red_alpha}, {0, 255, 0, 255}});
        texture() = {{"index", glb.add_texture(*read_file(image), sampler)}};
    }

    nlohmann::json& texture() { return glb.material()["pbrMetallicRoughness"]["baseColorTexture"]; }

    // The colour of each sixth of the picture's width.
    static std::string stripes(const Picture& picture) {
        std::string letters;
        for (int x = 8; x < 96; x += 16) letters += "rgb"[largest_axis(vec3(picture.at(x, 48)))];
        return letters;
    }

    Glb glb;
};

TEST_F(Gltfs, NodesNestAndShareMeshes) {
    glb.json["nodes"] = nlohmann::json::parse(
        R"([{"children": [1, 2], "translation": [1000000.25, 0, 0], "rotation": [0, 0.70710678, 0, 0.70710678]},
        {"mesh": 0, "scale": [2, 3, 1]}, {"mesh": 0, "matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,5,1]}])");
    const LevelSize size = measure();
    EXPECT_EQ(size.triangles, 4);
    EXPECT_THAT(size.bounds.low, Near(1000000.25, -3, -2, 1e-6));
    EXPECT_THAT(size.bounds.high, Near(1000005.25, 3, 2, 1e-6));
    EXPECT_EQ(load("a.glb").content->models[1].meshes.size(), 1);
}

TEST_F(Gltfs, StripsAndFansAreTriangles) {
    for (const auto& [mode, order] : {std::pair(5, std::vector<std::uint8_t>{0, 1, 3, 2}), {6, {0, 1, 2, 3}}}) {
        glb.primitive()["mode"] = mode;
        glb.primitive()["indices"] = glb.add_bytes("SCALAR", order);
        EXPECT_THAT(look().pixels, testing::Each(Near(255, 255, 255, 0))) << mode;
    }
}

TEST_F(Gltfs, SparseAccessorsMorphsAndSkinsPoseTheMesh) {
    const int index = glb.json["accessors"][glb.add_bytes("SCALAR", {2})]["bufferView"];
    const int value = glb.json["accessors"][glb.add_floats("VEC3", {0, 4, 0})]["bufferView"];
    glb.json["accessors"].push_back({{"componentType", 5126},
                                     {"type", "VEC3"},
                                     {"count", 4},
                                     {"sparse",
                                      {{"count", 1},
                                       {"indices", {{"bufferView", index}, {"componentType", 5121}}},
                                       {"values", {{"bufferView", value}}}}}});
    glb.primitive()["targets"] = {{{"POSITION", glb.json["accessors"].size() - 1}}};
    glb.json["meshes"][0]["weights"] = {0.5};
    EXPECT_THAT(measure().bounds.high, Near(1, 3, 0, 0));

    glb.primitive()["attributes"]["JOINTS_0"] = glb.add_bytes("VEC4", std::vector<std::uint8_t>(16));
    glb.primitive()["attributes"]["WEIGHTS_0"] =
        glb.add_floats("VEC4", {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
    glb.json["skins"] = {{{"joints", {1}}}};
    glb.node().update({{"skin", 0}, {"translation", {50, 0, 0}}});  // A skinned node's own transform does not count.
    glb.json["nodes"].push_back({{"translation", {0, 0, 7}}});
    EXPECT_THAT(measure().bounds.high, Near(1, 3, 7, 0));
}

TEST_F(Gltfs, EmbeddedTexturesAreTransformedAndWrapped) {
    for (const auto& [wrap, wanted] : {std::pair(10497, "rgrgrg"), {33071, "rggggg"}, {33648, "rggrrg"}}) {
        add_halves({{"wrapS", wrap}});
        texture()["extensions"]["KHR_texture_transform"] = {{"scale", {3, 1}}};
        EXPECT_EQ(stripes(look()), wanted);
    }
    add_halves({{"wrapS", 10497}});
    texture()["extensions"]["KHR_texture_transform"] = {{"offset", {0.5, 0}}};
    EXPECT_EQ(stripes(look()), "gggrrr");
}

TEST_F(Gltfs, ATextureMayUseTheSecondSetOfCoordinates) {
    add_halves(nlohmann::json::object());
    glb.primitive()["attributes"]["TEXCOORD_1"] = glb.add_floats("VEC2", {1, 1, 0, 1, 0, 0, 1, 0});
    texture()["texCoord"] = 1;
    EXPECT_EQ(stripes(look()), "gggrrr");
}

TEST_F(Gltfs, AlphaIsIgnoredCutOrBlendedAsTheMaterialSays) {
    add_halves(nlohmann::json::object(), 102);  // 0.4.
    EXPECT_THAT(look().at(20, 48), Near(255, 0, 0, 0));
    glb.material()["alphaMode"] = "MASK";
    EXPECT_EQ(stripes(look()), "bbbggg");
    glb.material()["alphaCutoff"] = 0.3;
    EXPECT_EQ(stripes(look()), "rrrggg");
    glb.material()["alphaMode"] = "BLEND";
    EXPECT_THAT(look().at(20, 48), Near(encoded(0.4), 0, encoded(0.6), 2));
}

TEST_F(Gltfs, VertexColoursAndTheBaseColourAreLinearAndMultiply) {
    glb.primitive()["attributes"]["COLOR_0"] = glb.add_floats("VEC3", {0.5, 1, 0, 0.5, 1, 0, 0.5, 1, 0, 0.5, 1, 0});
    glb.material()["pbrMetallicRoughness"]["baseColorFactor"] = {0.5, 0.2, 1, 1};
    EXPECT_THAT(middle(look()), Near(encoded(0.25), encoded(0.2), 0, 1.5));
}

TEST_F(Gltfs, BackFacesShowOnlyIfDoubleSidedAndAMirrorKeepsTheFront) {
    EXPECT_THAT(middle(look("0,0,-1,180,0")), Near(0, 0, 255, 0));
    glb.node()["scale"] = {-1, 1, 1};
    EXPECT_THAT(middle(look()), Near(255, 255, 255, 0));
    glb.material()["doubleSided"] = true;
    EXPECT_THAT(middle(look("0,0,-1,180,0")), Near(255, 255, 255, 0));
}

TEST_F(Gltfs, AFaultIsOneErrorThatSaysWhatIsWrong) {
    const std::vector<std::pair<std::function<void()>, std::string>> cases{
        {[&] { glb.json["accessors"][0]["count"] = 400; }, "an accessor runs past the end of its buffer"},
        {[&] { glb.node()["mesh"] = 3; }, "it refers to mesh 3, which it does not have"},
        {[&] { glb.node()["children"] = {0}; }, "node 0 is its own ancestor"},
        {[&] { glb.primitive()["indices"] = glb.add_bytes("SCALAR", {0, 1, 9}); },
         "a triangle uses a vertex that its mesh does not have"},
        {[&] { glb.primitive()["attributes"] = {{"POSITION", glb.add_floats("VEC3", std::vector(12, NAN))}}; },
         "a vertex is not a number"},
        {[&] { glb.primitive()["mode"] = 1; }, "it has no triangles to show"},
        {[&] { glb.json["extensionsRequired"] = {"KHR_draco_mesh_compression"}; },
         "it needs KHR_draco_mesh_compression"},
        {[&] { texture() = {{"index", glb.add_texture("not a picture")}}; },
         "its embedded 'image 0': cannot read it as an image"},
    };
    for (const auto& [spoil, message] : cases) {
        glb = {};
        spoil();
        measure();
        EXPECT_THAT(problems.errors, ElementsAre(Says("a.glb: " + message)));
    }
    load(write("a.glb", Glb().bytes().substr(0, 300)));
    EXPECT_THAT(problems.errors, ElementsAre(Says("a.glb: it is cut short: it has 300 of")));
    load(write("a.gltf", "{\n\"asset\": {\n\"vers"));
    EXPECT_THAT(problems.errors, ElementsAre(Says("a.gltf:3: it is cut short or is not glTF")));
    load(write("a.gltf", R"({"asset": {"version": "2.0"}, "buffers": [{"uri": "a%20b.bin", "byteLength": 4}]})"));
    EXPECT_THAT(problems.errors, ElementsAre(Says("a.gltf: cannot find the buffer 'a b.bin'")));
}

}  // namespace
}  // namespace firsthand::test
