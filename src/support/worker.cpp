#include "support/worker.hpp"

#include <mutex>
#include <utility>

#include "support/serialize.hpp"

namespace navbake {
namespace {

using platform::Channel;

constexpr double kLongestWaitSeconds = 0.1;
/// A worker is replaced once its tasks have left this share of the memory limit mapped, since the next would lack it.
constexpr double kMostLeftOver = 0.125;

struct RequestTrailer {
    std::size_t task = 0;
    TaskLimits limits;
};

struct ReplyTrailer {
    Exit code = Exit::done;
    std::uint64_t peak_memory_bytes = 0;
    bool is_reusable = false;
};

bool can_spawn = false;
std::mutex peak_mutex;
std::uint64_t peak_of_workers = 0;

std::vector<TaskFunction>& tasks() {
    static std::vector<TaskFunction> registered;
    return registered;
}

/// A trailer, unlike a header, comes off a large message without a copy.
template <class Trailer>
Trailer take_trailer(std::string& message) {
    Trailer trailer;
    from_bytes(message.substr(message.size() - sizeof trailer), trailer);
    message.resize(message.size() - sizeof trailer);
    return trailer;
}

TaskResult call(std::size_t task, std::string request) {
    try {
        return {.reply = tasks()[task](std::move(request))};
    } catch (const Error& error) {
        return {.reply = error.what(), .code = error.code()};
    }
}

[[noreturn]] void serve(Channel& parent) noexcept {
    const std::uint64_t idle_bytes = platform::memory_use().data_bytes;
    while (parent.is_open()) {
        Channel::wait(std::array{&parent}, kLongestWaitSeconds);
        std::optional<std::string> request = parent.receive();
        if (!request) continue;
        const auto [task, limits] = take_trailer<RequestTrailer>(*request);

        platform::reset_peak_memory();
        peak_of_workers = 0;
        platform::limit_process(idle_bytes + limits.memory_bytes, limits.cpu_seconds);
        const TaskResult result = call(task, std::move(*request));
        platform::limit_process(UINT64_MAX, 0);

        const platform::MemoryUse use = platform::memory_use();
        const bool is_reusable = use.data_bytes < idle_bytes + std::uint64_t(limits.memory_bytes * kMostLeftOver);
        parent.send(result.reply,
                    to_bytes(ReplyTrailer{result.code, std::max(use.peak_bytes, peak_of_workers), is_reusable}));
    }
    std::_Exit(EXIT_SUCCESS);
}

}  // namespace

void serve_if_worker(int argc, char** argv) {
    can_spawn = true;
    if (auto parent = platform::connect_to_parent(std::span(argv, argc))) serve(*parent);
}

std::uint64_t peak_memory_bytes() {
    const std::lock_guard lock(peak_mutex);
    return std::max(platform::memory_use().peak_bytes, peak_of_workers);
}

std::size_t register_task(TaskFunction function) noexcept {
    tasks().push_back(function);
    return tasks().size() - 1;
}

void Worker::start(std::size_t task, std::string request, const TaskLimits& limits) {
    if (!can_spawn) {
        local_result_ = call(task, std::move(request));
        return;
    }
    clock_ = {};
    const std::string trailer = to_bytes(RequestTrailer{task, limits});
    // An idle process may have been killed.
    if (!process_ || !process_->channel().send(request, trailer)) {
        try {
            process_ = std::make_unique<platform::ChildProcess>();
        } catch (const std::system_error& error) {
            throw Error(Exit::limit_passed, "cannot start a process: " + error.code().message() +
                                                "; free some memory or processes, or lower --jobs");
        }
        process_->channel().send(request, trailer);
    }
    time_limit_ = limits.seconds;
}

std::optional<TaskResult> Worker::poll() {
    if (!time_limit_) return std::exchange(local_result_, std::nullopt);
    TaskResult result{.seconds = clock_.seconds()};
    if (std::optional<std::string> message = process_->channel().receive()) {
        const auto trailer = take_trailer<ReplyTrailer>(*message);
        result.reply = std::move(*message);
        result.code = trailer.code;
        result.peak_memory_bytes = trailer.peak_memory_bytes;
        if (!trailer.is_reusable) process_.reset();
    } else if (process_->channel().is_open() && result.seconds < *time_limit_) {
        return std::nullopt;
    } else {
        result.termination = process_->stop();
        if (process_->channel().is_open()) result.termination->cause = platform::Termination::Cause::timed_out;
        result.peak_memory_bytes = result.termination->peak_memory_bytes;
        process_.reset();
    }
    time_limit_.reset();
    const std::lock_guard lock(peak_mutex);
    peak_of_workers = std::max(peak_of_workers, result.peak_memory_bytes);
    return result;
}

TaskResult Worker::run(std::size_t task, std::string request, const TaskLimits& limits) {
    start(task, std::move(request), limits);
    while (true) {
        if (std::optional<TaskResult> result = poll()) return std::move(*result);
        wait({this, 1});
    }
}

void Worker::wait(std::span<Worker> workers) {
    std::vector<const Channel*> channels;
    double seconds = kLongestWaitSeconds;
    for (Worker& worker : workers) {
        if (!worker.time_limit_) continue;
        channels.push_back(&worker.process_->channel());
        seconds = std::clamp(*worker.time_limit_ - worker.clock_.seconds(), 0.0, seconds);
    }
    if (!channels.empty()) Channel::wait(channels, seconds);
}

}  // namespace navbake
