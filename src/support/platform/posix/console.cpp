#include "support/platform/console.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <string_view>

namespace navbake::platform {

std::optional<int> terminal_width() {
    const char* terminal = std::getenv("TERM");
    if (isatty(STDERR_FILENO) == 0 || (terminal != nullptr && std::string_view(terminal) == "dumb"))
        return std::nullopt;
    winsize size{};
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

void end_when_output_closes() {
    std::signal(SIGPIPE, [](int) { std::_Exit(0); });
}

}  // namespace navbake::platform
