#pragma once

#include <cstdint>
#include <string_view>
#include <type_traits>

namespace firsthand {

[[nodiscard]] std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t seed = 0);

// Spreads every bit of a number over the whole result.
[[nodiscard]] constexpr std::uint64_t scramble(std::uint64_t x) {
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
    x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
    return x ^ (x >> 31);
}

// Hashes a sequence of values. Give it numbers and vectors, never a struct with padding.
class Hasher {
public:
    void add_text(std::string_view text) { value_ = hash_bytes(text, value_); }

    template <class T>
        requires std::is_trivially_copyable_v<T>
    void add(const T& value) {
        add_text({reinterpret_cast<const char*>(&value), sizeof(T)});
    }

    [[nodiscard]] std::uint64_t value() const { return value_; }

private:
    std::uint64_t value_ = 0;
};

}  // namespace firsthand
