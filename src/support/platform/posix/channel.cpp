// Both handles of a channel are one socket.

#include "support/platform/channel.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <cmath>
#include <vector>

#include "support/platform/posix/retry.hpp"

namespace navbake::platform {

Channel::~Channel() { close(int(in_)); }

bool Channel::write_all(std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t count = retry([&] { return ::send(int(out_), bytes.data(), bytes.size(), MSG_NOSIGNAL); });
        if (count < 0) return false;
        bytes.remove_prefix(count);
    }
    return true;
}

std::optional<std::size_t> Channel::read_some(std::span<char> room) const {
    const ssize_t count = recv(int(in_), room.data(), room.size(), MSG_DONTWAIT);
    if (count > 0) return count;
    return count < 0 && errno == EAGAIN ? std::optional<std::size_t>(0) : std::nullopt;
}

void Channel::wait(std::span<const Channel* const> channels, double seconds) {
    std::vector<pollfd> sockets;
    for (const Channel* channel : channels) sockets.push_back({.fd = int(channel->in_), .events = POLLIN});
    poll(sockets.data(), sockets.size(), static_cast<int>(std::ceil(seconds * 1000)));
}

}  // namespace navbake::platform
