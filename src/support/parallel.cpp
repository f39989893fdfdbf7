#include "support/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <numeric>
#include <utility>

namespace navbake {
namespace {

thread_local bool is_serial = false;

}  // namespace

constinit LoopRunner loop_runner = nullptr;

SerialScope::SerialScope(bool serial) : before_(std::exchange(is_serial, serial)) {}
SerialScope::~SerialScope() { is_serial = before_; }

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task) {
    if (count > 1 && !is_serial && loop_runner != nullptr) return loop_runner(count, task);
    for (std::size_t index = 0; index < count; ++index) task(index);
}

void heaviest_first(std::span<const std::size_t> weights, const std::function<void(std::size_t)>& task) {
    std::vector<std::size_t> order(weights.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t index) { return weights[index]; });
    std::atomic<std::size_t> next = 0;
    parallel_for(order.size(), [&](std::size_t) { task(order[next++]); });
}

}  // namespace navbake
