#include "importer/gltf_materials.h"

#include <charconv>

#include "importer/gltf_accessors.h"

namespace firsthand {
namespace {

const tinygltf::Value& extension(const tinygltf::ExtensionMap& extensions, const char* name) {
    static const tinygltf::Value none{tinygltf::Value::Object{}};
    const auto found = extensions.find(name);
    return found != extensions.end() && found->second.IsObject() ? found->second : none;
}

double number(const tinygltf::Value& object, const char* key, double otherwise) {
    return object.Has(key) && object.Get(key).IsNumber() ? object.Get(key).GetNumberAsDouble() : otherwise;
}

vec4 numbers(const tinygltf::Value& object, const char* key, vec4 otherwise) {
    for (int i = 0; object.Has(key) && i < std::min(4, static_cast<int>(object.Get(key).ArrayLen())); ++i) {
        otherwise[i] = static_cast<float>(object.Get(key).Get(i).GetNumberAsDouble());
    }
    return otherwise;
}

vec4 numbers(const std::vector<double>& values, vec4 otherwise) {
    return values.empty() ? otherwise : vec4(Numbers{values.size(), values}.vector(0, otherwise));
}

std::string without_percent_escapes(const std::string& uri) {
    std::string name;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        unsigned char byte = 0;
        const char* digits = uri.data() + i + 1;
        const bool escaped =
            uri[i] == '%' && i + 2 < uri.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        name += escaped ? static_cast<char>(byte) : uri[i];
        i += escaped ? 2 : 0;
    }
    return name;
}

Sampling read_sampling(const tinygltf::Sampler& sampler) {
    const auto wrap = [](int mode) {
        if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Wrap::clamp;
        return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::mirror : Wrap::repeat;
    };
    Sampling sampling{wrap(sampler.wrapS), wrap(sampler.wrapT)};
    if (sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST) sampling.filter = Filter::nearest;
    if (sampler.magFilter == TINYGLTF_TEXTURE_FILTER_LINEAR) sampling.filter = Filter::linear;
    sampling.mipmaps =
        sampler.minFilter != TINYGLTF_TEXTURE_FILTER_NEAREST && sampler.minFilter != TINYGLTF_TEXTURE_FILTER_LINEAR;
    return sampling;
}

mat3 read_uv_transform(const tinygltf::Value& transform) {
    const vec4 offset = numbers(transform, "offset", vec4(0));
    const vec4 scale = numbers(transform, "scale", vec4(1));
    const auto [sin, cos] = sin_cos(glm::degrees(number(transform, "rotation", 0)));
    return {cos * scale.x, -sin * scale.x, 0, sin * scale.y, cos * scale.y, 0, offset.x, offset.y, 1};
}

class MaterialReader {
public:
    MaterialReader(const tinygltf::Model& gltf, RawModel& model) : gltf_(gltf), model_(model) {}

    Material read(const tinygltf::Material& source) {
        const tinygltf::PbrMetallicRoughness& pbr = source.pbrMetallicRoughness;
        const double glow =
            number(extension(source.extensions, "KHR_materials_emissive_strength"), "emissiveStrength", 1);
        Material material{.color = numbers(pbr.baseColorFactor, vec4(1)),
                          .emission = numbers(source.emissiveFactor, vec4(0)) * static_cast<float>(glow),
                          .roughness = static_cast<float>(pbr.roughnessFactor),
                          .metalness = static_cast<float>(pbr.metallicFactor),
                          .normal_scale = static_cast<float>(source.normalTexture.scale),
                          .occlusion_strength = static_cast<float>(source.occlusionTexture.strength),
                          .alpha_cutoff = static_cast<float>(source.alphaCutoff),
                          .alpha_mode = source.alphaMode == "MASK" ? AlphaMode::mask : AlphaMode::opaque,
                          .sides = source.doubleSided ? Sides::both : Sides::front,
                          .unlit = source.extensions.contains("KHR_materials_unlit")};
        if (source.alphaMode == "BLEND") material.alpha_mode = AlphaMode::blend;
        read_map(material, Slot::color, pbr.baseColorTexture);
        read_map(material, Slot::emission, source.emissiveTexture);
        read_map(material, Slot::normal, source.normalTexture);
        read_map(material, Slot::occlusion, source.occlusionTexture);
        read_map(material, Slot::roughness, pbr.metallicRoughnessTexture);
        read_map(material, Slot::metalness, pbr.metallicRoughnessTexture);
        read_specular_glossiness(material, extension(source.extensions, "KHR_materials_pbrSpecularGlossiness"));
        return material;
    }

private:
    // Retired from the standard, but model sites still serve it.
    void read_specular_glossiness(Material& material, const tinygltf::Value& source) {
        if (source.Keys().empty()) return;
        material.color = numbers(source, "diffuseFactor", vec4(1));
        material.roughness = 1 - static_cast<float>(number(source, "glossinessFactor", 1));
        material.metalness = 0;
        if (!source.Has("diffuseTexture")) return;
        tinygltf::TextureInfo info;
        info.index = static_cast<int>(number(source.Get("diffuseTexture"), "index", -1));
        info.texCoord = static_cast<int>(number(source.Get("diffuseTexture"), "texCoord", 0));
        read_map(material, Slot::color, info);
    }

    template <class Info>
    void read_map(Material& material, Slot slot, const Info& info) {
        if (info.index < 0) return;
        const tinygltf::Texture& texture = gltf_item(gltf_.textures, info.index, "texture");
        const auto index =
            static_cast<int>(number(extension(texture.extensions, "EXT_texture_webp"), "source", texture.source));
        if (index < 0) return;
        const tinygltf::Image& image = gltf_item(gltf_.images, index, "image");
        const std::string name =
            image.image.empty() ? without_percent_escapes(image.uri) : "image " + std::to_string(index);
        const tinygltf::Value& transform = extension(info.extensions, "KHR_texture_transform");

        Map& map = material.map(slot);
        map.texture =
            model_.add_texture({{.name = name, .kind = kind_for(slot)}, {image.image.begin(), image.image.end()}});
        if (texture.sampler >= 0) map.sampling = read_sampling(gltf_item(gltf_.samplers, texture.sampler, "sampler"));
        map.uv_set = number(transform, "texCoord", info.texCoord) > 0 ? 1 : 0;
        map.uv_transform = read_uv_transform(transform);
    }

    const tinygltf::Model& gltf_;
    RawModel& model_;
};

}  // namespace

void read_gltf_materials(const tinygltf::Model& gltf, RawModel& model) {
    MaterialReader reader(gltf, model);
    for (const tinygltf::Material& material : gltf.materials) model.materials.push_back(reader.read(material));
    model.materials.push_back(reader.read({}));
}

}  // namespace firsthand
