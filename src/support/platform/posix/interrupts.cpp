#include "support/platform/interrupts.hpp"

#include <atomic>
#include <csignal>
#include <cstdio>
#include <iterator>

namespace navbake::platform {
namespace {

constexpr int kSignals[] = {SIGINT, SIGTERM, SIGHUP};

std::atomic<int> deferred_signal = 0;
struct sigaction earlier_actions[std::size(kSignals)];

}  // namespace

Interrupts::Interrupts() {
    struct sigaction defer {};
    defer.sa_handler = [](int signal) { deferred_signal = signal; };
    defer.sa_flags = SA_RESTART;
    for (std::size_t i = 0; i < std::size(kSignals); ++i) {
        sigaction(kSignals[i], nullptr, &earlier_actions[i]);
        const bool under_nohup = kSignals[i] == SIGHUP && earlier_actions[i].sa_handler == SIG_IGN;
        if (!under_nohup) sigaction(kSignals[i], &defer, nullptr);
    }
}

Interrupts::~Interrupts() {
    for (std::size_t i = 0; i < std::size(kSignals); ++i) sigaction(kSignals[i], &earlier_actions[i], nullptr);
    // Ending by the signal itself tells a calling shell or Make to stop too.
    if (const int signal = deferred_signal.exchange(0)) {
        std::fflush(nullptr);
        std::signal(signal, SIG_DFL);
        std::raise(signal);
    }
}

bool Interrupts::pending() { return deferred_signal != 0; }

}  // namespace navbake::platform
