#include "runtime/search/landmark_heuristic.hpp"

#include "format/walk_polygon.hpp"

namespace navbake::runtime {
namespace {

/// The baked distances run from corner to corner, and so are a little longer than a taut line.
constexpr double kTrust = 0.98;

}  // namespace

std::optional<LandmarkDistances> landmark_distances_at(const Region& region, Vec3 point) {
    // Mean value coordinates (Floater, 2003) blend the distances of the polygon's corners.
    const Piece& piece = region.piece();
    const Polygon outline = outline_of(region);
    std::array<double, kLandmarks> sums{};
    double total = 0;
    for (int edge = 0; edge < outline.size(); ++edge) {
        const Vec3 a = flat(outline[edge] - point), b = flat(outline.after(edge) - point);
        const double half_tangent =
            (std::abs(turn({}, a, b)) + tolerance::kArithmetic) /
            (std::max(length(a) * length(b) + dot(a, b), 0.0) + tolerance::kArithmetic * tolerance::kArithmetic);
        for (const int corner : {edge, (edge + 1) % outline.size()}) {
            const double weight = half_tangent / (length(corner == edge ? a : b) + tolerance::kArithmetic);
            const auto bearings = piece.bearings_of(piece.corners[piece.corner_starts[region.index] + corner]);
            if (!bearings) return std::nullopt;
            for (int i = 0; i < kLandmarks; ++i) sums[i] += weight * (*bearings)[i];
            total += weight;
        }
    }
    LandmarkDistances blended{};
    for (int i = 0; i < kLandmarks; ++i) blended[i] = std::uint16_t(round_to_int(sums[i] / total));
    return blended;
}

std::optional<LandmarkHeuristic> LandmarkHeuristic::towards(const Layer& layer, const Place& goal) {
    if (layer.kind != LayerKind::walk || layer.landmark_step == 0 || goal.region == kNoRegion) return std::nullopt;
    const std::optional<LandmarkDistances> bearings = landmark_distances_at(layer.region(goal.region), goal.point);
    if (!bearings) return std::nullopt;

    LandmarkHeuristic heuristic;
    heuristic.goal_ = goal.point;
    heuristic.metres_ = kTrust * layer.landmark_step;
    heuristic.bearings_ = *bearings;
    return heuristic;
}

}  // namespace navbake::runtime
