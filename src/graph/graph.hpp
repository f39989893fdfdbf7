#pragma once

#include "blob/model.hpp"
#include "graph/filters.hpp"

namespace navbake::graph {

struct Settings {
    /// Metres between waypoints on open ground. Halving it makes four times as many.
    double spacing = 1;
    /// Thins out flat open ground, until waypoints are just close enough for every point to snap to one.
    bool sparse = false;

    /// A studio's own rules, applied after the built-in ones. They can only remove.
    std::vector<NodeFilter> node_filters;
    std::vector<LinkFilter> link_filters;
};

/// Waypoints on a grid over a walk layer, with more wherever the grid would miss a passage or a nook.
///
/// Each has at most one link in each of eight sectors centred on the axes and diagonals. A link runs over the surface
/// and is within the agent's slope, except for a step of climbing height that nothing else gets round. The surface's
/// jumps and authored links are kept. The result has no name.
///
/// Throws `Exit::nothing_navigable` if the filters leave no waypoint, and `Exit::limit_passed` if there are too many.
[[nodiscard]] blob::Layer bake_graph(const format::Layer& surface, const Settings& settings);

/// The same for a walk layer that is not in a blob yet.
[[nodiscard]] blob::Layer bake_graph(const blob::Layer& surface, const Settings& settings);

}  // namespace navbake::graph
