// Moving a corner of a wall in leaves thin parts beside it. They add little room, and a search that must step through
// them takes several times as long. A bake gives up as much when it straightens its walls.

#include "format/walk_polygon.hpp"
#include "geometry/footprint.hpp"
#include "runtime/overlay/holes.hpp"
#include "runtime/overlay/submesh.hpp"

namespace navbake::runtime {
namespace {

using Portals = std::span<const Submesh::MarkedJoin>;

/// In metres. A narrower portal does not stand in for a sliver.
constexpr double kNarrowestPortal = 0.01;
/// A sliver may come to lie along a wall only when another has gone.
constexpr int kRounds = 3;

/// The least distance between two parallel lines that enclose a convex polygon.
double width_of(const Polygon& outline) {
    double least = kHuge;
    for (int edge = 0; edge < outline.size(); ++edge) {
        double most = 0;
        for (const Vec3& corner : outline) most = std::max(most, turn(outline[edge], outline.after(edge), corner));
        least = std::min(least, most / flat_distance(outline[edge], outline.after(edge)));
    }
    return least;
}

class SliverFilter {
public:
    SliverFilter(Submesh& submesh, double widest) : submesh_(submesh), layer_(submesh.layer), widest_(widest) {
        std::ranges::stable_sort(submesh.joins, {}, &Join::from);
    }

    /// Whether the part is thin and lies along a wall, and its neighbours meet beside it without it.
    [[nodiscard]] bool is_needless(const Region& part) const {
        const Polygon outline = outline_of(part);
        if (width_of(outline) > widest_) return false;
        std::vector<RegionId> neighbours;
        double wall_length = 0;
        for (int edge = 0; edge < outline.size(); ++edge)
            wall_length += flat_distance(outline[edge], outline.after(edge));
        for (const Join& portal : portals_of(part.id())) {
            if (!layer_.exists(portal.to)) continue;
            // A filter may close the way through a neighbour of another kind.
            if (submesh_.zones[portal.to] != submesh_.zones[part.id()] ||
                layer_.region(portal.to).area() != part.area())
                return false;
            wall_length -= flat_distance(portal.start_a, portal.start_b);
            if (std::ranges::count(neighbours, portal.to) == 0) neighbours.push_back(portal.to);
        }
        return wall_length > tolerance::kNegligible && meet_beside(outline, neighbours);
    }

private:
    [[nodiscard]] Portals portals_of(RegionId id) const {
        return {std::ranges::lower_bound(submesh_.joins, id, {}, &Join::from),
                std::ranges::upper_bound(submesh_.joins, id, {}, &Join::from)};
    }

    /// Moves those that the first one leads to, by portals next to the outline, to the front.
    [[nodiscard]] bool meet_beside(const Polygon& outline, std::vector<RegionId>& neighbours) const {
        if (neighbours.empty()) return true;
        auto reached = neighbours.begin() + 1;
        for (auto at = neighbours.begin(); at != reached; ++at) {
            for (const Join& portal : portals_of(*at)) {
                const auto next = std::find(reached, neighbours.end(), portal.to);
                if (next == neighbours.end() || flat_distance(portal.start_a, portal.start_b) < kNarrowestPortal)
                    continue;
                if (footprint_distance(outline, Polygon(std::array{portal.start_a, portal.start_b})) <= widest_)
                    std::iter_swap(next, reached++);
            }
        }
        return reached == neighbours.end();
    }

    Submesh& submesh_;
    const Layer& layer_;
    double widest_;
};

/// The parts near the ends of jumps, which hold only a few millimetres inside a wall.
std::vector<bool> parts_under_jumps(const Submesh& submesh) {
    std::vector<bool> is_under(submesh.layer.id_count);
    for (const StoredJoin& stored : submesh.base.joins) {
        if (!format::is_jump(stored.kind)) continue;
        const Join jump =
            format::lengthened(submesh.base.join(stored), submesh.extra_radius(), submesh.base.agent.cell);
        const Vec3 reach{0, submesh.base.agent.height / 2, 0};
        for (const auto& ends : {std::pair{jump.start_a, jump.start_b}, std::pair{jump.end_a, jump.end_b}}) {
            const Vec3 a = ends.first, b = ends.second;
            submesh.layer.for_each_near({min(a, b) - reach, max(a, b) + reach}, [&](const Region& part) {
                if (!clip(outline_of(part), a, b).empty()) is_under[part.id()] = true;
            });
        }
    }
    return is_under;
}

}  // namespace

void remove_slivers(Submesh& submesh) {
    const Layer& layer = submesh.layer;
    const SliverFilter filter(submesh, std::min(layer.agent.cell, submesh.extra_radius()));
    const std::vector<bool> is_kept = parts_under_jumps(submesh);
    std::vector<std::pair<double, RegionId>> by_area;
    layer.for_each_region([&](const Region& part) {
        if (!is_kept[part.id()]) by_area.emplace_back(WalkPolygon(part).area(), part.id());
    });
    std::ranges::sort(by_area);

    for (int round = 0; round < kRounds; ++round) {
        for (const auto& [area, id] : by_area) {
            if (layer.exists(id) && filter.is_needless(layer.region(id))) submesh.remove_part(id);
        }
    }
    std::erase_if(submesh.joins, [&](const Join& join) { return !layer.exists(join.from) || !layer.exists(join.to); });
}

}  // namespace navbake::runtime
