#include "support/platform/interrupts.hpp"

#include <atomic>
#include <csignal>
#include <cstdio>
#include <iterator>

namespace navbake::platform {
namespace {

constexpr int kSignals[] = {SIGINT, SIGTERM, SIGHUP};

std::atomic<int> held_signal = 0;
struct sigaction earlier_actions[std::size(kSignals)];

}  // namespace

Interrupts::Interrupts() {
    struct sigaction hold {};
    hold.sa_handler = [](int signal) { held_signal = signal; };
    hold.sa_flags = SA_RESTART;
    for (std::size_t i = 0; i < std::size(kSignals); ++i) {
        sigaction(kSignals[i], nullptr, &earlier_actions[i]);
        const bool under_nohup = kSignals[i] == SIGHUP && earlier_actions[i].sa_handler == SIG_IGN;
        if (!under_nohup) sigaction(kSignals[i], &hold, nullptr);
    }
}

Interrupts::~Interrupts() {
    for (std::size_t i = 0; i < std::size(kSignals); ++i) sigaction(kSignals[i], &earlier_actions[i], nullptr);
    // Dying of the signal itself tells a calling shell or Make to stop too.
    if (const int signal = held_signal.exchange(0)) {
        std::fflush(nullptr);
        std::signal(signal, SIG_DFL);
        std::raise(signal);
    }
}

bool Interrupts::pending() { return held_signal != 0; }

}  // namespace navbake::platform
