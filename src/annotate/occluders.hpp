#pragma once

#include "format/layer.hpp"
#include "geometry/triangle.hpp"

namespace navbake::annotate {

/// The triangles through which a point beside them would snap to a walk or flight layer, each facing that point.
/// That happens where a wall is thin, and the point's own side has no navigable space or has it further away.
[[nodiscard]] std::vector<Triangle> find_occluders(const format::Layer& layer, std::span<const Triangle> triangles);

}  // namespace navbake::annotate
