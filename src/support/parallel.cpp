#include "support/parallel.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <numeric>
#include <utility>

namespace navbake {
namespace {

/// Set while this thread runs its loops serially, without oneTBB, which takes longer to start than a small bake.
thread_local bool is_serial = false;

class SerialScope {
public:
    explicit SerialScope(bool serial) : before_(std::exchange(is_serial, serial)) {}
    ~SerialScope() { is_serial = before_; }
    SerialScope(const SerialScope&) = delete;
    SerialScope& operator=(const SerialScope&) = delete;

private:
    bool before_;
};

}  // namespace

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task) {
    if (count == 1 || is_serial) {
        for (std::size_t index = 0; index < count; ++index) task(index);
        return;
    }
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

void heaviest_first(std::span<const std::size_t> weights, const std::function<void(std::size_t)>& task) {
    std::vector<std::size_t> order(weights.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t index) { return weights[index]; });
    std::atomic<std::size_t> next = 0;
    parallel_for(order.size(), [&](std::size_t) { task(order[next++]); });
}

void with_threads(int threads, const std::function<void()>& work) {
    const SerialScope scope(threads == 1);
    if (threads <= 1) return work();
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
    tbb::task_arena(threads).execute(work);
}

}  // namespace navbake
