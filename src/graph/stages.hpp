#pragma once

#include "graph/network.hpp"

namespace navbake::graph {

/// A waypoint wherever a multiple of the spacing is on the surface, linked to those round it.
[[nodiscard]] Network lay_grid(const Rules& rules);

/// The grid without most of the waypoints that have flat ground of one type all round them.
[[nodiscard]] Network thin_out(const Network& grid);

/// A jump or an authored link between two waypoints.
struct Jump {
    Join join;
    blob::Marks marks;
};

/// Adds waypoints at the ends of the surface's jumps and authored links, and returns the links between them.
/// A jump that holds along a ledge becomes one for each reach of the network.
[[nodiscard]] std::vector<Jump> add_jumps(Network& network);

/// Walks through every portal of the surface, and adds waypoints and links wherever the network cannot follow.
void repair_connectivity(Network& network);

/// Splits the network into frames whose coordinates fit in 16 bits. A link that passes a volume which neither of its
/// ends is marked with becomes a bridge, which has marks of its own.
[[nodiscard]] blob::Layer pack(const Network& network, std::span<const Jump> jumps);

}  // namespace navbake::graph
