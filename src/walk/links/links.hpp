#pragma once
// Off-mesh links between polygons that share no edge, and the filter on what is then connected.

#include "geometry/triangle_source.hpp"
#include "walk/links/link_surface.hpp"
#include "walk/surface.hpp"

namespace navbake::walk {

/// What a link may not pass through: the scene's triangles, and those of its blocked volumes.
[[nodiscard]] std::vector<Triangle> obstacles_of(const scene::Scene& scene);

/// Adds the scene's own links to the mesh, and the jumps that the settings ask for. Link names count from one, in the
/// scene's order. Warns of each link that has an end off the surface.
void add_links(PolyMesh& mesh, const scene::Scene& scene, const Settings& settings, Warnings& warnings);

/// The surface point where a link ends: the nearest to its marker that no wall hides, within `reach` sideways.
[[nodiscard]] std::optional<SurfacePoint> place_link_end(const LinkSurface& surface, const TriangleSource& obstacles,
                                                         const Agent& agent, Vec3 marker, double reach);

/// The drops, mantles and jumps across that the settings ask for. Each leaves a stretch of wall at right angles.
[[nodiscard]] std::vector<Join> find_jumps(const LinkSurface& surface, const TriangleSource& obstacles,
                                           const Settings& settings);

/// Whether the agent's cylinder, above climbing height, is clear on the arcs from all of a jump's stretch.
[[nodiscard]] bool has_room(const TriangleSource& obstacles, const Join& jump, const Agent& agent);

/// Whether no triangle within `band` comes nearer than `radius` to a convex polygon, seen from above.
/// The polygon may be as little as a point. All lengths are metres.
[[nodiscard]] bool is_clear(const TriangleSource& obstacles, std::span<const Vec3> polygon, HeightRange band,
                            double radius);

/// For each polygon, whether it is kept. With seeds, those are that an agent can reach from one. Without, all are but
/// tiny islands: the largest island, and any that the bounds cut or an authored link ends on, never counts as tiny.
/// Warns of each seed that is off the surface, and throws `Exit::nothing_navigable` if all are.
[[nodiscard]] std::vector<bool> filter_islands(const PolyMesh& mesh, const PolyLocator& locator,
                                               const Settings& settings, Warnings& warnings);

/// The area, in square samples, under which `filter_islands` drops an island of a large level whatever else it finds.
/// Most islands are that small, and need no polygons.
[[nodiscard]] double sure_to_be_dropped(const scene::Scene& scene, const Settings& settings, const GridSettings& grid);

}  // namespace navbake::walk
