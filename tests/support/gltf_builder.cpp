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

}  // namespace firsthand::test
