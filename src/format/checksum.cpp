#include "format/checksum.hpp"

#include <array>
#include <cstring>

#include "format/fields.hpp"

namespace navbake::format {
namespace {

/// kTables[k][b] is the effect of byte b followed by k zero bytes, so that eight bytes take one step.
constexpr auto kTables = [] {
    std::array<std::array<std::uint32_t, 256>, 8> tables{};
    for (std::uint32_t byte = 0; byte < 256; ++byte) {
        std::uint32_t crc = byte;
        for (auto& table : tables) {
            for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ ((crc & 1) != 0 ? 0xEDB88320U : 0);
            table[byte] = crc;
        }
    }
    return tables;
}();

std::uint32_t extend(std::uint32_t crc, std::span<const std::byte> bytes) {
    for (; bytes.size() >= 8; bytes = bytes.subspan(8)) {
        const std::uint64_t word = Bytes(bytes).value<std::uint64_t>(0) ^ crc;
        crc = 0;
#pragma GCC unroll 8
        for (int k = 0; k < 8; ++k) crc ^= kTables[7 - k][word >> (8 * k) & 0xFF];
    }
    for (const std::byte byte : bytes) crc = crc >> 8 ^ kTables[0][(crc ^ std::to_integer<std::uint32_t>(byte)) & 0xFF];
    return crc;
}

}  // namespace

std::optional<std::size_t> checksum_offset(std::span<const std::byte> blob) {
    Bytes bytes(blob);
    const std::optional<std::int64_t> at = fields::root_of(bytes).place(fields::Blob::checksum);
    if (!at || bytes.items<std::byte>(*at, 4).empty()) return std::nullopt;
    return std::size_t(*at);
}

std::uint32_t checksum(std::span<const std::byte> blob, std::size_t offset) {
    constexpr std::array<std::byte, 4> kZero{};
    return ~extend(extend(extend(~0U, blob.first(offset)), kZero), blob.subspan(offset + 4));
}

bool seal(std::span<std::byte> blob) {
    const std::optional<std::size_t> offset = checksum_offset(blob);
    if (!offset) return false;
    const std::uint32_t sum = checksum(blob, *offset);
    std::memcpy(blob.data() + *offset, &sum, sizeof sum);
    return true;
}

}  // namespace navbake::format
