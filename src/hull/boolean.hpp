#pragma once

#include <optional>

#include "geometry/triangle.hpp"

namespace navbake::hull {

/// Whether the mesh is a closed 2-manifold that does not cross itself and faces outwards, as `combine` needs.
[[nodiscard]] bool is_sound_solid(const IndexedMesh& mesh);

/// The union of `solids` less the union of `cutters`, by exact corefinement. All must be sound solids.
/// Gives nothing if two of them touch so that a result would not be a manifold.
/// The result is rounded, so it is no input for further CSG, and its triangles come in no fixed order.
[[nodiscard]] std::optional<std::vector<Triangle>> combine(std::span<const IndexedMesh> solids,
                                                           std::span<const IndexedMesh> cutters);

}  // namespace navbake::hull
