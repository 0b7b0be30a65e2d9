#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

namespace firsthand {

template <class T>
    requires std::is_trivially_copyable_v<T>
[[nodiscard]] std::string_view bytes_of(const T& value) {
    return {reinterpret_cast<const char*>(&value), sizeof value};
}

// Of the elements of a vector or a string.
template <class List>
[[nodiscard]] std::string_view bytes_in(const List& list) {
    return {reinterpret_cast<const char*>(list.data()), list.size() * sizeof list[0]};
}

[[nodiscard]] std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t seed = 0);

// For files that must be noticed when damaged. The second gives nothing if the bytes have changed since the first.
[[nodiscard]] std::string with_checksum(std::string bytes);
[[nodiscard]] std::optional<std::string_view> without_checksum(std::string_view bytes);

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
        add_text(bytes_of(value));
    }

    template <class... Ts>
    void add_all(const Ts&... values) {
        (add(values), ...);
    }

    [[nodiscard]] std::uint64_t value() const { return value_; }

private:
    std::uint64_t value_ = 0;
};

}  // namespace firsthand
