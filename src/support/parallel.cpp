#include "support/parallel.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace navbake {

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task) {
    if (count == 1) return task(0);
    // Tasks differ greatly in cost, so they are handed out in small batches.
    const tbb::blocked_range<std::size_t> all(0, count, 1 + count / 1024);
    const auto run_batch = [&](const tbb::blocked_range<std::size_t>& batch) {
        for (std::size_t index = batch.begin(); index != batch.end(); ++index) task(index);
    };
    tbb::parallel_for(all, run_batch, tbb::simple_partitioner());
}

void with_threads(int threads, const std::function<void()>& work) {
    if (threads <= 0) return work();
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
    tbb::task_arena(threads).execute(work);
}

}  // namespace navbake
