#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/core.h>
#include <assimp/Importer.hpp>
#include <assimp/ProgressHandler.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <list>

#include "core/text.h"
#include "importer/assimp_materials.h"
#include "importer/assimp_rig.h"
#include "importer/endings.h"
#include "importer/readers.h"
#include "importer/rigging.h"
#include "importer/wavefront.h"

namespace firsthand {
namespace {

// Assimp sees the model by its bare name, and reads whatever that names through the import.
class Files final : public Assimp::IOSystem {
public:
    Files(const std::string& bytes, Import& import, bool alone) : bytes_(bytes), import_(import), alone_(alone) {}

    bool Exists(const char* name) const override { return is_model(name) || (!alone_ && import_.reader.find(name)); }
    [[nodiscard]] char getOsSeparator() const override { return '/'; }
    void Close(Assimp::IOStream* stream) override { delete stream; }

    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        if (!Exists(name)) return nullptr;
        const std::string& bytes = is_model(name) ? bytes_ : others_.emplace_back(or_throw(import_.reader.read(name)));
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
    }

private:
    [[nodiscard]] bool is_model(const char* name) const { return import_.reader.file().filename() == name; }

    const std::string& bytes_;
    Import& import_;
    bool alone_;
    std::list<std::string> others_;
};

class Meter final : public Assimp::ProgressHandler {
public:
    explicit Meter(Import& import) : import_(import) {}

    bool Update(float fraction) override {
        import_.progress(fraction / 2);
        return true;
    }

private:
    Import& import_;
};

RawSurface read_surface(const aiMesh& mesh) {
    const auto vector = [](const aiVector3D& v) { return vec3(v.x, v.y, v.z); };
    RawSurface surface{mesh.mMaterialIndex};
    surface.positions.reserve(mesh.mNumVertices);
    surface.attributes.resize(mesh.mNumVertices);
    for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
        surface.positions.push_back(vector(mesh.mVertices[i]));
        Attributes& vertex = surface.attributes[i];
        if (mesh.HasNormals()) vertex.normal = pack_direction(direction_or(vector(mesh.mNormals[i]), vec3(0)));
        for (unsigned set = 0; set < 2 && mesh.HasTextureCoords(set); ++set) {
            vertex.uv[set] = {mesh.mTextureCoords[set][i].x, 1 - mesh.mTextureCoords[set][i].y};
        }
        if (mesh.HasVertexColors(0)) vertex.color = to_bytes(glm::make_vec4(&mesh.mColors[0][i].r));
    }
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
        if (face.mNumIndices == 3) surface.indices.insert(surface.indices.end(), face.mIndices, face.mIndices + 3);
    }
    return surface;
}

// It adds each node's bone, after the bone `above`.
void place(const aiNode& node, const dmat4& parent, std::uint32_t above, RawModel& model) {
    const dmat4 local(matrix_of(node.mTransformation));
    const auto bone = static_cast<std::uint32_t>(model.rig.bones.size());
    model.rig.bones.push_back({node.mName.C_Str(), above, stance_of(local)});
    for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes))
        model.placements.push_back({mesh, parent * local, bone});
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) place(*child, parent * local, bone, model);
}

// An FBX file says which way is up and how long its unit is. Assimp's versions differ in how much of that they put
// into the root node, so this takes the root's place.
std::optional<dmat4> fbx_frame(const aiScene& scene) {
    const aiMetadata* data = scene.mMetaData;
    dmat4 frame(0);
    frame[3][3] = 1;
    float centimetres = 1;
    if (data == nullptr || !data->Get("UnitScaleFactor", centimetres)) return std::nullopt;
    int row = 0;
    for (const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        int axis = 0;
        int sign = 0;
        if (!data->Get(name, axis) || !data->Get(name + "Sign", sign) || axis < 0 || axis > 2) return std::nullopt;
        frame[axis][row++] = sign * double{centimetres} / 100;
    }
    return frame;
}

const aiScene& load(Assimp::Importer& importer, const Path& file) {
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const unsigned steps = aiProcess_Triangulate | aiProcess_GenUVCoords;
    const aiScene* scene = importer.ReadFile(file.filename().string(), steps);
    if (scene != nullptr && scene->mRootNode != nullptr) return *scene;
    if (!importer.IsExtensionSupported(extension_of(file))) {
        throw ImportError(fmt::format("{} is not a kind of model that Firsthand reads; try OBJ, glTF or FBX",
                                      quote(file.extension().string())));
    }
    const std::string_view cause = trim(importer.GetErrorString());
    throw ImportError(
        fmt::format("it is damaged, cut short or of another format: {}", cause.substr(0, cause.find('\n'))));
}

}  // namespace

RawModel read_with_assimp(std::string bytes, Import& import) {
    if (ends_early(bytes, extension_of(import.reader.file()))) throw ImportError("it is cut short");
    RawModel model;
    const bool is_obj = extension_of(import.reader.file()) == ".obj";
    MaterialLibrary library;
    if (is_obj) {
        CheckedObj obj = check_obj(or_throw(as_text(std::move(bytes), "")), import, model);
        bytes = std::move(obj.text);
        library = std::move(obj.materials);
    }

    Assimp::Importer importer;
    importer.SetIOHandler(new Files(bytes, import, is_obj));
    importer.SetProgressHandler(new Meter(import));
    const aiScene& scene = load(importer, import.reader.file());

    for (const aiMaterial* material : std::span(scene.mMaterials, scene.mNumMaterials)) {
        const auto listed = library.find(material->GetName().C_Str());
        if (is_obj) model.materials.push_back(listed != library.end() ? listed->second : plain_material);
        if (!is_obj) model.materials.push_back(read_assimp_material(*material, scene, model));
    }
    for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) model.meshes.push_back({read_surface(*mesh)});
    const std::optional<dmat4> frame = fbx_frame(scene);
    if (frame) scene.mRootNode->mTransformation = {};
    model.rig.bones.push_back({.rest = stance_of(frame.value_or(dmat4(1)))});
    place(*scene.mRootNode, frame.value_or(dmat4(1)), 0, model);
    read_assimp_rig(scene, model);
    return model;
}

}  // namespace firsthand
