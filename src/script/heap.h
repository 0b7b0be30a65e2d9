#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

namespace firsthand {

// Lua's memory. Scripts make and drop small vectors by the thousand, so small blocks come from free lists. Each block
// is numbered as it is made, which gives tables an order that their addresses would not.
class Heap {
public:
    // As lua_Alloc. It returns null only if the system does.
    void* resize(void* block, std::size_t old_size, std::size_t size);

    [[nodiscard]] std::size_t used() const { return used_; }
    [[nodiscard]] static std::uint64_t number_of(const void* block) {
        return static_cast<const std::uint64_t*>(block)[-1];
    }

    // The next block is a table or a function. Only those are counted, since when a string is made anew depends on
    // the collector.
    void count() { ++made_; }

private:
    static constexpr std::size_t grain = 16;
    static constexpr std::size_t classes = 16;

    [[nodiscard]] static std::size_t class_of(std::size_t size) { return (size + sizeof(std::uint64_t) - 1) / grain; }
    void* take(std::size_t size);
    void give(void* block, std::size_t size);

    std::array<void*, classes> free_{};
    std::vector<std::unique_ptr<std::byte[]>> chunks_;
    std::size_t used_ = 0;
    std::uint64_t made_ = 0;
};

}  // namespace firsthand
