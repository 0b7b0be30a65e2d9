#pragma once

#include <nlohmann/json.hpp>

#include <string>
#include <vector>

namespace firsthand::test {

// A GLB that starts as one white, unlit square of side 2 that faces +Z. Tests change its JSON.
class Glb {
public:
    Glb();

    // Each returns the new object's index.
    int add_floats(const std::string& type, const std::vector<float>& values);
    int add_bytes(const std::string& type, const std::vector<std::uint8_t>& values);
    int add_texture(const std::string& image_file, const nlohmann::json& sampler = nlohmann::json::object());

    nlohmann::json& material() { return json["materials"][0]; }
    nlohmann::json& primitive() { return json["meshes"][0]["primitives"][0]; }
    nlohmann::json& node() { return json["nodes"][0]; }

    [[nodiscard]] std::string bytes() const;

    nlohmann::json json;

private:
    int add_view(const void* data, std::size_t size);
    int add(const char* list, const nlohmann::json& item);

    std::string buffer_;
};

}  // namespace firsthand::test
