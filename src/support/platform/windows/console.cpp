#include "support/platform/console.hpp"

#include "support/platform/windows/system.hpp"

namespace navbake::platform {

std::optional<int> terminal_width() {
    const HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode = 0;
    CONSOLE_SCREEN_BUFFER_INFO screen{};
    if (!GetConsoleMode(console, &mode) || !SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) ||
        !GetConsoleScreenBufferInfo(console, &screen)) {
        return std::nullopt;
    }
    return screen.srWindow.Right - screen.srWindow.Left + 1;
}

// Windows sends no signal for a closed pipe, so there the write fails.
void end_when_output_closes() {}

}  // namespace navbake::platform
