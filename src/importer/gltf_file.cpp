#include "importer/gltf_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "core/text.h"

namespace firsthand {
namespace {

bool names_image(const std::string& name) {
    constexpr std::array<std::string_view, 8> kinds{".png", ".jpg", ".jpeg", ".webp", ".bmp", ".tga", ".ktx2", ".dds"};
    return std::ranges::count(kinds, extension_of(name)) > 0;
}

// Lets tinygltf read buffers through the import. It is told that images do not exist: the engine loads those, so
// that models can share them.
template <class Callbacks = tinygltf::FsCallbacks>
Callbacks file_callbacks(Import& import) {
    static constexpr auto read = [](const std::string& path, void* user) {
        Import& from = *static_cast<Import*>(user);
        std::string name = path.starts_with("./") ? path.substr(2) : path;
        std::string with_pluses = name;  // tinygltf decodes a URI as a form, where '+' is a space.
        std::ranges::replace(with_pluses, ' ', '+');
        if (!from.reader.find(name) && from.reader.find(with_pluses)) name = with_pluses;
        const Lookup lookup = from.find("buffer", name);
        if (!lookup) throw ImportError(lookup.remark("buffer", name));
        return or_throw(from.reader.read(name));
    };
    Callbacks callbacks{};
    callbacks.user_data = &import;
    callbacks.FileExists = [](const std::string& path, void*) { return !names_image(path); };
    callbacks.ExpandFilePath = [](const std::string& path, void*) { return path; };
    callbacks.WriteWholeFile = [](std::string*, const std::string&, const std::vector<unsigned char>&, void*) {
        return false;
    };
    callbacks.ReadWholeFile = [](std::vector<unsigned char>* out, std::string*, const std::string& path, void* user) {
        const std::string bytes = read(path, user);
        out->assign(bytes.begin(), bytes.end());
        return true;
    };
    if constexpr (requires { callbacks.GetFileSizeInBytes; }) {  // From tinygltf 2.8.
        callbacks.GetFileSizeInBytes = [](std::size_t* size, std::string*, const std::string& path, void* user) {
            *size = read(path, user).size();
            return true;
        };
    }
    return callbacks;
}

bool keep_encoded(tinygltf::Image* image, int, std::string*, std::string*, int, int, const unsigned char* bytes,
                  int size, void*) {
    image->image.assign(bytes, bytes + size);
    return true;
}

// tinygltf gives a JSON error's line only inside its text.
Problem parse_problem(const std::string& error) {
    constexpr std::string_view marker = "parse error at line ";
    const std::size_t at = error.find(marker);
    if (at == std::string::npos) return {.message = "it is not valid glTF: " + error.substr(0, error.find('\n'))};
    const std::string_view rest = std::string_view(error).substr(at + marker.size());
    const std::string_view cause = rest.substr(rest.find(": ") + 2);
    return {"", static_cast<int>(to_integer(rest.substr(0, rest.find(','))).value_or(0)),
            fmt::format("it is cut short or is not glTF: {}", cause.substr(0, cause.find(';')))};
}

void check_length(const std::string& glb) {
    std::uint32_t length = 12;
    if (glb.size() >= length) std::memcpy(&length, &glb[8], sizeof length);
    if (glb.size() < length)
        throw ImportError(fmt::format("it is cut short: it has {} of {} bytes", glb.size(), length));
}

void check_extensions(const tinygltf::Model& gltf) {
    for (const std::string& name : gltf.extensionsRequired) {
        if (name.find("compression") != std::string::npos || name == "KHR_texture_basisu") {
            throw ImportError(
                fmt::format("it needs {}, which Firsthand cannot read; export it without compression", name));
        }
    }
}

}  // namespace

tinygltf::Model parse_gltf(const std::string& bytes, Import& import) {
    tinygltf::TinyGLTF loader;
    loader.SetFsCallbacks(file_callbacks(import));
    loader.SetImageLoader(keep_encoded, nullptr);

    tinygltf::Model gltf;
    std::string error;
    std::string warning;
    const bool binary = bytes.starts_with("glTF");
    if (binary) check_length(bytes);
    const auto size = static_cast<unsigned>(bytes.size());
    const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
    const bool loaded = binary ? loader.LoadBinaryFromMemory(&gltf, &error, &warning, data, size)
                               : loader.LoadASCIIFromString(&gltf, &error, &warning, bytes.data(), size, "");
    check_extensions(gltf);
    if (!loaded) throw ImportError(parse_problem(error));
    return gltf;
}

}  // namespace firsthand
