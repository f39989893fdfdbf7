// Version 1 of meshopt's vertex codec, from the specification of KHR_meshopt_compression. gltfpack writes it, and
// meshoptimizer reads it from release 0.23, while Debian 12 has 0.18.
#pragma once

#include <span>
#include <string_view>

namespace navbake::scene::gltf {

[[nodiscard]] inline bool is_meshopt_v1(std::string_view bytes) { return bytes.starts_with('\xA1'); }

/// Fills `out` with elements of `stride` bytes, a multiple of 4 up to 256. Refuses damaged data.
void decode_meshopt_v1(std::string_view bytes, std::size_t stride, std::span<char> out);

}  // namespace navbake::scene::gltf
