#include "support/platform/files.hpp"

#include <memory>

#include "support/platform/windows/system.hpp"

namespace navbake::platform {
namespace {

using OpenFile = std::unique_ptr<void, decltype(&CloseHandle)>;

/// Null on failure. As on POSIX, others may go on using the file.
OpenFile open_file(const std::filesystem::path& path, DWORD access, DWORD disposition) {
    const HANDLE file = CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                    nullptr, disposition, FILE_ATTRIBUTE_NORMAL, nullptr);
    return {file != INVALID_HANDLE_VALUE ? file : nullptr, CloseHandle};
}

/// Windows says that access is denied where the path is a folder.
std::error_code open_error(const std::filesystem::path& path) {
    const std::error_code cause = last_error();
    std::error_code absent;
    return is_directory(path, absent) ? std::make_error_code(std::errc::is_a_directory) : cause;
}

bool lock(Handle file, DWORD flags) {
    OVERLAPPED first_byte{};
    return LockFileEx(native(file), flags, 0, 1, 0, &first_byte);
}

}  // namespace

std::error_code read_blocks(const std::filesystem::path& path, const std::function<void(std::string_view)>& take) {
    if (path == kStandardInput) return read_all(GetStdHandle(STD_INPUT_HANDLE), take);
    const OpenFile file = open_file(path, GENERIC_READ, OPEN_EXISTING);
    return file ? read_all(file.get(), take) : open_error(path);
}

std::error_code write_bytes(const std::filesystem::path& path, std::string_view bytes, WriteMode mode) {
    const OpenFile file = mode == WriteMode::append      ? open_file(path, FILE_APPEND_DATA, OPEN_ALWAYS)
                          : mode == WriteMode::overwrite ? open_file(path, GENERIC_WRITE, CREATE_ALWAYS)
                                                         : open_file(path, GENERIC_WRITE, CREATE_NEW);
    if (!file) return open_error(path);
    const bool is_written =
        write_to(file.get(), bytes) && (mode != WriteMode::create_synced || FlushFileBuffers(file.get()));
    return is_written ? std::error_code() : last_error();
}

std::optional<std::string> utf16_to_utf8(std::string bytes) {
    const int high = bytes.starts_with("\xFE\xFF") ? 0 : 1;
    std::wstring units;
    for (std::size_t at = 2; at + 1 < bytes.size(); at += 2)
        units += wchar_t(std::uint8_t(bytes[at + high]) << 8 | std::uint8_t(bytes[at + 1 - high]));
    std::string text = to_utf8(units);
    return text.empty() == units.empty() ? std::optional(std::move(text)) : std::nullopt;
}

void touch(const std::filesystem::path& path) {
    FILETIME now{};
    GetSystemTimeAsFileTime(&now);
    if (const OpenFile file = open_file(path, FILE_WRITE_ATTRIBUTES, OPEN_EXISTING))
        SetFileTime(file.get(), nullptr, nullptr, &now);
}

std::optional<std::chrono::system_clock::time_point> change_time(const std::filesystem::path& path) {
    using Ticks = std::chrono::duration<std::int64_t, std::ratio<1, 10'000'000>>;
    constexpr std::chrono::seconds kFrom1601To1970(11'644'473'600);
    const OpenFile file = open_file(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
    FILE_BASIC_INFO times{};
    if (!file || !GetFileInformationByHandleEx(file.get(), FileBasicInfo, &times, sizeof times)) return std::nullopt;
    return std::chrono::system_clock::time_point(Ticks(times.ChangeTime.QuadPart) - kFrom1601To1970);
}

FileLock::FileLock(const std::filesystem::path& path)
    : file_(stored(open_file(path, GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS).release())) {
    lock(file_, 0);
}

FileLock::~FileLock() { CloseHandle(native(file_)); }

bool FileLock::try_exclusive() const {
    UnlockFile(native(file_), 0, 0, 1, 0);
    return lock(file_, LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY);
}

bool FileLock::try_exclusive_if_supported() const { return try_exclusive() || GetLastError() != ERROR_LOCK_VIOLATION; }

}  // namespace navbake::platform
