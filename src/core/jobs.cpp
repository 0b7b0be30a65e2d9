#include "core/jobs.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>

namespace firsthand {

void parallel_for(std::size_t count, FunctionRef<void(std::size_t)> work) {
    if (count == 1) {
        work(0);  // Small levels never start the thread pool.
    } else if (count > 1) {
        tbb::parallel_for(std::size_t{0}, count, work);
    }
}

int thread_count() {
    return static_cast<int>(tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism));
}

std::shared_ptr<void> limit_threads(int threads) {
    return std::make_shared<tbb::global_control>(tbb::global_control::max_allowed_parallelism, threads);
}

}  // namespace firsthand
