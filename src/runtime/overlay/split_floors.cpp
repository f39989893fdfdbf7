// Cuts convex holes out of polygons. What is left of each is a set of convex parts, linked by portal joins.

#include <numbers>
#include <optional>

#include "runtime/overlay/submesh.hpp"
#include "runtime/spatial/walls.hpp"

namespace navbake::runtime {
namespace {

/// An upright prism of eight sides.
using Hole = std::array<Plane, 8>;

/// The octagon round `points` grown by `reach`, with two sides parallel to the unit vector `along`.
Hole hole_round(std::span<const Vec3> points, Vec3 along, double reach) {
    constexpr double kHalf = std::numbers::sqrt2 / 2;
    Hole hole;
    for (Plane& side : hole) {
        side = {along, -kHuge};
        for (const Vec3& p : points) side.offset = std::max(side.offset, dot(along, p) + reach);
        along = {(along.x - along.z) * kHalf, 0, (along.x + along.z) * kHalf};
    }
    return hole;
}

Polygon clipped(Polygon polygon, std::span<const Plane> planes) {
    for (const Plane& plane : planes) polygon.clip(plane);
    return polygon;
}

bool has_width(const Polygon& polygon) {
    return polygon.size() >= 3 &&
           polygon.area_normal().y > 2 * tolerance::kThinnest * length(flat(polygon.bounds().size()));
}

/// Clipping close to a corner leaves two so near each other that the edge between has no direction.
Polygon without_short_edges(const Polygon& polygon) {
    Polygon result;
    for (int i = 0; i < polygon.size(); ++i) {
        if (flat_distance(polygon[i], polygon.after(i)) > tolerance::kClipping) result.push(polygon[i]);
    }
    return result;
}

void subtract(Polygon polygon, const Hole& hole, std::vector<Polygon>& parts) {
    if (!has_width(clipped(polygon, hole))) return parts.push_back(polygon);
    // Taking the largest share first leaves few, large parts.
    for (std::size_t round = 0; round < hole.size(); ++round) {
        Polygon largest;
        const Plane* used = nullptr;
        for (const Plane& side : hole) {
            const Polygon outside = without_short_edges(clipped(polygon, std::array{side.flipped()}));
            if (has_width(outside) && outside.area_normal().y > largest.area_normal().y) {
                largest = outside;
                used = &side;
            }
        }
        if (used == nullptr) return;
        parts.push_back(largest);
        polygon.clip(*used);
    }
}

/// The fractions of a segment that lie in a polygon, seen from above.
Interval clip(const Polygon& polygon, Vec3 a, Vec3 b) {
    Interval inside;
    for (int edge = 0; edge < polygon.size(); ++edge) {
        const Vec3 right = polygon[edge], left = polygon.after(edge);
        const double from = -turn(right, left, a), to = -turn(right, left, b);
        const double slack = tolerance::kClipping * flat_distance(right, left);
        if (from > slack || to > slack) inside.keep_below(from, to - from);
    }
    return inside;
}

class FloorSplitter {
public:
    explicit FloorSplitter(Submesh& submesh)
        : submesh_(submesh), base_(submesh.base), layer_(submesh.layer), holes_(base_.id_count) {}

    void add_obstacle(const Box& obstacle) {
        const std::array corners{obstacle.corner(0), obstacle.corner(1), obstacle.corner(4), obstacle.corner(5)};
        const Hole hole = hole_round(corners, {1, 0, 0}, layer_.agent.radius + kObstacleGap);
        const Box clear = kept_clear(layer_, obstacle);
        base_.for_each_near(clear, [&](const Region& region) {
            const WalkPolygon floor(region);
            Box under;
            for (int i = 0; i < floor.triangle_count(); ++i)
                under.add(clipped(Polygon(floor.triangle(i)), hole).bounds());
            if (under.touches(clear)) holes_[region.id()].push_back(hole);
        });
    }

    void move_walls_in(double by) {
        Neighbourhood neighbourhood(base_);
        base_.for_each_region([&](const Region& region) {
            for_each_wall(base_, region, [&](const Edge& wall) {
                const Hole hole =
                    hole_round(std::array{wall.right, wall.left}, normalized(flat(wall.left - wall.right)), by);
                for (const RegionId id : neighbourhood.around(region.id(), wall.right, wall.left, by))
                    holes_[id].push_back(hole);
            });
        });
    }

    void split(const Region& region) {
        if (holes_[region.id()].empty()) return;
        const WalkPolygon floor(region);
        std::vector<Polygon> parts{floor.outline()}, rest;
        for (const Hole& hole : holes_[region.id()]) {
            rest.clear();
            for (const Polygon& part : parts) subtract(part, hole, rest);
            parts.swap(rest);
        }
        if (parts.size() == 1 && std::ranges::equal(parts[0], floor.outline())) return;

        Box heights;
        for (int i = 0; i < floor.triangle_count(); ++i) heights.add(bounds_of(floor.triangle(i)));
        submesh_.replace(region);
        for (const Polygon& part : parts) add_part(region, floor, part, heights);
    }

    void link_parts(const Region& whole) {
        if (!submesh_.is_replaced(whole.id())) return;
        const WalkPolygon floor(whole);
        for (int edge = 0; edge < floor.outline().size(); ++edge) {
            const RegionId next = floor.neighbour(base_, edge);
            if (next == kNoRegion) continue;
            const Vec3 right = floor.outline()[edge], left = floor.outline().after(edge);
            const Join portal{whole.id(), next, right, left, right, left};
            carry_over({portal});
            if (!submesh_.is_replaced(next)) carry_over({portal.reversed()});
        }

        const auto [first, end] = submesh_.parts(whole.id());
        std::vector<Polygon> outlines;
        std::vector<Box> bounds;
        for (RegionId id = first; id < end; ++id) {
            outlines.push_back(WalkPolygon(layer_.region(id)).outline());
            bounds.push_back(outlines.back().bounds().grown(tolerance::kClipping));
            bounds.back().lo.y = bounds.back().hi.y = 0;
        }
        for (std::uint32_t a = 0; a < outlines.size(); ++a) {
            for (std::uint32_t b = 0; b < a; ++b) {
                if (bounds[a].touches(bounds[b])) link(first + a, outlines[a], first + b, outlines[b], floor);
            }
        }
    }

    void carry_over(const Submesh::MarkedJoin& join) {
        const double shortest = join.kind == JoinKind::portal ? tolerance::kContact : 0;
        submesh_.carry_over(join, shortest, [&](RegionId part, Vec3 a, Vec3 b) {
            // A stored join is rounded, and so may lie just outside its polygon.
            const auto [first, end] = submesh_.parts(join.from);
            const WalkPolygon whole(base_.region(part >= first && part < end ? join.from : join.to));
            return clip(WalkPolygon(layer_.region(part)).outline(), whole.closest_point(a), whole.closest_point(b));
        });
    }

private:
    void add_part(const Region& whole, const WalkPolygon& floor, const Polygon& part, const Box& heights) {
        Box local;
        for (const Vec3& corner : part) {
            for (const double y : {heights.lo.y, heights.hi.y})
                local.add(whole.frame.to_lattice(Vec3{corner.x, y, corner.z}));
        }
        const IntBox lattice{{}, Int3::all(kLatticeMax)};
        OverlayPiece& piece = submesh_.add_part(intersection(lattice, {floor_to_int(local.lo), ceil_to_int(local.hi)}),
                                                whole.area(), whole.piece().normal(whole.index));
        for (const Vec3& corner : part) piece.corners.push_back(floor.drop(corner));
        piece.corner_starts.push_back(std::uint32_t(piece.corners.size()));
        piece.wholes.push_back(whole.whole());
    }

    void link(RegionId a, const Polygon& outline, RegionId b, const Polygon& other, const WalkPolygon& floor) {
        // Collinear edges make one portal.
        std::optional<Edge> portal;
        for (int edge = 0; edge < outline.size(); ++edge) {
            const Vec3 right = outline[edge], left = outline.after(edge);
            const Interval shared = clip(other, right, left);
            if ((shared.leave - shared.enter) * flat_distance(right, left) < tolerance::kContact) continue;
            const Edge stretch{floor.drop(lerp(right, left, shared.enter)),
                               floor.drop(lerp(right, left, shared.leave))};
            if (!portal) portal = stretch;
            if (dot(flat(stretch.left - portal->left), left - right) > 0) portal->left = stretch.left;
            if (dot(flat(stretch.right - portal->right), left - right) < 0) portal->right = stretch.right;
        }
        if (!portal) return;
        const Join join{a, b, portal->right, portal->left, portal->right, portal->left};
        submesh_.joins.push_back({join});
        submesh_.joins.push_back({join.reversed()});
    }

    Submesh& submesh_;
    const Layer &base_, &layer_;
    std::vector<std::vector<Hole>> holes_;
};

}  // namespace

void split_floors(Submesh& submesh, std::span<const Box> obstacles) {
    const Layer& base = submesh.base;
    FloorSplitter splitter(submesh);
    if (const double wider = submesh.layer.agent.radius - base.agent.radius; wider > 0) splitter.move_walls_in(wider);
    for (const Box& obstacle : obstacles) splitter.add_obstacle(obstacle);
    base.for_each_region([&](const Region& region) { splitter.split(region); });
    submesh.place_pieces();

    base.for_each_region([&](const Region& region) { splitter.link_parts(region); });
    for (const StoredJoin& stored : base.joins) {
        const Submesh::MarkedJoin join = submesh.base_join(stored);
        // Nothing is known of the room along a jump beyond the baked radius.
        const bool fits = submesh.layer.agent.radius == base.agent.radius || join.kind == JoinKind::authored;
        if (join.kind == JoinKind::portal || (fits && !is_blocked(submesh.layer, join, obstacles)))
            splitter.carry_over(join);
    }
}

}  // namespace navbake::runtime
