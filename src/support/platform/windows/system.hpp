#pragma once

#include <windows.h>

// This needs <windows.h> first.
#include <psapi.h>

#include <array>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>
#include <system_error>

#include "support/platform/channel.hpp"

namespace navbake::platform {

inline std::error_code last_error() { return {int(GetLastError()), std::system_category()}; }

// NOLINTNEXTLINE(performance-no-int-to-ptr): the portable headers hold a handle as a number.
inline HANDLE native(Handle handle) { return reinterpret_cast<HANDLE>(handle); }
inline Handle stored(HANDLE handle) { return reinterpret_cast<Handle>(handle); }

/// Empty for an unpaired surrogate.
inline std::string to_utf8(std::wstring_view wide) {
    std::string text(3 * wide.size(), '\0');
    text.resize(WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide.data(), int(wide.size()), text.data(),
                                    int(text.size()), nullptr, nullptr));
    return text;
}

/// Exit codes from here on are those of unhandled exceptions.
constexpr DWORD kFirstException = 0x80000000;

/// A child inherits every inheritable handle, so those for one child must be closed before the next starts.
inline std::mutex starting_a_child;

inline std::wstring file_of(HMODULE module) {
    constexpr DWORD kLongestPath = 1 << 15;
    std::wstring path(kLongestPath, L'\0');
    path.resize(GetModuleFileNameW(module, path.data(), kLongestPath));
    return path;
}

inline PROCESS_MEMORY_COUNTERS counters_of(HANDLE process) {
    PROCESS_MEMORY_COUNTERS counters{};
    GetProcessMemoryInfo(process, &counters, sizeof counters);
    return counters;
}

/// Passes on all that a file or a pipe has, a block at a time.
inline std::error_code read_all(HANDLE file, const std::function<void(std::string_view)>& take) {
    std::array<char, 1 << 16> block;
    DWORD count = 0;
    while (ReadFile(file, block.data(), DWORD(block.size()), &count, nullptr)) {
        if (count == 0) return {};
        take({block.data(), count});
    }
    return GetLastError() == ERROR_BROKEN_PIPE ? std::error_code() : last_error();
}

inline bool write_to(HANDLE file, std::string_view bytes) {
    constexpr std::size_t kMostAtOnce = 1 << 30;
    for (DWORD count = 0; !bytes.empty(); bytes.remove_prefix(count)) {
        const std::string_view part = bytes.substr(0, kMostAtOnce);
        if (!WriteFile(file, part.data(), DWORD(part.size()), &count, nullptr)) return false;
    }
    return true;
}

}  // namespace navbake::platform
