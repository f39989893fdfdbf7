// The surface area heuristic of k-d trees for ray tracing (MacDonald and Booth, "Heuristics for Ray Tracing Using
// Space Subdivision", 1990), which parts empty space from walls early. The weights were measured on stations and
// interiors.

#include "fly/split.hpp"

namespace navbake::fly {
namespace {

/// The share of all walls that even an empty side is charged for. It discourages shaving off thin slices.
constexpr double kCostOfEmpty = 0.05;
/// Breaks ties towards the middle.
constexpr double kCostOffCentre = 0.1;
/// A plane through much free space makes more boxes and more links. At twice this weight, long slanted
/// wedges are sliced away from their thin end instead of being halved.
constexpr double kCostOfSection = 0.2;
/// Where the free cross-section jumps there is a flat face, and a split along it needs no cut.
constexpr double kGainOfStep = 0.6;

/// The voxels that a patch keeps an agent out of, roughly, and how much it matters.
struct Load {
    IntBox extent;
    double weight = 0;
};

std::vector<Load> loads_of(const Walls& walls, double radius) {
    std::vector<Load> loads(walls.patches.size());
    for (std::size_t i = 0; i < loads.size(); ++i) {
        Box bounds;
        for (const Vec3& corner : walls.patches[i]) bounds.add(corner);
        const Vec3 lift = abs(walls.normals[i]) * radius;
        loads[i] = {{floor_to_int(bounds.lo - lift), ceil_to_int(bounds.hi + lift)},
                    std::sqrt(walls.areas[i] + tolerance::kArea)};
    }
    return loads;
}

/// What changes at one plane of the lattice.
struct Step {
    double starting = 0, ending = 0;
    double free_section = 0;
};

std::vector<Step> steps_along(int axis, const Lump& lump, std::span<const Load> loads) {
    const int first = lump.bounds.lo[axis], count = lump.bounds.size()[axis];
    std::vector<Step> steps(count + 1);
    for (const Load& load : loads) {
        steps[std::clamp(load.extent.lo[axis] - first, 0, count - 1)].starting += load.weight;
        steps[std::clamp(load.extent.hi[axis] - first, 1, count)].ending += load.weight;
    }
    for (const IntBox& box : lump.boxes) {
        const double section = double(box.size()[(axis + 1) % 3]) * box.size()[(axis + 2) % 3];
        steps[box.lo[axis] - first].free_section += section;
        steps[box.hi[axis] - first].free_section -= section;
    }
    return steps;
}

}  // namespace

Split choose_split(const Lump& lump, const Walls& walls, double radius) {
    const std::vector<Load> loads = loads_of(walls, radius);
    double total = 0;
    for (const Load& load : loads) total += load.weight;

    Split best;
    double best_cost = kHuge;
    const Vec3 size = to_vec(lump.bounds.size());
    for (int axis = 0; axis < 3; ++axis) {
        const std::vector<Step> steps = steps_along(axis, lump, loads);
        const double u = size[(axis + 1) % 3], v = size[(axis + 2) % 3];
        const auto surface = [&](double length) { return u * v + length * (u + v); };
        double below = kCostOfEmpty * total, above = below + total, section = 0;
        for (int at = 1; at + 1 < std::ssize(steps); ++at) {
            below += steps[at - 1].starting;
            above -= steps[at].ending;
            section += steps[at - 1].free_section;
            const double jump = steps[at].free_section;
            const double cost = (below * surface(at) + above * surface(size[axis] - at)) *
                                (1 + kCostOffCentre * std::abs(2 * at / size[axis] - 1)) *
                                (1 + kCostOfSection * std::min(section, section + jump) / (u * v)) *
                                (1 - kGainOfStep * std::abs(jump) / (u * v));
            if (cost < best_cost) {
                best = {axis, lump.bounds.lo[axis] + at};
                best_cost = cost;
            }
        }
    }
    return best;
}

}  // namespace navbake::fly
