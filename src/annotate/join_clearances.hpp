#pragma once

#include "blob/model.hpp"
#include "geometry/triangle_source.hpp"

namespace navbake::annotate {

/// Records how much wider an agent each jump of a walk layer, and each bridge of a flight layer, has room for.
void measure_joins(blob::Layer& layer, const TriangleSource& obstacles);

}  // namespace navbake::annotate
