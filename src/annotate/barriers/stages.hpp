#pragma once
// The stages of `find_barriers`: draw lines between components, gather the triangles near them, and classify each line.

#include "annotate/barriers.hpp"

namespace navbake::annotate {

// ---- approaches.cpp

/// A short line from the edge of one component to another.
struct Approach {
    Vec3 a, b;
    /// The component of `b`.
    std::uint32_t other = 0;
};

/// Approaches that lie side by side, and so share their triangles.
using Site = std::vector<Approach>;

struct ApproachSettings {
    /// About how many points of the edge are tried.
    double samples = 0;
    /// The longest line, in metres.
    double reach = 0;
    /// By component: whether lines may end on it.
    const std::vector<bool>& is_wanted;
};

/// Lines from points along the edge of one component's `regions` to the nearest others in front of them.
[[nodiscard]] std::vector<Site> find_approaches(const format::Layer& layer, std::span<const RegionId> regions,
                                                const ApproachSettings& settings);

// ---- nearby.cpp

struct SourceTriangle {
    Triangle corners;
    bool is_blocked = false;
};

using Nearby = std::vector<SourceTriangle>;

/// For each box, the triangles whose bounds touch it. It reads the source once, and builds no tree over it.
[[nodiscard]] std::vector<Nearby> triangles_in(std::span<const Box> boxes, std::span<const SourceMesh> source);

/// About how many those are, from a sample of the source.
[[nodiscard]] std::vector<double> estimate_triangles_in(std::span<const Box> boxes, std::span<const SourceMesh> source);

// ---- ground.cpp and flight.cpp

/// The least width that a bake is sure to keep open.
[[nodiscard]] constexpr double open_width(const Agent& agent) {
    return 2 * agent.radius + (agent.height > 0 ? agent.cell / 2 : 4 * agent.cell);
}

/// `nearby` must hold what is within `open_width` and the agent's height of the line. The search may stop, with some of
/// the barriers, once they are as severe as `enough`.
[[nodiscard]] Crossing classify_on_ground(const Agent& agent, const Nearby& nearby, Vec3 a, Vec3 b, double enough);
[[nodiscard]] Crossing classify_in_flight(const Agent& agent, const Nearby& nearby, Vec3 a, Vec3 b);

}  // namespace navbake::annotate
