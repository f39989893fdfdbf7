#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <optional>
#include <span>

namespace navbake::cli {

/// Notices when files are saved, replaced, made or removed. It polls, which also works on network drives.
class FileWatch {
public:
    /// Starts to watch those files that are new to it. One that was saved since the last wait counts as changed.
    void add(std::span<const std::filesystem::path> files);

    /// Returns a file that has changed since the last wait, once all have stopped changing.
    std::filesystem::path wait();

private:
    using Time = std::chrono::system_clock::time_point;

    /// Returns a file whose time is not the known one, if there is any, and renews all times.
    std::optional<std::filesystem::path> poll();

    /// A file that is not there has none.
    std::map<std::filesystem::path, std::optional<Time>> change_times_;
    Time last_wait_ = std::chrono::system_clock::now();
};

}  // namespace navbake::cli
