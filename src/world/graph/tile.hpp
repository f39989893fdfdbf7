#pragma once

#include "world/graph/surface.hpp"

namespace navbake::world::graph {

/// The waypoints that a world adds in one square column, where the baked ones no longer match the surface.
struct TileWaypoints {
    struct Node {
        Vec3 point;
        /// The polygon of the surface that it stands on.
        RegionId polygon = kNoRegion;
        /// Set for a baked waypoint, which the graph has already.
        RegionId baked = kNoRegion;
    };
    std::vector<Node> nodes;
    /// Those that hold the nodes of each polygon together. They are walkable, since polygons are convex.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> links;
};

/// Lays a grid wherever `graph` has no baked waypoint, and adds one on either side of each portal, at each side of
/// the column and at each end of a jump. Once neighbours are linked too, they connect all that the surface does.
[[nodiscard]] TileWaypoints lay_tile(const Layer& surface, const Layer& graph, const Box& tile);

/// Adds those waypoints to `graph` as one frame, and links each to all within reach. Null if there are none.
const Frame* add_tile(LiveMesh& graph, const Layer& surface, const Box& tile, std::pmr::memory_resource* memory);

}  // namespace navbake::world::graph
