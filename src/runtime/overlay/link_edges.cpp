#include <map>
#include <utility>

#include "format/detail_mesh.hpp"
#include "geometry/distance.hpp"
#include "runtime/overlay/submesh.hpp"
#include "runtime/search/landmark_heuristic.hpp"

namespace navbake::runtime {
namespace {

/// In metres. A shorter stretch of an edge goes to the stretch beside it.
constexpr double kShortestEdge = tolerance::kNegligible;

/// A corner of a polygon, and what lies beyond the edge that starts there.
struct Corner {
    Vec3 point;
    RegionId beyond;
};

struct Stretch {
    Interval fractions;
    Submesh::MarkedJoin* portal;
};

bool lies_along(Vec3 from, Vec3 to, const Join& portal) {
    const double slack = tolerance::kContact * flat_distance(from, to);
    return std::abs(turn(from, to, portal.start_a)) <= slack && std::abs(turn(from, to, portal.start_b)) <= slack;
}

/// A portal of a merged layer lies on the edge of one of its polygons, and may miss that of the other by a rounding.
bool lies_on(std::span<const Vec3> outline, const Join& portal) {
    for (std::size_t edge = 0; edge < outline.size(); ++edge) {
        if (lies_along(outline[edge], outline[(edge + 1) % outline.size()], portal)) return true;
    }
    return false;
}

/// The portals that lie along an edge, in order.
std::vector<Stretch> stretches_of(Vec3 from, Vec3 to, std::span<Submesh::MarkedJoin* const> portals) {
    std::vector<Stretch> stretches;
    const double size = flat_distance(from, to);

    for (Submesh::MarkedJoin* portal : portals) {
        if (!lies_along(from, to, *portal)) continue;
        const double a = closest_fraction(flat(from), flat(to), flat(portal->start_a));
        const double b = closest_fraction(flat(from), flat(to), flat(portal->start_b));
        if (std::abs(b - a) * size >= std::min(kShortestEdge, size / 2))
            stretches.push_back({{std::min(a, b), std::max(a, b)}, portal});
    }
    std::ranges::stable_sort(stretches, {},
                             [](const Stretch& s) { return std::pair(s.fractions.enter, s.portal->to); });
    return stretches;
}

/// The outline with a corner at each end of a portal. The portals then get `kNoRegion` as their `to`. A polygon that
/// would get too many corners stays as it is.
std::vector<Corner> linked_outline(std::span<const Vec3> outline, std::span<Submesh::MarkedJoin* const> portals) {
    std::vector<Corner> corners;

    for (std::size_t edge = 0; edge < outline.size(); ++edge) {
        const Vec3 from = outline[edge], to = outline[(edge + 1) % outline.size()];
        const double slack = std::min(kShortestEdge / flat_distance(from, to), 0.5);
        double at = 0;
        for (const auto& [fractions, portal] : stretches_of(from, to, portals)) {
            if (fractions.leave <= at) continue;
            if (fractions.enter > at + slack)
                corners.push_back({lerp(from, to, std::exchange(at, fractions.enter)), kNoRegion});
            corners.push_back({lerp(from, to, at), portal->to});
            at = fractions.leave;
        }
        if (at < 1 - slack) corners.push_back({lerp(from, to, at), kNoRegion});
    }
    if (corners.size() > Polygon::kCapacity) {
        corners.clear();
        for (const Vec3& point : outline) corners.push_back({point, kNoRegion});
        return corners;
    }
    for (Submesh::MarkedJoin* portal : portals) portal->to = kNoRegion;
    return corners;
}

/// Gives corners that differ only by rounding one vertex, and one position.
class Welder {
public:
    explicit Welder(OverlayPiece& piece) : piece_(piece) {}

    void add(Vec3 corner, const Region& whole) {
        // The odd phase keeps round coordinates away from the sides of the grid's cells.
        constexpr double kPhase = 0.37, kStorey = 0.5;
        corner.y = format::DetailMesh(whole).height_at(corner);
        const Vec3 cell{std::floor(corner.x / tolerance::kThinnest + kPhase), std::floor(corner.y / kStorey + kPhase),
                        std::floor(corner.z / tolerance::kThinnest + kPhase)};
        const auto [entry, is_new] = ids_.try_emplace(cell, std::uint32_t(points_.size()));
        if (is_new) {
            points_.push_back(corner);
            // Distances in the base are no longer than those round the holes, so they serve as estimates still.
            piece_.bearings.push_back(landmark_distances_at(whole, corner).value_or(LandmarkDistances{}));
        }
        piece_.corners.push_back(points_[entry->second]);
        piece_.corner_vertices.push_back(entry->second);
    }

private:
    OverlayPiece& piece_;
    std::map<Vec3, std::uint32_t> ids_;
    std::vector<Vec3> points_;
};

}  // namespace

void link_edges(OverlayPiece& piece, std::vector<Submesh::MarkedJoin>& joins) {
    const RegionId first = piece.frame.first_region, count = RegionId(piece.bounds.size());
    const std::vector<Vec3> outlines = std::exchange(piece.corners, {});
    const std::vector<std::uint32_t> starts = std::exchange(piece.corner_starts, {0});
    Welder welder(piece);

    std::vector<Submesh::MarkedJoin*> portals;
    auto join = std::ranges::lower_bound(joins, first, {}, &Join::from);
    for (RegionId index = 0; index < count; ++index) {
        portals.clear();
        for (; join != joins.end() && join->from == first + index; ++join) {
            if (join->kind == JoinKind::portal && join->to >= first && join->to - first < count)
                portals.push_back(&*join);
        }
        const std::span outline = std::span(outlines).subspan(starts[index], starts[index + 1] - starts[index]);
        std::erase_if(portals, [&](const Join* portal) { return !lies_on(outline, *portal); });
        const std::vector<Corner> corners = linked_outline(outline, portals);
        for (const auto& [point, beyond] : corners) {
            welder.add(point, {*piece.wholes[index].frame, piece.wholes[index].index});
            piece.links.push_back(beyond == kNoRegion ? 0 : format::zigzag(std::int32_t(beyond - first - index)));
        }
        piece.link_counts.push_back(std::uint32_t(corners.size()));
        piece.corner_starts.push_back(std::uint32_t(piece.corners.size()));
    }
}

}  // namespace navbake::runtime
