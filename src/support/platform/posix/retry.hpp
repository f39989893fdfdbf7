#pragma once

#include <cerrno>

namespace navbake::platform {

/// Makes a system call, and again for as long as a signal interrupts it.
template <class Call>
auto retry(Call call) {
    auto result = call();
    while (result < 0 && errno == EINTR) result = call();
    return result;
}

}  // namespace navbake::platform
