#include "support/platform/interrupts.hpp"

#include <atomic>
#include <cstdio>

#include "support/platform/windows/system.hpp"

namespace navbake::platform {
namespace {

std::atomic<bool> is_deferred = false;

BOOL WINAPI defer(DWORD event) {
    is_deferred = true;
    // For a closed console or a shutdown, the process ends as soon as this returns.
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
    return TRUE;
}

}  // namespace

Interrupts::Interrupts() { SetConsoleCtrlHandler(defer, TRUE); }

Interrupts::~Interrupts() {
    if (is_deferred) {
        std::fflush(nullptr);
        TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
    }
    SetConsoleCtrlHandler(defer, FALSE);
}

bool Interrupts::pending() { return is_deferred; }

}  // namespace navbake::platform
