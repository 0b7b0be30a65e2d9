#include "assets/cooked.h"

#include <cstring>

#include "core/hash.h"

namespace firsthand {
namespace {

template <class T>
concept Plain = std::is_trivially_copyable_v<T>;

template <class T, class Wanted>
concept Is = std::same_as<std::remove_const_t<T>, Wanted>;

// The members of each stored struct, listed once for both directions.
template <class T>
auto members(T& v) {
    if constexpr (Is<T, Problem>) {
        return std::tie(v.file, v.line, v.message);
    } else if constexpr (Is<T, Source>) {
        return std::tie(v.name, v.found, v.hash);
    } else if constexpr (Is<T, Image>) {
        return std::tie(v.size, v.format, v.transparency, v.levels);
    } else if constexpr (Is<T, Mesh>) {
        return std::tie(v.positions, v.attributes, v.indices, v.triangle_count, v.primitives, v.pieces, v.occluders,
                        v.influences);
    } else if constexpr (Is<T, Bone>) {
        return std::tie(v.name, v.parent, v.rest, v.metre);
    } else if constexpr (Is<T, Track>) {
        return std::tie(v.bone, v.part, v.curve, v.times, v.values);
    } else if constexpr (Is<T, BoneClip>) {
        return std::tie(v.name, v.length, v.tracks, v.bounds);
    } else if constexpr (Is<T, Rig>) {
        return std::tie(v.bones, v.clips, v.joints, v.mesh, v.bounds);
    } else if constexpr (Is<T, ModelTexture>) {
        return std::tie(v.name, v.named_in, v.line, v.kind, v.embedded);
    } else if constexpr (Is<T, Model>) {
        return std::tie(v.meshes, v.placements, v.materials, v.textures, v.lights, v.rig);
    } else {
        return std::tie(v.sources, v.warnings, v.error, v.model, v.image);
    }
}

struct Writer {
    std::string bytes;

    template <class T>
    void put(const T& value) {
        if constexpr (Plain<T>) {
            bytes += bytes_of(value);
        } else if constexpr (requires { value.has_value(); }) {
            put(value.has_value());
            if (value) put(*value);
        } else if constexpr (requires { value.data(); }) {
            put(std::uint64_t{value.size()});
            if constexpr (Plain<typename T::value_type>) {
                bytes += bytes_in(value);
            } else {
                for (const auto& item : value) put(item);
            }
        } else {
            std::apply([&](const auto&... member) { (put(member), ...); }, members(value));
        }
    }
};

struct Reader {
    std::string_view bytes;
    bool failed = false;

    void copy_to(void* target, std::size_t size) {
        failed = failed || size > bytes.size();
        if (failed || size == 0) return;
        std::memcpy(target, bytes.data(), size);
        bytes.remove_prefix(size);
    }

    template <class T>
    void get(T& value) {
        if constexpr (Plain<T>) {
            copy_to(&value, sizeof value);
        } else if constexpr (requires { value.has_value(); }) {
            std::uint8_t present = 0;
            get(present);
            if (present != 0) get(value.emplace());
        } else if constexpr (requires { value.data(); }) {
            std::uint64_t count = 0;
            get(count);
            failed = failed || count > bytes.size();
            value.resize(failed ? 0 : count);
            if constexpr (Plain<typename T::value_type>) {
                copy_to(value.data(), value.size() * sizeof value[0]);
            } else {
                for (auto& item : value) get(item);
            }
        } else {
            std::apply([&](auto&... member) { (get(member), ...); }, members(value));
        }
    }
};

}  // namespace

// The data in memory order, then its checksum. It has no version, since the cache's key includes the importer.
std::string encode_cooked(const Cooked& cooked) {
    Writer writer;
    writer.put(cooked);
    return with_checksum(std::move(writer.bytes));
}

std::optional<Cooked> decode_cooked(std::string_view bytes) {
    const std::optional<std::string_view> content = without_checksum(bytes);
    if (!content) return std::nullopt;
    Reader reader{*content};
    Cooked cooked;
    reader.get(cooked);
    if (reader.failed || !reader.bytes.empty()) return std::nullopt;
    return cooked;
}

}  // namespace firsthand
