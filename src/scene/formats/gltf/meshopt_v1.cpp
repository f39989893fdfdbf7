// Elements come in blocks. A block holds one plane for each byte of an element, in groups of 16, and four planes make
// a channel: the differences of one 32-bit word from that of the element before.

#include "scene/formats/gltf/meshopt_v1.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "scene/formats/scalars.hpp"
#include "scene/scene_graph.hpp"

namespace navbake::scene::gltf {
namespace {

constexpr std::size_t kGroupSize = 16, kLargestBlock = 256, kBlockBytes = 8192, kShortestTail = 24;

using Plane = std::array<std::uint8_t, kLargestBlock>;

[[noreturn]] void refuse_damage() { refuse("a meshopt buffer is damaged"); }

std::string_view take(std::string_view& rest, std::size_t size) {
    if (size > rest.size()) refuse_damage();
    const std::string_view taken = rest.substr(0, size);
    rest.remove_prefix(size);
    return taken;
}

/// Field `index` of `bits` bits, counted from the low end of each byte.
unsigned field(std::string_view bytes, std::size_t index, unsigned bits) {
    return static_cast<std::uint8_t>(bytes[index * bits / 8]) >> (index * bits % 8) & ((1U << bits) - 1);
}

/// A field of all ones stands for a whole byte that follows the fields.
void read_group(std::string_view& rest, unsigned bits, std::uint8_t* out) {
    const std::string_view packed = take(rest, kGroupSize * bits / 8);
    // Fields of 2 and 4 bits start at the high end of their byte.
    const std::size_t reversal = bits == 1 ? 0 : 8 / bits - 1;
    for (std::size_t i = 0; i < kGroupSize; ++i) {
        const unsigned value = field(packed, i ^ reversal, bits);
        out[i] = bits < 8 && value == (1U << bits) - 1 ? field(take(rest, 1), 0, 8) : value;
    }
}

Plane read_plane(std::string_view& rest, unsigned control, std::size_t count) {
    constexpr unsigned kAllZero = 2, kLiteral = 3;
    Plane plane{};
    if (control == kLiteral) std::ranges::copy(take(rest, count), plane.begin());
    if (control >= kAllZero) return plane;

    constexpr std::array<unsigned, 5> kWidths{0, 1, 2, 4, 8};
    const std::size_t groups = (count + kGroupSize - 1) / kGroupSize;
    const std::string_view header = take(rest, (groups + 3) / 4);
    for (std::size_t group = 0; group < groups; ++group) {
        const unsigned bits = kWidths[control + field(header, group, 2)];
        if (bits > 0) read_group(rest, bits, &plane[group * kGroupSize]);
    }
    return plane;
}

/// Modes 0 and 1 add zigzag differences to lanes of 8 and 16 bits. Mode 2 flips bits, rotated by its high half.
std::uint32_t next_word(std::uint32_t previous, std::uint32_t delta, unsigned mode) {
    if ((mode & 3) == 3) refuse_damage();
    if ((mode & 3) == 2) return previous ^ std::rotr(delta, static_cast<int>(mode >> 4));
    const unsigned bits = 8U << (mode & 3);
    const std::uint32_t mask = (1U << bits) - 1;
    std::uint32_t word = 0;
    for (unsigned shift = 0; shift < 32; shift += bits) {
        const std::uint32_t zigzag = delta >> shift & mask;
        const std::uint32_t difference = (zigzag & 1) != 0 ? ~(zigzag >> 1) : zigzag >> 1;
        word |= (((previous >> shift) + difference) & mask) << shift;
    }
    return word;
}

}  // namespace

void decode_meshopt_v1(std::string_view bytes, std::size_t stride, std::span<char> out) {
    // The tail holds the element before the first, then the mode of each channel.
    const std::size_t channels = stride / 4, tail_size = stride + channels;
    const std::size_t padded_tail = std::max(tail_size, kShortestTail);
    if (bytes.size() < 1 + padded_tail) refuse_damage();
    const std::string_view tail = bytes.substr(bytes.size() - tail_size);
    std::string_view rest = bytes.substr(1, bytes.size() - 1 - padded_tail);

    const std::size_t total = out.size() / stride;
    const std::size_t block_size = std::min(kBlockBytes / stride / kGroupSize * kGroupSize, kLargestBlock);
    for (std::size_t first = 0; first < total; first += block_size) {
        const std::size_t count = std::min(block_size, total - first);
        const std::string_view controls = take(rest, channels);
        const char* before = first == 0 ? tail.data() : &out[(first - 1) * stride];
        for (std::size_t channel = 0; channel < channels; ++channel) {
            std::array<Plane, 4> planes{};
            for (std::size_t k = 0; k < 4; ++k)
                planes[k] = read_plane(rest, field(controls, 4 * channel + k, 2), count);
            auto word = load<std::uint32_t>(before + 4 * channel);
            for (std::size_t i = 0; i < count; ++i) {
                std::uint32_t delta = 0;
                for (std::size_t k = 0; k < 4; ++k) delta |= std::uint32_t{planes[k][i]} << 8 * k;
                word = next_word(word, delta, field(tail, stride + channel, 8));
                for (std::size_t k = 0; k < 4; ++k) {
                    out[(first + i) * stride + 4 * channel + k] = static_cast<char>(word >> 8 * k);
                }
            }
        }
    }
    if (!rest.empty()) refuse_damage();
}

}  // namespace navbake::scene::gltf
