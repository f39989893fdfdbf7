// Runs the parallel loops on oneTBB, in every program that links this file.

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <atomic>
#include <future>

#include "support/parallel.hpp"

namespace navbake {
namespace {

void run_on_threads(std::size_t count, const std::function<void(std::size_t)>& task) {
#ifdef __SANITIZE_THREAD__
    // ThreadSanitizer cannot see the synchronization inside oneTBB, which is not built with it.
    std::atomic<std::size_t> next = 0;
    const auto run_rest = [&] {
        const SerialScope scope(true);
        for (std::size_t index = next++; index < count; index = next++) task(index);
    };
    std::future<void> other = std::async(std::launch::async, run_rest);
    run_rest();
    other.get();
#else
    // Tasks differ greatly in cost, so they are handed out in small batches.
    const tbb::blocked_range<std::size_t> all(0, count, 1 + count / 1024);
    const auto run_batch = [&](const tbb::blocked_range<std::size_t>& batch) {
        for (std::size_t index = batch.begin(); index != batch.end(); ++index) task(index);
    };
    tbb::parallel_for(all, run_batch, tbb::simple_partitioner());
#endif
}

[[maybe_unused]] const LoopRunner kInstalled = loop_runner = run_on_threads;

}  // namespace

void with_threads(int threads, const std::function<void()>& work) {
    const SerialScope scope(threads == 1);
    if (threads <= 1) return work();
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
    tbb::task_arena(threads).execute(work);
}

}  // namespace navbake
