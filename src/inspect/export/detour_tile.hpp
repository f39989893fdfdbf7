#pragma once

#include <optional>
#include <string>

#include "inspect/export/detour_shapes.hpp"

namespace navbake::inspect {

struct DetourTile {
    int x = 0, z = 0;
    Box bounds;
    /// In order of region.
    std::vector<DetourPolygon> polygons;
    /// Those that start in the tile, each from `start_a` to `end_a`.
    std::vector<Join> connections;
};

/// What `dtNavMesh::addTile` takes. Nothing if the tile has more vertices than Detour can number.
[[nodiscard]] std::optional<std::string> tile_bytes(const Layer& layer, const DetourTile& tile);

}  // namespace navbake::inspect
