#include "core/hash.h"

#include <xxhash.h>

namespace firsthand {

std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t seed) {
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::string with_checksum(std::string bytes) {
    const std::uint64_t checksum = hash_bytes(bytes);
    bytes += bytes_of(checksum);
    return bytes;
}

std::optional<std::string_view> without_checksum(std::string_view bytes) {
    const std::string_view content = bytes.substr(0, bytes.size() - std::min(bytes.size(), sizeof(std::uint64_t)));
    const std::uint64_t checksum = hash_bytes(content);
    const bool holds = bytes.substr(content.size()) == bytes_of(checksum);
    return holds ? std::optional(content) : std::nullopt;
}

}  // namespace firsthand
