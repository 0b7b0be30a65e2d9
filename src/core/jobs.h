#pragma once

#include <cstddef>
#include <memory>

#include "core/function_ref.h"

namespace firsthand {

// Calls work(0) to work(count - 1) on the worker threads and this one, and waits for them all.
void parallel_for(std::size_t count, FunctionRef<void(std::size_t)> work);

// How many threads parallel_for may use now.
[[nodiscard]] int thread_count();

// Limits parallel_for to `threads` for as long as the result lives.
[[nodiscard]] std::shared_ptr<void> limit_threads(int threads);

}  // namespace firsthand
