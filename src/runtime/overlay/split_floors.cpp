// Cuts convex holes out of polygons. What is left of each is a set of convex parts, linked by portal joins.

#include <optional>

#include <map>
#include <utility>
#include "format/detail_mesh.hpp"
#include "geometry/footprint.hpp"
#include "runtime/overlay/holes.hpp"
#include "runtime/overlay/submesh.hpp"
#include "runtime/spatial/walls.hpp"

namespace navbake::runtime {
namespace {

/// How many walls before and after a wall share their sides with its hole.
constexpr int kSharedSides = 2;

struct Wall : Edge {
    RegionId polygon;

    /// Into navigable space.
    [[nodiscard]] Vec3 normal() const { return normalized({left.z - right.z, 0, right.x - left.x}); }
};

/// All walls of a layer, each with the one that goes on from it.
class WallChains {
public:
    explicit WallChains(const Layer& layer) {
        layer.for_each_region([&](const Region& region) {
            for_each_wall(layer, region, [&](const Edge& edge) { walls.push_back({edge, region.id()}); });
        });
        std::ranges::stable_sort(walls, {}, &Wall::right);
        next_.assign(walls.size(), kNone);
        previous_ = next_;
        for (std::size_t wall = 0; wall < walls.size(); ++wall) {
            const auto found = std::ranges::lower_bound(walls, walls[wall].left, {}, &Wall::right);
            if (found == walls.end() || found->right != walls[wall].left) continue;
            next_[wall] = found - walls.begin();
            previous_[next_[wall]] = wall;
        }
    }

    std::vector<Wall> walls;

    /// The wall's own normal, and those of the walls near it in its chain.
    [[nodiscard]] std::vector<Vec3> normals_near(std::size_t wall) const {
        std::vector<Vec3> normals{walls[wall].normal()};
        for (const std::vector<std::size_t>* onward : {&next_, &previous_}) {
            std::size_t at = (*onward)[wall];
            for (int step = 0; step < kSharedSides && at != kNone; ++step, at = (*onward)[at])
                normals.push_back(walls[at].normal());
        }
        return normals;
    }

private:
    static constexpr std::size_t kNone = SIZE_MAX;
    std::vector<std::size_t> next_, previous_;
};

class FloorSplitter {
public:
    explicit FloorSplitter(Submesh& submesh)
        : submesh_(submesh), base_(submesh.base), layer_(submesh.layer), cuts_(base_.id_count) {}

    void add_obstacle(const Box& obstacle) {
        const std::array corners{obstacle.corner(0), obstacle.corner(1), obstacle.corner(4), obstacle.corner(5)};
        const std::size_t hole =
            add(hole_round(corners, std::array{Vec3{1, 0, 0}}, layer_.agent.radius + kObstacleGap));
        const Box clear = kept_clear(layer_, obstacle);
        base_.for_each_near(clear, [&](const Region& region) {
            const WalkPolygon floor(region);
            Box under;
            for (int i = 0; i < floor.triangle_count(); ++i) {
                Polygon part(floor.triangle(i));
                for (const Plane& side : holes_[hole]) part.clip(side);
                under.add(part.bounds());
            }
            if (under.touches(clear)) cuts_[region.id()].removed.push_back(hole);
        });
    }

    void move_walls_in(double by) {
        Neighbourhood neighbourhood(base_);
        const WallChains chains(base_);
        for (std::size_t index = 0; index < chains.walls.size(); ++index) {
            const Wall& wall = chains.walls[index];
            const std::size_t hole = add(hole_round(std::array{wall.right, wall.left}, chains.normals_near(index), by));
            for (const RegionId id : neighbourhood.around(wall.polygon, wall.right, wall.left, by * kHoleExcess))
                cuts_[id].removed.push_back(hole);
        }
    }

    void add_hazard(const format::Hazard& hazard) {
        const double radius = layer_.agent.radius;
        if (radius <= hazard.least_radius || radius > hazard.most_radius) return;
        Box near = hazard.obstacle.grown(radius);
        near.lo.y = hazard.floor.lo.y;
        near.hi.y = hazard.floor.hi.y;
        near = intersection(near, hazard.floor);
        if (near.empty()) return;
        base_.for_each_near(near, [&](const Region& region) {
            const format::DetailMesh surface(region);
            Box within;
            for (const DetailTriangle& points : surface.triangles()) {
                const Triangle triangle = surface.triangle(points);
                if (bounds_of(triangle).touches(near)) within.add(part_in(near, Polygon(triangle)).bounds());
            }
            if (!within.empty()) cuts_[region.id()].removed.push_back(add(hole_round(hazard.obstacle, radius, within)));
        });
    }

    /// A wider agent is near a volume from further off.
    void move_marks_out(double by) {
        Neighbourhood neighbourhood(base_);
        base_.for_each_region([&](const Region& region) {
            const ZoneId zone = submesh_.zones[region.id()];
            if (zone == 0) return;
            const auto lacks_marks = [&](RegionId id) {
                return submesh_.near_zone(submesh_.zones[id], zone) != submesh_.zones[id];
            };
            for_each_portal(base_, region, [&](const Edge& portal, RegionId next) {
                if (!lacks_marks(next)) return;
                const std::size_t hole =
                    add(hole_round(std::array{portal.right, portal.left}, std::array{Wall{portal}.normal()}, by));
                for (const RegionId id : neighbourhood.around(next, portal.right, portal.left, by)) {
                    if (lacks_marks(id)) cuts_[id].marked.emplace_back(hole, zone);
                }
            });
        });
    }

    /// With `always`, a polygon that stays whole is replaced too, so that its links can be edges of one piece.
    void split(const Region& region, bool always) {
        const Cuts& cuts = cuts_[region.id()];
        if (!always && cuts.removed.empty()) return;
        const WalkPolygon floor(region);
        std::vector<Polygon> parts{floor.outline()}, rest;
        for (const std::size_t hole : cuts.removed) {
            rest.clear();
            for (const Polygon& part : parts) subtract(part, holes_[hole], rest);
            parts.swap(rest);
        }
        if (!always && parts.size() == 1 && std::ranges::equal(parts[0], floor.outline())) return;
        merge_convex(parts);

        Box heights;
        for (int i = 0; i < floor.triangle_count(); ++i) heights.add(bounds_of(floor.triangle(i)));
        submesh_.replace(region);
        for (auto& [zone, outlines] : by_zone(std::move(parts), submesh_.zones[region.id()], cuts)) {
            if (!cuts.marked.empty()) merge_convex(outlines);
            for (const Polygon& outline : outlines) {
                add_part(region, floor, outline, heights);
                submesh_.zones.back() = zone;
            }
        }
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
    /// The holes that reach one polygon, by their index.
    struct Cuts {
        std::vector<std::size_t> removed;
        /// What lies in one of these is near the volumes of that zone.
        std::vector<std::pair<std::size_t, ZoneId>> marked;
    };

    std::size_t add(Hole hole) {
        holes_.push_back(std::move(hole));
        return holes_.size() - 1;
    }

    std::map<ZoneId, std::vector<Polygon>> by_zone(std::vector<Polygon> parts, ZoneId own, const Cuts& cuts) {
        std::map<ZoneId, std::vector<Polygon>> zones{{own, std::move(parts)}};
        for (const auto& [hole, near] : cuts.marked) {
            for (const auto& [zone, outlines] : std::exchange(zones, {})) {
                const ZoneId marked = submesh_.near_zone(zone, near);
                for (const Polygon& outline : outlines) {
                    const Polygon inside = marked == zone ? outline : clipped(outline, holes_[hole]);
                    if (has_width(inside)) zones[marked].push_back(inside);
                    if (marked != zone) subtract(outline, holes_[hole], zones[zone]);
                }
            }
        }
        return zones;
    }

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
    std::vector<Hole> holes_;
    std::vector<Cuts> cuts_;
};

}  // namespace

void split_floors(Submesh& submesh, std::span<const Box> obstacles) {
    const Layer& base = submesh.base;
    FloorSplitter splitter(submesh);
    const double extra = submesh.extra_radius();
    if (extra > 0) {
        splitter.move_walls_in(extra);
        for (const format::StoredHazard& hazard : base.hazards) splitter.add_hazard(base.hazard(hazard));
        splitter.move_marks_out(extra);
    }
    for (const Box& obstacle : obstacles) splitter.add_obstacle(obstacle);
    base.for_each_region([&](const Region& region) { splitter.split(region, extra > 0); });
    submesh.place_pieces();

    base.for_each_region([&](const Region& region) { splitter.link_parts(region); });
    const auto carry_over = [&](const Submesh::MarkedJoin& join) { splitter.carry_over(join); };
    submesh.for_each_base_portal(carry_over);
    if (extra > 0) remove_slivers(submesh);
    carry_links(submesh, obstacles, carry_over);
}

}  // namespace navbake::runtime
