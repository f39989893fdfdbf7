#pragma once

#include "inspect/regions.hpp"

namespace navbake::inspect {

/// The flags of exported polygons. They are those of Recast's demo.
constexpr std::uint16_t kDetourWalk = 0x01, kDetourJump = 0x08;

struct DetourSettings {
    /// The most polygons and off-mesh connections in a tile. Tiles are halved until all fit; Detour's limit is 32,767.
    std::size_t tile_polygons = 16384;
};

/// A walk layer as Detour tiles in the `MSET` container that Recast's demo saves, in layer space.
/// Area types keep their indices, and joins become off-mesh connections.
/// Throws `Exit::bad_settings` for another kind of layer, and `Exit::limit_passed` for what Detour cannot hold.
[[nodiscard]] std::string detour_bytes(const Layer& layer, const DetourSettings& settings = {});

}  // namespace navbake::inspect
