#include "support/gltf_builder.h"

#include <map>

namespace firsthand::test {
namespace {

std::size_t width_of(const std::string& type) {
    return std::map<std::string, std::size_t>{{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}}.at(
        type);
}

std::string word(std::size_t value) {
    const auto bits = static_cast<std::uint32_t>(value);
    return {reinterpret_cast<const char*>(&bits), sizeof bits};
}

}  // namespace

Glb::Glb()
    : json(nlohmann::json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
          "meshes": [{"primitives": [{"material": 0}]}], "materials": [{"extensions": {"KHR_materials_unlit": {}}}]})")) {
    primitive()["attributes"] = {{"POSITION", add_floats("VEC3", {-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0})},
                                 {"TEXCOORD_0", add_floats("VEC2", {0, 1, 1, 1, 1, 0, 0, 0})}};
    primitive()["indices"] = add_bytes("SCALAR", {0, 1, 2, 0, 2, 3});
}

int Glb::add_floats(const std::string& type, const std::vector<float>& values) {
    return add("accessors", {{"bufferView", add_view(values.data(), values.size() * sizeof(float))},
                             {"componentType", 5126},
                             {"type", type},
                             {"count", values.size() / width_of(type)}});
}

int Glb::add_bytes(const std::string& type, const std::vector<std::uint8_t>& values) {
    return add("accessors", {{"bufferView", add_view(values.data(), values.size())},
                             {"componentType", 5121},
                             {"type", type},
                             {"count", values.size() / width_of(type)}});
}

int Glb::add_texture(const std::string& image_file, const nlohmann::json& sampler) {
    const int image =
        add("images", {{"bufferView", add_view(image_file.data(), image_file.size())}, {"mimeType", "image/png"}});
    return add("textures", {{"source", image}, {"sampler", add("samplers", sampler)}});
}

void Glb::add_clip(const std::string& name, int node, const std::string& path, const std::vector<float>& times,
                   const std::vector<float>& values, const std::string& interpolation) {
    const int input = add_floats("SCALAR", times);
    const int output = add_floats(path == "rotation" ? "VEC4" : "VEC3", values);
    add("animations", {{"name", name},
                       {"samplers", {{{"input", input}, {"output", output}, {"interpolation", interpolation}}}},
                       {"channels", {{{"sampler", 0}, {"target", {{"node", node}, {"path", path}}}}}}});
}

std::string Glb::bytes() const {
    nlohmann::json whole = json;
    whole["buffers"] = {{{"byteLength", buffer_.size()}}};
    std::string text = whole.dump();
    text.resize((text.size() + 3) / 4 * 4, ' ');
    return "glTF" + word(2) + word(28 + text.size() + buffer_.size()) + word(text.size()) + "JSON" + text +
           word(buffer_.size()) + "BIN" + '\0' + buffer_;
}

int Glb::add_view(const void* data, std::size_t size) {
    const int view = add("bufferViews", {{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", size}});
    buffer_.append(static_cast<const char*>(data), size);
    buffer_.resize((buffer_.size() + 3) / 4 * 4);
    return view;
}

int Glb::add(const char* list, const nlohmann::json& item) {
    json[list].push_back(item);
    return static_cast<int>(json[list].size()) - 1;
}

Glb skinned_square() {
    Glb glb;
    glb.json["nodes"] = nlohmann::json::parse(R"([{"name": "sheet", "mesh": 0, "skin": 0},
        {"name": "base", "children": [2]}, {"name": "tip", "translation": [0, 1, 0]}])");
    glb.json["scenes"][0]["nodes"] = {0, 1};
    const int binds = glb.add_floats("MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0,  0, 1,  //
                                              1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1});
    glb.json["skins"] = {{{"joints", {1, 2}}, {"inverseBindMatrices", binds}}};
    glb.primitive()["attributes"]["JOINTS_0"] = glb.add_bytes("VEC4", {0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
    glb.primitive()["attributes"]["WEIGHTS_0"] =
        glb.add_floats("VEC4", {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
    glb.add_clip("slide", 2, "translation", {0, 1}, {0, 1, 0, 2, 1, 0});
    glb.add_clip("raised", 2, "translation", {0, 1}, {0, 3, 0, 0, 3, 0});
    glb.add_clip("sunk", 2, "translation", {0, 1}, {0, 1, -2, 0, 1, -2});
    return glb;
}

}  // namespace firsthand::test
