#pragma once
// Meshes that are meant to be solids: volumes and convex collision shapes.

#include <optional>

#include "geometry/transform.hpp"
#include "geometry/triangle.hpp"

namespace navbake::scene {

/// A point on an edge that has more half-edges in one direction than in the other. A closed mesh has none.
[[nodiscard]] std::optional<Vec3> find_open_edge(std::span<const Triangle> triangles);

/// The mesh facing outwards, if it is closed and has volume. Hairline cracks and repeated triangles are repaired.
[[nodiscard]] std::optional<std::vector<Triangle>> as_solid(std::vector<Triangle> triangles);

/// The convex hull of the corners, facing outwards. Empty if they lie in one plane.
[[nodiscard]] std::vector<Triangle> convex_hull(std::span<const Triangle> triangles);

/// Whether a mesh stands like a door or a curtain, and has next to nothing that could be a floor.
[[nodiscard]] bool is_upright(std::span<const Triangle> triangles, Axis up);

/// Closed meshes that stand for open ones: a thin slab round each triangle, or the convex hull of a ring of walls.
[[nodiscard]] std::vector<Triangle> thickened(std::span<const Triangle> sheets);

struct ConvexPieces {
    std::vector<Triangle> triangles;
    /// The centre of a closed piece that is clearly concave.
    std::optional<Vec3> concavity;
};

/// What an engine makes of a convex collision mesh: the hull of each connected piece. Pieces that are flat, or are
/// convex solids already, keep their triangles.
[[nodiscard]] ConvexPieces convex_pieces(std::span<const Triangle> triangles);

}  // namespace navbake::scene
