#include "world/graph/tile.hpp"

#include "format/walk_polygon.hpp"
#include "runtime/spatial/walls.hpp"

namespace navbake::world::graph {
namespace {

/// In cells: how far waypoints keep inside their polygons.
constexpr double kInset = 1.0 / 32;
/// In spacings: no point of the grid is added this near to another waypoint.
constexpr double kCrowded = 0.6;

/// What lies of one polygon in the tile.
struct Patch {
    RegionId polygon;
    Polygon outline;
    Vec3 centre;
};

std::vector<Patch> patches_in(const Layer& surface, const Box& tile) {
    std::vector<Patch> patches;
    surface.for_each_near(tile, [&](const Region& polygon) {
        Polygon outline = outline_of(polygon);
        outline.clip({{1, 0, 0}, tile.hi.x});
        outline.clip({{-1, 0, 0}, -tile.lo.x});
        outline.clip({{0, 0, 1}, tile.hi.z});
        outline.clip({{0, 0, -1}, -tile.lo.z});
        if (outline.area_normal().y > tolerance::kSliverArea)
            patches.push_back({polygon.id(), outline, outline.centre()});
    });
    // Ids depend on the world's history.
    std::ranges::stable_sort(patches, {}, &Patch::centre);
    return patches;
}

class TileLayer {
public:
    TileLayer(const Layer& surface, const Layer& graph, const Box& tile)
        : surface_(surface), graph_(graph), tile_(tile), storey_(surface.agent.height / 2) {}

    TileWaypoints lay() {
        for (const Patch& patch : patches_in(surface_, tile_)) {
            const std::size_t first = nodes().size();
            add_baked(patch);
            add_grid(patch);
            if (nodes().size() == first) add(patch, patch.centre);
            add_gates(patch);
            add_jump_ends(patch);
            span(patch, first);
        }
        return std::move(result_);
    }

private:
    std::vector<TileWaypoints::Node>& nodes() { return result_.nodes; }

    [[nodiscard]] Vec3 drop(const Patch& patch, Vec3 p) const {
        return format::WalkPolygon(surface_.region(patch.polygon)).drop(p);
    }
    [[nodiscard]] bool holds(const Patch& patch, Vec3 p) const {
        return tile_.contains(p) && format::holds(surface_.region(patch.polygon), p);
    }

    /// Moves the point a little towards the patch's centre, by at most `most` metres.
    std::uint32_t add(const Patch& patch, Vec3 p, double most = kHuge) {
        const double inset = std::min({kInset * surface_.agent.cell, most, flat_distance(p, patch.centre) / 2});
        nodes().push_back({drop(patch, p + normalized(flat(patch.centre - p)) * inset), patch.polygon});
        return std::uint32_t(nodes().size() - 1);
    }

    void add_baked(const Patch& patch) {
        const auto first = std::ssize(nodes());
        graph_.for_each_near(column(patch.outline.bounds()), [&](const Region& node) {
            const Vec3 p = waypoint(node);
            if (!node.frame.derived && holds(patch, p) && std::abs(drop(patch, p).y - p.y) <= storey_)
                nodes().push_back({p, patch.polygon, node.id()});
        });
        std::ranges::stable_sort(nodes().begin() + first, nodes().end(), {}, &TileWaypoints::Node::point);
    }

    [[nodiscard]] bool is_crowded(Vec3 p) const {
        const Vec3 room{kCrowded * graph_.spacing, storey_, kCrowded * graph_.spacing};
        const Box near{p - room, p + room};
        bool has_baked = false;
        graph_.for_each_near(
            near, [&](const Region& node) { has_baked |= !node.frame.derived && near.contains(waypoint(node)); });
        return has_baked || std::ranges::any_of(grid_, [&](Vec3 other) { return near.contains(other); });
    }

    void add_grid(const Patch& patch) {
        const double spacing = graph_.spacing;
        const Box bounds = patch.outline.bounds().grown(tolerance::kArithmetic);
        const Int3 lo = ceil_to_int(bounds.lo / spacing), hi = floor_to_int(bounds.hi / spacing);
        // The points on the far sides are the next tiles'.
        const Int3 last = min(hi, floor_to_int(tile_.hi / spacing - Vec3::all(0.5)));
        for (int z = lo.z; z <= last.z; ++z) {
            for (int x = lo.x; x <= last.x; ++x) {
                const Vec3 p = tile_.clamp({x * spacing, 0, z * spacing});
                if (!holds(patch, p) || is_crowded(drop(patch, p))) continue;
                grid_.push_back(nodes()[add(patch, p)].point);
            }
        }
    }

    /// The patch beyond each portal, and beyond each side of the tile, adds a waypoint at the same place.
    void add_gates(const Patch& patch) {
        const auto add_gate = [&](Vec3 a, Vec3 b) {
            if (const double width = flat_distance(a, b); width > tolerance::kNegligible)
                add(patch, lerp(a, b, 0.5), width / 4);
        };
        for_each_portal(surface_, surface_.region(patch.polygon), [&](const runtime::Edge& portal, RegionId) {
            const Interval inside = clip_segment(tile_.grown(tolerance::kContact), portal.right, portal.left);
            if (!inside.empty())
                add_gate(lerp(portal.right, portal.left, inside.enter), lerp(portal.right, portal.left, inside.leave));
        });
        for (int edge = 0; edge < patch.outline.size(); ++edge) {
            const Vec3 a = patch.outline[edge], b = patch.outline.after(edge);
            if (!tile_.grown(-tolerance::kContact).contains(lerp(a, b, 0.5))) add_gate(a, b);
        }
    }

    /// As in a bake, a jump along a ledge becomes one for each reach.
    void add_jump_ends(const Patch& patch) {
        std::vector<Vec3> ends;
        for_each_jump(surface_, patch.polygon, [&](const Join& jump) {
            const int count =
                std::max(1, round_to_int(distance(jump.start_a, jump.start_b) / (kReach * graph_.spacing)));
            for (int i = 0; i < count; ++i) {
                if (jump.from == patch.polygon) ends.push_back(lerp(jump.start_a, jump.start_b, (i + 0.5) / count));
                if (jump.to == patch.polygon) ends.push_back(lerp(jump.end_a, jump.end_b, (i + 0.5) / count));
            }
        });
        std::ranges::sort(ends);
        ends.erase(std::unique(ends.begin(), ends.end()), ends.end());
        for (const Vec3& end : ends) {
            if (tile_.contains(end)) add(patch, format::WalkPolygon(surface_.region(patch.polygon)).closest_point(end));
        }
    }

    [[nodiscard]] bool are_linked(const TileWaypoints::Node& a, const TileWaypoints::Node& b) const {
        if (a.baked == kNoRegion || b.baked == kNoRegion || flat_distance(a.point, b.point) > kReach * graph_.spacing)
            return false;
        const Region node = graph_.region(a.baked);
        bool is_linked = false;
        node.piece().for_each_neighbour(
            node.index, [&](std::uint32_t next) { is_linked |= node.frame.first_region + next == b.baked; });
        return is_linked;
    }

    /// A link between two baked waypoints gets one in its middle, so that it goes when the tile does.
    void link(const Patch& patch, std::uint32_t from, std::uint32_t to) {
        const TileWaypoints::Node a = nodes()[from], b = nodes()[to];
        if (are_linked(a, b)) return;
        const int fewest = a.baked != kNoRegion && b.baked != kNoRegion ? 2 : 1;
        const int steps = std::max(fewest, ceil_to_int(flat_distance(a.point, b.point) / (kReach * graph_.spacing)));
        for (int step = 1; step < steps; ++step) {
            const std::uint32_t next = add(patch, lerp(a.point, b.point, double(step) / steps));
            result_.links.emplace_back(std::exchange(from, next), next);
        }
        result_.links.emplace_back(from, to);
    }

    /// Prim's minimum spanning tree over the nodes from `first` on. A baked link costs nothing.
    void span(const Patch& patch, std::size_t first) {
        struct Candidate {
            std::uint32_t node, nearest;
            double cost;
        };
        std::vector<Candidate> waiting;
        for (auto node = std::uint32_t(first + 1); node < nodes().size(); ++node)
            waiting.push_back({.node = node, .nearest = node, .cost = kHuge});
        for (auto latest = std::uint32_t(first); !waiting.empty();) {
            for (Candidate& candidate : waiting) {
                const TileWaypoints::Node &a = nodes()[latest], &b = nodes()[candidate.node];
                const double cost = are_linked(a, b) ? 0 : flat_distance(a.point, b.point);
                if (cost < candidate.cost) candidate = {.node = candidate.node, .nearest = latest, .cost = cost};
            }
            const auto best = std::ranges::min_element(waiting, {}, &Candidate::cost);
            link(patch, best->nearest, best->node);
            latest = best->node;
            waiting.erase(best);
        }
    }

    const Layer &surface_, &graph_;
    Box tile_;
    /// Metres within which two heights are on one floor.
    double storey_;
    /// The points of the grid that have been added.
    std::vector<Vec3> grid_;
    TileWaypoints result_;
};

}  // namespace

TileWaypoints lay_tile(const Layer& surface, const Layer& graph, const Box& tile) {
    return TileLayer(surface, graph, tile).lay();
}

}  // namespace navbake::world::graph
