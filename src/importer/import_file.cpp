#include "importer/import_file.h"

#include "importer/cook.h"
#include "importer/decode_image.h"
#include "importer/readers.h"

namespace firsthand {
namespace {

Model import_model(std::string bytes, Import& import) {
    if (bytes.empty()) throw ImportError("the file is empty");
    const std::string extension = extension_of(import.reader.file());
    const bool is_gltf = extension == ".gltf" || extension == ".glb" || extension == ".vrm";
    RawModel raw = is_gltf ? read_gltf(bytes, import) : read_with_assimp(std::move(bytes), import);
    return cook(std::move(raw), [&](float fraction) { import.progress((1 + fraction) / 2); });
}

}  // namespace

Cooked import_file(AssetKind kind, const Path& file, const Resolver& resolver,
                   const std::function<void(float)>& progress) {
    Import import{{file, resolver}, progress};
    Cooked cooked;
    try {
        std::string bytes = or_throw(import.reader.read());
        if (kind == AssetKind::model) {
            cooked.model = import_model(std::move(bytes), import);
        } else {
            cooked.image = or_throw(decode_image(bytes, extension_of(file), static_cast<ImageKind>(kind)));
        }
        cooked.warnings = std::move(import.problems.warnings);
    } catch (const ImportError& error) {
        cooked.error = error.problem;
    } catch (const std::bad_alloc&) {
        cooked.error = Problem{.message = "there is not enough memory to load it; it may be damaged"};
    } catch (const std::exception& error) {
        cooked.error = Problem{.message = std::string("it is damaged: ") + error.what()};
    }
    cooked.sources = import.reader.sources();
    return cooked;
}

}  // namespace firsthand
