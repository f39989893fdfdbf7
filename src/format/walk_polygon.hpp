#pragma once
// The shape of walk polygons and waypoints, in layer space.

#include "format/layer.hpp"

namespace navbake::format {

/// Entry `at` of the corners of a frame's polygons.
[[nodiscard]] inline Vec3 corner_of(const Frame& frame, std::uint32_t at) {
    if (!frame.wholes.empty()) return frame.exact_corners[at];
    // Ground frames only turn about Y and scale the lattice.
    const StoredPoint p = frame.piece.vertices[frame.piece.corners[at]];
    const Transform& map = frame.to_layer;
    return {map.x.x * p.x + map.z.x * p.z + map.origin.x, map.y.y * p.y + map.origin.y,
            map.x.z * p.x + map.z.z * p.z + map.origin.z};
}

[[nodiscard]] inline Polygon outline_of(const Region& polygon) {
    const Numbers& starts = polygon.piece().corner_starts;
    Polygon outline;
    for (std::uint32_t at = starts[polygon.index], end = starts[polygon.index + 1]; at < end; ++at)
        outline.push(corner_of(polygon.frame, at));
    return outline;
}

/// Whether a point is inside a polygon, seen from above.
[[nodiscard]] inline bool holds(const Region& polygon, Vec3 p) {
    const Numbers& starts = polygon.piece().corner_starts;
    const std::uint32_t end = starts[polygon.index + 1];
    Vec3 a = corner_of(polygon.frame, end - 1);
    for (std::uint32_t at = starts[polygon.index]; at < end; ++at) {
        const Vec3 b = corner_of(polygon.frame, at);
        if (turn(a, b, p) < -tolerance::kArea) return false;
        a = b;
    }
    return true;
}

/// A polygon of the walk surface: convex and counter-clockwise from above. Edge i runs from corner i to the next.
/// Edges that have neither a neighbour nor a portal join are the walls of the obstacle mesh.
class NAVBAKE_API WalkPolygon {
public:
    explicit WalkPolygon(const Region& region)
        : region_(region), outline_(outline_of(region)), first_link_(region.piece().link_offsets[region.index]) {}

    [[nodiscard]] const Polygon& outline() const { return outline_; }

    /// `kNoRegion` where the piece has no polygon beyond the edge.
    [[nodiscard]] RegionId neighbour(const Layer& layer, int edge) const {
        const std::uint32_t target = region_.piece().link_target(region_.index, first_link_ + edge);
        const RegionId id = region_.frame.first_region + target;
        return target != region_.index && layer.exists(id) ? id : kNoRegion;
    }

    /// The triangles that follow the floor: the height detail, or else a fan from the first corner. A part that
    /// an overlay split off has those of the whole polygon.
    [[nodiscard]] int triangle_count() const;
    [[nodiscard]] Triangle triangle(int index) const;

    /// Seen from above.
    [[nodiscard]] bool contains(Vec3 p) const { return holds(region_, p); }
    [[nodiscard]] double area() const { return outline_.area_normal().y / 2; }

    /// The surface straight above or below `p`, which should be inside the outline.
    [[nodiscard]] Vec3 drop(Vec3 p) const;
    /// The point of the surface that is nearest to `p` seen from above.
    [[nodiscard]] Vec3 closest_point(Vec3 p) const;

private:
    Region region_;
    Polygon outline_;
    std::uint32_t first_link_;
};

constexpr double kPerEdgeStep = 1 / 65535.0;

/// Where a stored point of height detail lies on the lattice. `corner(i)` gives the polygon's corners there, and wraps
/// round.
template <class Corner>
[[nodiscard]] Vec3 detail_on_lattice(Int3 point, Corner&& corner) {
    if (point.x < kOnEdge) return to_vec(point);
    const Vec3 on_edge = lerp(corner(point.x - kOnEdge), corner(point.x - kOnEdge + 1), point.z * kPerEdgeStep);
    return {on_edge.x, double(point.y), on_edge.z};
}

[[nodiscard]] inline Vec3 waypoint(const Region& node) {
    return node.frame.to_layer(to_vec(node.piece().vertices[node.index].value()));
}

/// The floor's normal at a polygon or a waypoint.
[[nodiscard]] inline Vec3 normal_of(const Region& region) {
    const Vec3 local = unpack_normal(region.piece().normal(region.index));
    const Transform& map = region.frame.to_layer;
    return normalized(map.x) * local.x + normalized(map.y) * local.y + normalized(map.z) * local.z;
}

// The name in format 1.
using Floor = WalkPolygon;

}  // namespace navbake::format
