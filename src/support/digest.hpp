#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace navbake {

/// 128 bits of XXH3: it detects accidental changes, but not forgery. Zero stands for a file that is not there.
struct Digest {
    std::uint64_t high = 0, low = 0;

    friend auto operator<=>(const Digest&, const Digest&) = default;
    Digest& operator+=(Digest other) { return *this = {high + other.high, low + other.low}; }
    [[nodiscard]] bool is_absent() const { return *this == Digest{}; }
    /// 32 digits.
    [[nodiscard]] std::string hex() const;
};

[[nodiscard]] Digest digest_of(std::string_view bytes);

/// Of values that have no padding.
template <class T>
[[nodiscard]] Digest digest_of_values(std::span<const T> values) {
    return digest_of({reinterpret_cast<const char*>(values.data()), values.size_bytes()});
}

/// The same in any order of the values.
template <class T>
[[nodiscard]] Digest digest_of_set(std::span<const T> values) {
    Digest sum;
    for (const T& value : values) sum += digest_of_values(std::span(&value, 1));
    return sum;
}

/// The same as `digest_of` its bytes, in little memory. Absent if it is no regular file, or cannot be read.
[[nodiscard]] Digest digest_of_file(const std::filesystem::path& path);

}  // namespace navbake
