#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace navbake::platform {

/// A file descriptor or a process id; on Windows a handle.
using Handle = std::intptr_t;

/// One end of the connection over which a parent and its child exchange whole messages.
class Channel {
public:
    /// Takes over both handles, which may be the same.
    Channel(Handle in, Handle out) : in_(in), out_(out) {}
    ~Channel();
    Channel(const Channel&) = delete;
    Channel& operator=(const Channel&) = delete;

    /// Sends both parts as one message. Returns false if the other end is closed.
    bool send(std::string_view body, std::string_view trailer) const;
    /// The next message, if all of it has arrived. Does not wait.
    [[nodiscard]] std::optional<std::string> receive();
    [[nodiscard]] bool is_open() const { return is_open_; }

    /// Waits until one of the channels has more to receive, a signal arrives, or the time has passed.
    static void wait(std::span<const Channel* const> channels, double seconds);

private:
    [[nodiscard]] bool write_all(std::string_view bytes) const;
    /// How many bytes had arrived. Nothing if the other end is closed.
    [[nodiscard]] std::optional<std::size_t> read_some(std::span<char> room) const;

    Handle in_, out_;
    bool is_open_ = true;
    /// The message that is arriving, after its size, and how many bytes of the two are here.
    std::size_t size_ = 0, received_ = 0;
    std::string message_;
};

}  // namespace navbake::platform
