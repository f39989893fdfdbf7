#include "world/steps.hpp"

#include "support/parallel.hpp"

namespace navbake::world {

void Steps::add(std::function<void()> step) {
    add_each(1, [step = std::move(step)](std::size_t) { step(); });
}

void Steps::add_each(std::size_t count, std::function<void(std::size_t)> step) {
    if (count > 0) added_.push_back({std::move(step), 0, count, false});
}

void Steps::add_batched(std::size_t count, std::function<void(std::size_t)> call) {
    constexpr std::size_t kBatch = 32;
    add_each((count + kBatch - 1) / kBatch, [count, call = std::move(call)](std::size_t batch) {
        for (std::size_t index = batch * kBatch; index < std::min(count, (batch + 1) * kBatch); ++index) call(index);
    });
}

void Steps::add_independent(std::size_t count, std::function<void(std::size_t)> step) {
    if (count > 0) added_.push_back({std::move(step), 0, count, true});
}

bool Steps::run(std::size_t& budget) {
    for (;;) {
        std::move(added_.rbegin(), added_.rend(), std::back_inserter(waiting_));
        added_.clear();
        if (waiting_.empty() || budget == 0) return waiting_.empty();

        Batch& batch = waiting_.back();
        const std::size_t count = batch.is_independent ? std::min(budget, batch.end - batch.next) : 1;
        parallel_for(count, [&](std::size_t i) { batch.step(batch.next + i); });
        budget -= count;
        batch.next += count;
        if (batch.next == batch.end) waiting_.pop_back();
    }
}

}  // namespace navbake::world
