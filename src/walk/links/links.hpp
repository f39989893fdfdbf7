#pragma once
// Off-mesh links between polygons that share no edge, and the filter on what is then connected.

#include "geometry/triangle_tree.hpp"
#include "walk/polymesh/poly_mesh.hpp"
#include "walk/surface.hpp"

namespace navbake::walk {

/// Adds the scene's own links, whose names count from one in the scene's order.
/// Warns of each link that has an end off the surface.
void add_authored_links(PolyMesh& mesh, const PolyLocator& locator, const scene::Scene& scene, const Settings& settings,
                        Warnings& warnings);

/// Adds the drops, mantles and jumps across that the settings ask for. Each leaves a stretch of wall at right angles,
/// and the agent's cylinder is clear all along that stretch: level with the higher end, and down to the lower.
void add_jump_links(PolyMesh& mesh, const PolyLocator& locator, const scene::Scene& scene, const Settings& settings);

/// Whether no triangle within `band` comes nearer than `radius` to a convex polygon, seen from above.
/// The polygon may be as little as a point. All lengths are metres.
[[nodiscard]] bool is_clear(const TriangleTree& tree, std::span<const Vec3> polygon, HeightRange band, double radius);

/// For each polygon, whether it is kept. With seeds, those are that an agent can reach from one. Without, all are but
/// tiny islands: the largest island, and any that the bounds cut or an authored link ends on, never counts as tiny.
/// Warns of each seed that is off the surface, and throws `Exit::nothing_navigable` if all are.
[[nodiscard]] std::vector<bool> filter_islands(const PolyMesh& mesh, const PolyLocator& locator,
                                               const Settings& settings, Warnings& warnings);

}  // namespace navbake::walk
