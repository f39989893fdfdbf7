#pragma once
// The triangles through which a point beside them would snap to a layer, each facing that point. That happens where a
// wall is thin, and the point's own side has no navigable space or has it further away.

#include "annotate/surface_index.hpp"

namespace navbake::annotate {

/// How far from a square the surface can matter to its occluders.
[[nodiscard]] double occluder_reach(const Agent& agent);

/// Those that leak within one square.
[[nodiscard]] std::vector<Triangle> find_ground_occluders(const SurfaceIndex& surface,
                                                          std::span<const Triangle> triangles);
[[nodiscard]] std::vector<Triangle> find_flight_occluders(const format::Layer& layer,
                                                          std::span<const Triangle> triangles);

}  // namespace navbake::annotate
