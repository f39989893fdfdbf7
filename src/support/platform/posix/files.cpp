#include "support/platform/files.hpp"

#include <fcntl.h>
#include <iconv.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <memory>

#include "support/platform/posix/retry.hpp"

namespace navbake::platform {
namespace {

constexpr mode_t kReadAndWrite = 0666;

std::error_code last_error() { return {errno, std::generic_category()}; }

}  // namespace

std::error_code read_blocks(const std::filesystem::path& path, const std::function<void(std::string_view)>& take) {
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (file < 0) return last_error();
    const std::unique_ptr<const int, void (*)(const int*)> closer(&file, [](const int* open) { close(*open); });
    std::array<char, 1 << 16> block;
    while (const ssize_t count = retry([&] { return read(file, block.data(), block.size()); })) {
        if (count < 0) return last_error();
        take({block.data(), static_cast<std::size_t>(count)});
    }
    return {};
}

std::error_code write_bytes(const std::filesystem::path& path, std::string_view bytes, WriteMode mode) {
    const int flag = mode == WriteMode::overwrite ? O_TRUNC : mode == WriteMode::append ? O_APPEND : O_EXCL;
    const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | flag, kReadAndWrite);
    if (file < 0) return last_error();
    std::error_code failure;
    while (!bytes.empty() && !failure) {
        const ssize_t count = retry([&] { return write(file, bytes.data(), bytes.size()); });
        if (count < 0) failure = last_error();
        if (count > 0) bytes.remove_prefix(count);
    }
    // EINVAL is from a file system that cannot sync.
    if (!failure && mode == WriteMode::create_synced && fsync(file) != 0 && errno != EINVAL) failure = last_error();
    // Network file systems report a full disk only on closing.
    return close(file) == 0 ? failure : last_error();
}

std::optional<std::string> utf16_to_utf8(std::string bytes) {
    // Two bytes become at most three. An odd byte at the end, such as an appended line end, is left out.
    std::string text(bytes.size() / 2 * 3, '\0');
    char *in = bytes.data(), *out = text.data();
    std::size_t in_left = bytes.size() / 2 * 2, out_left = text.size();
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if (reinterpret_cast<std::intptr_t>(converter) == -1)
        throw std::system_error(last_error(), "cannot convert UTF-16");
    iconv(converter, &in, &in_left, &out, &out_left);
    iconv_close(converter);
    text.resize(text.size() - out_left);
    return in_left == 0 ? std::optional(std::move(text)) : std::nullopt;
}

void touch(const std::filesystem::path& path) { utimensat(AT_FDCWD, path.c_str(), nullptr, 0); }

std::optional<std::chrono::system_clock::time_point> change_time(const std::filesystem::path& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0) return std::nullopt;
    using Clock = std::chrono::system_clock;
    return Clock::from_time_t(status.st_ctim.tv_sec) +
           duration_cast<Clock::duration>(std::chrono::nanoseconds(status.st_ctim.tv_nsec));
}

FileLock::FileLock(const std::filesystem::path& path)
    : file_(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, kReadAndWrite)) {
    flock(int(file_), LOCK_SH);
}

FileLock::~FileLock() { close(int(file_)); }

bool FileLock::try_exclusive() const {
    flock(int(file_), LOCK_UN);
    return flock(int(file_), LOCK_EX | LOCK_NB) == 0;
}

bool FileLock::try_exclusive_if_supported() const { return try_exclusive() || errno != EWOULDBLOCK; }

}  // namespace navbake::platform
