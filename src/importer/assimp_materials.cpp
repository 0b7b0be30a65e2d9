#include "importer/assimp_materials.h"

#include <assimp/material.h>
#include <assimp/scene.h>

#include "importer/decode_image.h"
#include "importer/wavefront.h"

namespace firsthand {
namespace {

template <class T>
T property(const aiMaterial& source, const char* key, unsigned type, unsigned index, T otherwise) {
    source.Get(key, type, index, otherwise);
    return otherwise;
}

vec3 color(const aiMaterial& source, const char* key, unsigned type, unsigned index, float otherwise) {
    const aiColor3D value = property(source, key, type, index, aiColor3D(otherwise));
    const vec3 rgb(value.r, value.g, value.b);
    return is_finite(rgb) ? glm::max(rgb, 0.0f) : vec3(otherwise);
}

Wrap wrap_of(aiTextureMapMode mode) {
    if (mode == aiTextureMapMode_Clamp || mode == aiTextureMapMode_Decal) return Wrap::clamp;
    return mode == aiTextureMapMode_Mirror ? Wrap::mirror : Wrap::repeat;
}

RawTexture read_texture(const aiString& name, const aiScene& scene, ImageKind kind) {
    RawTexture raw{{.name = name.C_Str(), .kind = kind}};
    const aiTexture* embedded = scene.GetEmbeddedTexture(name.C_Str());
    if (embedded == nullptr) return raw;
    if (embedded->mHeight == 0) {
        if (embedded->CheckFormat("tga")) raw.texture.name += ".tga";
        raw.encoded.assign(reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth);
        return raw;
    }
    std::vector<std::uint32_t> pixels;
    for (const aiTexel& t : std::span(embedded->pcData, std::size_t{embedded->mWidth} * embedded->mHeight)) {
        pixels.push_back(pack_texel(vec4(t.r, t.g, t.b, t.a) / 255.0f, PixelFormat::linear));
    }
    raw.texture.embedded = image_of(ivec2(embedded->mWidth, embedded->mHeight), std::move(pixels), kind);
    return raw;
}

Map read_map(const aiMaterial& source, aiTextureType type, Slot slot, const aiScene& scene, RawModel& model) {
    aiString name;
    unsigned uv_set = 0;
    std::array<aiTextureMapMode, 3> modes{};
    if (source.GetTexture(type, 0, &name, nullptr, &uv_set, nullptr, nullptr, modes.data()) != AI_SUCCESS) return {};
    if (name.length == 0) return {};

    // Assimp turns about the middle of the image.
    const aiUVTransform t = property(source, AI_MATKEY_UVTRANSFORM(type, 0), aiUVTransform());
    const auto [sin, cos] = sin_cos(glm::degrees(t.mRotation));
    const mat3 turn(cos, sin, 0, -sin, cos, 0, (1 - cos + sin) / 2, (1 - sin - cos) / 2, 1);
    const mat3 place(t.mScaling.x, 0, 0, 0, t.mScaling.y, 0, t.mTranslation.x, t.mTranslation.y, 1);
    return {model.add_texture(read_texture(name, scene, slot == Slot::normal ? ImageKind::bump : kind_for(slot))),
            {wrap_of(modes[0]), wrap_of(modes[1])},
            uv_set == 1 ? 1U : 0U,
            flip_uv_transform(place * turn)};
}

}  // namespace

Material read_assimp_material(const aiMaterial& source, const aiScene& scene, RawModel& model) {
    if (source.GetName() == aiString(AI_DEFAULT_MATERIAL_NAME) && source.GetTextureCount(aiTextureType_DIFFUSE) == 0) {
        return plain_material;
    }
    // Several formats write an opacity of 0 when they have none to give.
    const float opacity = property(source, AI_MATKEY_OPACITY, 1.0f);
    Material material{
        .color = {to_linear(color(source, AI_MATKEY_COLOR_DIFFUSE, 1)), opacity > 0 ? std::min(opacity, 1.0f) : 1},
        .emission = to_linear(color(source, AI_MATKEY_COLOR_EMISSIVE, 0)),
        .roughness = roughness_of_shininess(property(source, AI_MATKEY_SHININESS, 0.0f)),
        .metalness = property(source, AI_MATKEY_METALLIC_FACTOR, 0.0f),
        .specular = std::min(2 * largest(color(source, AI_MATKEY_COLOR_SPECULAR, 0)), 1.0f)};

    constexpr std::array<std::pair<Slot, aiTextureType>, 11> maps{{{Slot::color, aiTextureType_BASE_COLOR},
                                                                   {Slot::color, aiTextureType_DIFFUSE},
                                                                   {Slot::opacity, aiTextureType_OPACITY},
                                                                   {Slot::emission, aiTextureType_EMISSIVE},
                                                                   {Slot::normal, aiTextureType_NORMALS},
                                                                   {Slot::normal, aiTextureType_NORMAL_CAMERA},
                                                                   {Slot::normal, aiTextureType_HEIGHT},
                                                                   {Slot::height, aiTextureType_DISPLACEMENT},
                                                                   {Slot::occlusion, aiTextureType_AMBIENT_OCCLUSION},
                                                                   {Slot::roughness, aiTextureType_DIFFUSE_ROUGHNESS},
                                                                   {Slot::metalness, aiTextureType_METALNESS}}};
    for (const auto& [slot, type] : maps) {
        if (!material.map(slot)) material.map(slot) = read_map(source, type, slot, scene, model);
    }
    // In these formats a map takes the place of its colour.
    if (material.map(Slot::color)) material.color = vec4(1, 1, 1, material.color.a);
    if (material.map(Slot::emission)) material.emission = vec3(1);
    if (material.map(Slot::roughness)) material.roughness = material.specular = 1;
    if (material.map(Slot::metalness)) material.metalness = 1;
    drop_false_bump(material, model);
    return material;
}

}  // namespace firsthand
