#pragma once

#include <windows.h>

#include <string>
#include <string_view>
#include <system_error>

#include "support/platform/channel.hpp"

namespace navbake::platform {

inline std::error_code last_error() { return {int(GetLastError()), std::system_category()}; }

inline HANDLE native(Handle handle) { return reinterpret_cast<HANDLE>(handle); }
inline Handle stored(HANDLE handle) { return reinterpret_cast<Handle>(handle); }

/// Empty for an unpaired surrogate.
inline std::string to_utf8(std::wstring_view wide) {
    std::string text(3 * wide.size(), '\0');
    text.resize(WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide.data(), int(wide.size()), text.data(),
                                    int(text.size()), nullptr, nullptr));
    return text;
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
