#pragma once
// The binary form of what a batch keeps on disk, and of what its children send home.

#include <cstring>
#include <optional>
#include <type_traits>

#include "pipeline/batch/digest.hpp"

namespace navbake::pipeline {

struct Packer {
    std::string bytes;

    template <class T>
    void plain(const T& value) {
        static_assert(std::is_trivially_copyable_v<T>);
        bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    }
    void count(std::size_t value) { plain<std::uint32_t>(value); }
    void text(std::string_view value) {
        count(value.size());
        bytes += value;
    }
};

/// Past the end it gives zeros and empty text, so bytes that are not a `Packer`'s cannot do harm.
class Unpacker {
public:
    explicit Unpacker(std::string_view bytes) : rest_(bytes) {}

    template <class T>
    T plain() {
        T value{};
        const std::string_view bytes = take(sizeof value);
        if (bytes.size() == sizeof value) std::memcpy(&value, bytes.data(), sizeof value);
        return value;
    }
    /// Of things that take at least a byte each.
    std::size_t count() {
        const std::size_t stated = plain<std::uint32_t>();
        return std::min(stated, rest_.size());
    }
    std::string_view text() { return take(count()); }
    [[nodiscard]] std::string_view rest() const { return rest_; }

private:
    std::string_view take(std::size_t size) {
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    std::string_view rest_;
};

/// Puts a mark, a length and a checksum before the contents.
[[nodiscard]] std::string sealed(std::string_view contents);

/// The contents under the next unbroken seal, which is taken off `bytes` along with any damage before it.
[[nodiscard]] std::optional<std::string_view> next_sealed(std::string_view& bytes);

}  // namespace navbake::pipeline
