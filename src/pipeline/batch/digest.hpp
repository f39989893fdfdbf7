#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace navbake::pipeline {

/// 128 bits of XXH3: it detects accidental changes, but not forgery. Zero stands for a file that is not there.
struct Digest {
    std::uint64_t high = 0, low = 0;

    friend bool operator==(const Digest&, const Digest&) = default;
    [[nodiscard]] bool is_absent() const { return *this == Digest{}; }
    /// 32 digits.
    [[nodiscard]] std::string hex() const;
};

[[nodiscard]] Digest digest_of(std::string_view bytes);

/// The same as `digest_of` its bytes, in little memory. Absent if it is no regular file, or cannot be read.
[[nodiscard]] Digest digest_of_file(const std::filesystem::path& path);

}  // namespace navbake::pipeline
