#pragma once

#include "geometry/triangle.hpp"

namespace navbake::hull {

/// A sound solid round any triangles, by alpha wrapping (Portaneri et al., 2022). It stands `offset` off them, and
/// fills openings narrower than twice `alpha`, so it must never decide what is navigable.
[[nodiscard]] std::vector<Triangle> wrap(std::span<const Triangle> triangles, double alpha, double offset);

}  // namespace navbake::hull
