#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "geometry/export.h"

namespace navbake::format {

/// Where a blob keeps its checksum. Nothing, if the bytes are too damaged to tell.
[[nodiscard]] NAVBAKE_API std::optional<std::size_t> checksum_offset(std::span<const std::byte> blob);

/// The CRC-32 of `blob` with the four bytes at `offset` taken as zero.
[[nodiscard]] NAVBAKE_API std::uint32_t checksum(std::span<const std::byte> blob, std::size_t offset);

/// Computes the checksum and stores it. Returns false if there is no place for it.
NAVBAKE_API bool seal(std::span<std::byte> blob);

}  // namespace navbake::format
