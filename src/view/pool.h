#pragma once

#include <deque>

namespace firsthand {

// A list whose items keep their memory from frame to frame, and their addresses as it grows.
template <class T>
class Pool {
public:
    void clear() { count_ = 0; }

    // It may hold what an earlier frame left in it.
    T& add() { return count_++ < items_.size() ? items_[count_ - 1] : items_.emplace_back(); }

    [[nodiscard]] std::size_t size() const { return count_; }
    [[nodiscard]] T& operator[](std::size_t index) { return items_[index]; }
    [[nodiscard]] const T& operator[](std::size_t index) const { return items_[index]; }

    [[nodiscard]] auto begin() { return items_.begin(); }
    [[nodiscard]] auto begin() const { return items_.begin(); }
    [[nodiscard]] auto end() { return begin() + count_; }
    [[nodiscard]] auto end() const { return begin() + count_; }

private:
    std::deque<T> items_;
    std::size_t count_ = 0;
};

}  // namespace firsthand
