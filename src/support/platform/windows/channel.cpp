// A channel is two anonymous pipes.

#include "support/platform/channel.hpp"

#include <algorithm>
#include <chrono>

#include "support/platform/windows/system.hpp"

namespace navbake::platform {
namespace {

/// Nothing if the other end is closed.
std::optional<DWORD> bytes_waiting(Handle pipe) {
    DWORD count = 0;
    return PeekNamedPipe(native(pipe), nullptr, 0, nullptr, &count, nullptr) ? std::optional(count) : std::nullopt;
}

}  // namespace

Channel::~Channel() {
    CloseHandle(native(in_));
    CloseHandle(native(out_));
}

bool Channel::write_all(std::string_view bytes) const { return write_to(native(out_), bytes); }

std::optional<std::size_t> Channel::read_some(std::span<char> room) const {
    const std::optional<DWORD> waiting = bytes_waiting(in_);
    if (waiting.value_or(0) == 0) return waiting;
    DWORD count = 0;
    const auto wanted = DWORD(std::min<std::size_t>(*waiting, room.size()));
    return ReadFile(native(in_), room.data(), wanted, &count, nullptr) ? std::optional(count) : std::nullopt;
}

void Channel::wait(std::span<const Channel* const> channels, double seconds) {
    // An anonymous pipe cannot be waited on.
    const auto end = std::chrono::steady_clock::now() + std::chrono::duration<double>(seconds);
    const auto is_quiet = [](const Channel* channel) { return bytes_waiting(channel->in_) == DWORD{0}; };
    while (std::ranges::all_of(channels, is_quiet) && std::chrono::steady_clock::now() < end) Sleep(1);
}

}  // namespace navbake::platform
