#include "cli/watch.hpp"

#include <thread>
#include <utility>

#include "support/platform/files.hpp"

namespace navbake::cli {

namespace fs = std::filesystem;

constexpr std::chrono::milliseconds kPollInterval{50};

void FileWatch::add(std::span<const fs::path> files) {
    for (const fs::path& file : files) {
        const std::optional<Time> time = platform::change_time(file);
        change_times_.try_emplace(file, time > last_wait_ ? last_wait_ : time);
    }
}

std::optional<fs::path> FileWatch::poll() {
    std::this_thread::sleep_for(kPollInterval);
    std::optional<fs::path> changed;
    for (auto& [file, known] : change_times_) {
        const std::optional<Time> time = platform::change_time(file);
        if (std::exchange(known, time) != time) changed = file;
    }
    return changed;
}

fs::path FileWatch::wait() {
    std::optional<fs::path> changed;
    while (!changed) changed = poll();
    // An exporter may write for a while, and more than one file.
    while (poll()) continue;
    last_wait_ = std::chrono::system_clock::now();
    return *changed;
}

}  // namespace navbake::cli
