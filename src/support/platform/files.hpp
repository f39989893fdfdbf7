#pragma once
// The file operations that the standard library lacks, or has only without the cause of a failure.

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace navbake::platform {

/// The name by which `read_blocks` reads standard input.
constexpr const char* kStandardInput = "/dev/stdin";

/// Passes a file's bytes to `take`, a block at a time.
[[nodiscard]] std::error_code read_blocks(const std::filesystem::path& path,
                                          const std::function<void(std::string_view)>& take);

enum class WriteMode { create, create_synced, overwrite, append };

/// `create` fails if the file exists, and `create_synced` also waits until the bytes are on the disk.
/// The bytes of one `append` stay together while other processes append too.
[[nodiscard]] std::error_code write_bytes(const std::filesystem::path& path, std::string_view bytes, WriteMode mode);

/// Converts the bytes of a text file that starts with a byte order mark. Gives nothing for an unpaired surrogate.
[[nodiscard]] std::optional<std::string> utf16_to_utf8(std::string bytes);

/// Sets the modification time to now. Unlike `last_write_time`, it also works on the files of other users.
void touch(const std::filesystem::path& path);

/// When the file was last written or renamed. Unlike the modification time, a program cannot set it.
[[nodiscard]] std::optional<std::chrono::system_clock::time_point> change_time(const std::filesystem::path& path);

/// A shared advisory lock, which the system releases however the process ends. Creates the file if need be.
class FileLock {
public:
    explicit FileLock(const std::filesystem::path& path);
    ~FileLock();
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;

    /// Gives up the shared lock and takes an exclusive one. Fails if another holder is left, and on a file system
    /// without locks.
    [[nodiscard]] bool try_exclusive() const;
    /// The same, except that it succeeds on a file system without locks.
    [[nodiscard]] bool try_exclusive_if_supported() const;

private:
    std::intptr_t file_;
};

}  // namespace navbake::platform
