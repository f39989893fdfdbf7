#pragma once
// Polygons, cells and waypoints behind one set of functions, so that each tool handles every kind of layer.
// Everything here is in layer space.

#include <functional>
#include <string>

#include "format/walk_polygon.hpp"

namespace navbake::inspect {

using format::Layer;
using format::Region;
using Segment = std::array<Vec3, 2>;

/// A point on the polygon or in the cell.
[[nodiscard]] Vec3 centre_of(const Layer& layer, const Region& region);
[[nodiscard]] Box bounds_of(const Layer& layer, const Region& region);
[[nodiscard]] Vec3 closest_point(const Layer& layer, const Region& region, Vec3 p);

/// A polygon's area from above, a cell's volume, or 1 for a waypoint.
[[nodiscard]] double measure_of(const Layer& layer, const Region& region);
/// `area`, `volume` or `nodes`.
[[nodiscard]] const char* measure_name(LayerKind kind);
/// Such as `12.50 m2`.
[[nodiscard]] std::string measure_text(LayerKind kind, double measure);

/// The floor's triangles or the cell's faces, counter-clockwise from outside. A waypoint has none.
void for_each_face(const Layer& layer, const Region& region, const std::function<void(const Polygon&)>& visit);

/// The same faces as triangle fans.
void for_each_triangle(const Layer& layer, const Region& region, const std::function<void(const Triangle&)>& visit);

/// The joins that leave a region, decoded.
[[nodiscard]] std::vector<Join> joins_of(const Layer& layer, RegionId id);

/// The half-spaces that make up a flight cell, with unit normals.
[[nodiscard]] std::vector<Plane> planes_of(const Region& cell);
/// The same half-space after a map that only turns, moves and scales evenly.
[[nodiscard]] Plane moved(const Plane& plane, const Transform& map);
/// The upright half-space that holds a polygon with an edge from `a` to `b`.
[[nodiscard]] Plane wall_through(Vec3 a, Vec3 b);

/// A polygon's edge as it follows the height of the floor.
[[nodiscard]] std::vector<Segment> trace_edge(const format::WalkPolygon& floor, int edge);

/// What is left of a stretch of a polygon's open edge, once the portal joins along it are taken out.
[[nodiscard]] std::vector<Segment> walls_along(const Layer& layer, RegionId id, const Segment& stretch);

/// The region nearest to `p`, or `kNoRegion` if there is none within `reach`. The lowest id wins a tie.
[[nodiscard]] RegionId nearest_region(const Layer& layer, Vec3 p, double reach);

/// Whether an agent takes such a join as it moves anywhere else, rather than by a jump or a ladder.
constexpr bool is_continuous(JoinKind kind) { return kind == JoinKind::portal || kind == JoinKind::bridge; }

}  // namespace navbake::inspect
