#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <type_traits>
#include <vector>

namespace navbake {

/// Calls `task` for each index below `count`, on all threads and in any order. Calls may nest.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task);

/// The results of `task` in the order of their indices, so that they never depend on the thread count.
template <class Task>
auto parallel_map(std::size_t count, Task&& task) {
    std::vector<std::invoke_result_t<Task, std::size_t>> results(count);
    parallel_for(count, [&](std::size_t index) { results[index] = task(index); });
    return results;
}

/// Like `parallel_for`, but starts the tasks with the greatest weights first, so that no long one is left to run alone.
void heaviest_first(std::span<const std::size_t> weights, const std::function<void(std::size_t)>& task);

template <class Weigh, class Task>
auto parallel_map(std::size_t count, Weigh&& weight_of, Task&& task) {
    std::vector<std::size_t> weights(count);
    for (std::size_t index = 0; index < count; ++index) weights[index] = weight_of(index);
    std::vector<std::invoke_result_t<Task, std::size_t>> results(count);
    heaviest_first(weights, [&](std::size_t index) { results[index] = task(index); });
    return results;
}

/// While one exists, this thread runs its loops serially, without oneTBB, which takes longer to start than a small
/// bake.
class SerialScope {
public:
    explicit SerialScope(bool serial = true);
    ~SerialScope();
    SerialScope(const SerialScope&) = delete;
    SerialScope& operator=(const SerialScope&) = delete;

private:
    bool before_;
};

/// What spreads a loop over threads. The baker has one. A game has none, so its loops are serial.
using LoopRunner = void (*)(std::size_t count, const std::function<void(std::size_t)>& task);
extern LoopRunner loop_runner;

/// Runs `work` with exactly this many threads for its parallel loops. Zero means one for each core.
void with_threads(int threads, const std::function<void()>& work);

}  // namespace navbake
