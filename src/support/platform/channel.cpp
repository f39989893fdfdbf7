#include "support/platform/channel.hpp"

#include <utility>

namespace navbake::platform {

bool Channel::send(std::string_view body, std::string_view trailer) const {
    const std::size_t size = body.size() + trailer.size();
    return write_all({reinterpret_cast<const char*>(&size), sizeof size}) && write_all(body) && write_all(trailer);
}

std::optional<std::string> Channel::receive() {
    while (received_ < sizeof size_ + message_.size()) {
        const std::span rest = received_ < sizeof size_
                                   ? std::span(reinterpret_cast<char*>(&size_), sizeof size_).subspan(received_)
                                   : std::span(message_).subspan(received_ - sizeof size_);
        const std::optional<std::size_t> count = read_some(rest);
        is_open_ = count.has_value();
        if (count.value_or(0) == 0) return std::nullopt;
        received_ += *count;
        if (received_ == sizeof size_) message_.resize(size_);
    }
    received_ = 0;
    return std::exchange(message_, {});
}

}  // namespace navbake::platform
