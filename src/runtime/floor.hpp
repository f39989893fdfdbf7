#pragma once
// The shape of walk polygons and waypoints, in layer space.

#include "runtime/layer.hpp"

namespace navbake::runtime {

/// A polygon of the walk surface: convex and counter-clockwise from above. Edge i runs from corner i to the next.
/// Edges that have neither a neighbour nor a portal join are the walls of the obstacle mesh.
class Floor {
public:
    explicit Floor(const Region& region);

    [[nodiscard]] const Polygon& outline() const { return outline_; }

    /// `kNoRegion` where the piece has no polygon beyond the edge.
    [[nodiscard]] RegionId neighbour(const Layer& layer, int edge) const {
        const std::uint32_t target = region_.piece().link_target(region_.index, first_link_ + edge);
        const RegionId id = region_.frame.first_region + target;
        return target != region_.index && layer.exists(id) ? id : kNoRegion;
    }

    /// The triangles that follow the floor: the height detail, or else a fan from the first corner. A part that
    /// an overlay split off has those of the whole polygon.
    [[nodiscard]] int triangle_count() const { return detail_.empty() ? corner_count_ - 2 : int(detail_.size()); }
    [[nodiscard]] Triangle triangle(int index) const;

    /// Seen from above.
    [[nodiscard]] bool contains(Vec3 p) const;
    [[nodiscard]] double area() const { return outline_.area_normal().y / 2; }

    /// The surface straight above or below `p`, which should be inside the outline.
    [[nodiscard]] Vec3 drop(Vec3 p) const;
    /// The point of the surface that is nearest to `p` seen from above.
    [[nodiscard]] Vec3 closest_point(Vec3 p) const;

private:
    [[nodiscard]] Vec3 corner(int index) const;
    [[nodiscard]] Vec3 point(int index) const;

    Region region_;
    Whole whole_;
    Polygon outline_;
    int corner_count_;
    std::uint32_t first_link_;
    std::span<const StoredPoint> detail_points_;
    std::span<const DetailTriangle> detail_;
};

/// Where a stored point of height detail lies. `corner(i)` gives the polygon's corners, and wraps round.
template <class Corner>
[[nodiscard]] Vec3 place_detail_point(Int3 point, const Transform& to_layer, Corner&& corner) {
    const Vec3 placed = to_layer(to_vec(point));
    if (point.x < kOnEdge) return placed;
    const Vec3 on_edge = lerp(corner(point.x - kOnEdge), corner(point.x - kOnEdge + 1), point.z / 65535.0);
    return {on_edge.x, placed.y, on_edge.z};
}

[[nodiscard]] inline Vec3 waypoint(const Region& node) {
    return node.frame.to_layer(to_vec(node.piece().vertices[node.index].value()));
}

/// The floor's normal at a polygon or a waypoint. Ground frames only turn about Y and scale the lattice.
[[nodiscard]] inline Vec3 normal_of(const Region& region) {
    const Vec3 local = unpack_normal(region.piece().normal(region.index));
    const Transform& map = region.frame.to_layer;
    return normalized(map.x) * local.x + normalized(map.y) * local.y + normalized(map.z) * local.z;
}

}  // namespace navbake::runtime
