// The surface area heuristic of k-d trees for ray tracing (MacDonald and Booth, "Heuristics for Ray Tracing Using
// Space Subdivision", 1990), which parts empty space from walls early. The weights were measured on stations and
// interiors.

#include "fly/stages.hpp"

namespace navbake::fly {
namespace {

/// The share of all walls that even an empty side is charged for. It discourages splitting off thin slices.
constexpr double kCostOfEmpty = 0.05;
/// Breaks ties towards the middle.
constexpr double kCostOffCentre = 0.1;
/// A plane through much free space makes more boxes and more links. At twice this weight, long slanted
/// wedges are sliced away from their thin end instead of being halved.
constexpr double kCostOfSection = 0.2;
/// Where the free cross-section jumps there is a flat face, and a split along it needs no cut.
constexpr double kGainOfStep = 0.6;

/// The voxels that a polygon keeps an agent out of, roughly, and how much it matters.
struct WeightedExtent {
    IntBox extent;
    double weight = 0;
};

std::vector<WeightedExtent> extents_of(const ClippedTriangles& geometry, double radius) {
    std::vector<WeightedExtent> extents(geometry.polygons.size());
    for (std::size_t i = 0; i < extents.size(); ++i) {
        Box bounds;
        for (const Vec3& corner : geometry.polygons[i]) bounds.add(corner);
        const Vec3 lift = abs(geometry.normals[i]) * radius;
        extents[i] = {{floor_to_int(bounds.lo - lift), ceil_to_int(bounds.hi + lift)},
                      std::sqrt(geometry.areas[i] + tolerance::kArea)};
    }
    return extents;
}

/// What changes at one plane of the lattice.
struct SweepEvent {
    double starting = 0, ending = 0;
    double free_section = 0;
};

std::vector<SweepEvent> events_along(int axis, const VoxelGroup& voxels, std::span<const WeightedExtent> extents) {
    const int first = voxels.bounds.lo[axis], count = voxels.bounds.size()[axis];
    std::vector<SweepEvent> events(count + 1);
    for (const WeightedExtent& weighted : extents) {
        events[std::clamp(weighted.extent.lo[axis] - first, 0, count - 1)].starting += weighted.weight;
        events[std::clamp(weighted.extent.hi[axis] - first, 1, count)].ending += weighted.weight;
    }
    for (const IntBox& box : voxels.boxes) {
        const double section = double(box.size()[(axis + 1) % 3]) * box.size()[(axis + 2) % 3];
        events[box.lo[axis] - first].free_section += section;
        events[box.hi[axis] - first].free_section -= section;
    }
    return events;
}

}  // namespace

SplitPlane choose_split(const VoxelGroup& voxels, const ClippedTriangles& geometry, double radius) {
    const std::vector<WeightedExtent> extents = extents_of(geometry, radius);
    double total = 0;
    for (const WeightedExtent& weighted : extents) total += weighted.weight;

    SplitPlane best;
    double best_cost = kHuge;
    const Vec3 size = to_vec(voxels.bounds.size());
    for (int axis = 0; axis < 3; ++axis) {
        const std::vector<SweepEvent> events = events_along(axis, voxels, extents);
        const double u = size[(axis + 1) % 3], v = size[(axis + 2) % 3];
        const auto surface = [&](double length) { return u * v + length * (u + v); };
        double below = kCostOfEmpty * total, above = below + total, section = 0;
        for (int at = 1; at + 1 < std::ssize(events); ++at) {
            below += events[at - 1].starting;
            above -= events[at].ending;
            section += events[at - 1].free_section;
            const double jump = events[at].free_section;
            const double cost = (below * surface(at) + above * surface(size[axis] - at)) *
                                (1 + kCostOffCentre * std::abs(2 * at / size[axis] - 1)) *
                                (1 + kCostOfSection * std::min(section, section + jump) / (u * v)) *
                                (1 - kGainOfStep * std::abs(jump) / (u * v));
            if (cost < best_cost) {
                best = {axis, voxels.bounds.lo[axis] + at};
                best_cost = cost;
            }
        }
    }
    return best;
}

}  // namespace navbake::fly
