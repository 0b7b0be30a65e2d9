#include "script/heap.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <utility>

namespace firsthand {

void* Heap::take(std::size_t size) {
    constexpr std::size_t chunk_size = 16384;
    const std::size_t kind = class_of(size);
    void* start = nullptr;
    if (kind >= classes) {
        start = std::malloc(size + sizeof made_);
        if (start == nullptr) return nullptr;
    } else {
        if (free_[kind] == nullptr) {
            std::byte* chunk = chunks_.emplace_back(new std::byte[chunk_size]).get();
            const std::size_t step = (kind + 1) * grain;
            for (std::size_t i = chunk_size / step; i-- > 0;)
                *reinterpret_cast<void**>(chunk + i * step) = std::exchange(free_[kind], chunk + i * step);
        }
        start = std::exchange(free_[kind], *static_cast<void**>(free_[kind]));
    }
    used_ += size;
    *static_cast<std::uint64_t*>(start) = made_;
    return static_cast<std::uint64_t*>(start) + 1;
}

void Heap::give(void* block, std::size_t size) {
    void* start = static_cast<std::uint64_t*>(block) - 1;
    used_ -= size;
    if (class_of(size) >= classes) return std::free(start);
    *static_cast<void**>(start) = std::exchange(free_[class_of(size)], start);
}

void* Heap::resize(void* block, std::size_t old_size, std::size_t size) {
    void* moved = size > 0 ? take(size) : nullptr;
    if (block == nullptr || (size > 0 && moved == nullptr)) return moved;
    if (moved != nullptr) std::memcpy(moved, block, std::min(old_size, size));
    give(block, old_size);
    return moved;
}

}  // namespace firsthand
