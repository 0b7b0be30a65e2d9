#include "core/hash.h"

#include <xxhash.h>

namespace firsthand {

std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t seed) {
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

}  // namespace firsthand
