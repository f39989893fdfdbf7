#pragma once
// The rules that decide which waypoints and links exist. Everything is in layer space, where Y is up.

#include <functional>

#include "runtime/spatial/locate.hpp"

namespace navbake::graph {

struct Node {
    /// The polygon of the walk surface, and the position exactly as the blob will hold it.
    runtime::Place place;
    Vec3 normal;
    /// An index into the layer's areas.
    std::uint8_t area = 0;
};

struct Link {
    const Node &from, &to;
    /// Set for a jump or an authored link, which leads one way. Any other link is walked, and serves both ways.
    std::optional<JoinKind> jump;
};

/// True keeps the node or the link. Filters are called on one thread, and may be asked the same thing twice.
using NodeFilter = std::function<bool(const Node&)>;
using LinkFilter = std::function<bool(const Link&)>;

/// Keeps links that run over the surface, and leave it upwards or downwards by at most `tolerance` metres.
/// `surface` must outlive the filter.
[[nodiscard]] LinkFilter stays_on(const format::Layer& surface, double tolerance);

/// Keeps links that are no steeper than `degrees`, or that rise by no more than `step` metres.
[[nodiscard]] LinkFilter within_slope(double degrees, double step = 0);

}  // namespace navbake::graph
