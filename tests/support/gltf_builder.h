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

    // A clip of one channel. `path` is translation, rotation or scale.
    void add_clip(const std::string& name, int node, const std::string& path, const std::vector<float>& times,
                  const std::vector<float>& values, const std::string& interpolation = "LINEAR");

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

// The square as a skin. Its lower edge stays, and its upper edge follows the bone `tip`, which rests at (0, 1, 0).
// `slide` takes that 2 m along X in a second; `raised` and `sunk` hold it 2 m higher and 2 m back.
[[nodiscard]] Glb skinned_square();

}  // namespace firsthand::test
