#pragma once

#include "runtime/spatial/locate.hpp"

#include "geometry/push_macros.h"

namespace navbake::runtime {

/// At a point of a polygon. Nothing where the landmarks cannot be reached from it.
[[nodiscard]] NAVBAKE_API std::optional<LandmarkDistances> landmark_distances_at(const Region& region, Vec3 point);

/// Estimates how far a goal is on foot, from the distances to the landmarks of a walk layer: the ALT heuristic
/// (Goldberg and Harrelson, 2005).
class NAVBAKE_API LandmarkHeuristic {
public:
    /// Nothing unless the layer has landmarks and they can be reached from the goal.
    [[nodiscard]] static std::optional<LandmarkHeuristic> towards(const Layer& layer, const Place& goal);

    /// Metres from a vertex.
    [[nodiscard]] double to_go(Vec3 vertex, const LandmarkDistances& bearings) const {
        int most = 0;
#pragma GCC unroll 4
        for (int i = 0; i < kLandmarks; ++i) most = std::max(most, std::abs(bearings[i] - bearings_[i]));
        return std::max(most * metres_, flat_distance(vertex, goal_));
    }

private:
    Vec3 goal_;
    LandmarkDistances bearings_{};
    double metres_ = 0;
};

/// The point beyond a portal that is as far from each of its ends as the goal is on foot. Seen from the portal, the
/// goal seems to be there.
[[nodiscard]] inline Vec3 apparent_goal(Vec3 right, double right_to_go, Vec3 left, double left_to_go) {
    // Lengths are in widths of the portal.
    const Vec3 along = flat(left - right);
    const double per_square = 1 / std::max(length_squared(along), tolerance::kExactArea);
    const double squared = right_to_go * right_to_go * per_square, reach = std::sqrt(squared);
    const double across = std::min(std::max((squared - left_to_go * left_to_go * per_square + 1) / 2, -reach), reach);
    return right + along * across + Vec3{-along.z, 0, along.x} * std::sqrt(std::max(squared - across * across, 0.0));
}

// The name in format 1.
using Compass = LandmarkHeuristic;

}  // namespace navbake::runtime

#include "geometry/pop_macros.h"
