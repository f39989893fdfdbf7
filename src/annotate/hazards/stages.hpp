#pragma once
// The stages of `find_hazards`: pick the source triangles that the baked agent passes over or under, find the floors
// from which each is in a body, and lump neighbouring findings together.

#include <optional>

#include "annotate/hazards/hazard_grid.hpp"
#include "annotate/surface_index.hpp"

namespace navbake::annotate {

/// The least upward component of a floor's unit normal. A steep face may lie under the surface too.
constexpr double kLeastNormalY = 0.01;

/// In cells: the size of the pieces that a source triangle is cut into.
constexpr double kPieceSize = 4;

/// The guarantee for walking, as lengths in metres. Each has a few centimetres less to spare than the guarantee.
struct BodyLimits {
    explicit BodyLimits(const Agent& agent);

    /// The body's extent above the floor.
    double bottom, top;
    /// The tangent of the agent's slope, and how far stairs may stand above a ramp of that slope.
    double gradient, riser;
    /// What is further from the surface than this has a wall that stands for it.
    double contact;
    /// How far the surface may be from the floor, and how far across the face of a step.
    double surface_error, step;
    /// What is this high above the surface is a ceiling, and what is lower is ground.
    double overhead;
    /// The highest that anything which the baked agent passes over is above the surface.
    double highest_low;
    /// The largest radii for which ceilings, and ground, are followed closely.
    double ceiling_reach, ground_reach;
    /// Up to this radius, a ceiling with no surface nearby at its height closes nothing.
    double coarse_reach;
    /// The agent may stand this far beside a floor.
    double gap;

    /// The height up to which rising ground is no obstacle.
    [[nodiscard]] double allowance(double radius) const { return std::max(bottom, radius * gradient + riser); }
    /// The radius at which the allowance reaches `rise`.
    [[nodiscard]] double radius_allowing(double rise) const { return gradient > 0 ? (rise - riser) / gradient : kHuge; }
    [[nodiscard]] bool is_gentle(Vec3 normal) const {
        return normal.y > 0 && length_squared(flat(normal)) <= normal.y * normal.y * gradient * gradient;
    }
};

/// The least and the greatest height of some points above the surface within `contact` of them on one triangle. The
/// range may be too wide.
[[nodiscard]] inline Interval heights_above(std::span<const Vec3> points, const SurfaceTriangle& from,
                                            const BodyLimits& limits) {
    Interval above_plane{kHuge, -kHuge}, heights{kHuge, -kHuge};
    for (const Vec3& p : points) {
        const double excess = from.plane.excess(p);
        above_plane = {std::min(above_plane.enter, excess), std::max(above_plane.leave, excess)};
        heights = {std::min(heights.enter, p.y), std::max(heights.leave, p.y)};
    }
    const double swing = limits.contact * from.gradient;
    return {std::max(above_plane.enter - swing, heights.enter - from.bounds.hi.y),
            std::min(above_plane.leave + swing, heights.leave - from.bounds.lo.y)};
}

// Each holds the part of a polygon that the baked agent, on this triangle, passes. It is empty if there is none.
[[nodiscard]] Polygon passed_over(const Polygon& polygon, const SurfaceTriangle& from, const BodyLimits& limits);
[[nodiscard]] Polygon passed_under(const Polygon& polygon, const SurfaceTriangle& from, const BodyLimits& limits);

// ---- hazard_grid.cpp

/// The hazard that holds between two radii, whatever the floors near `obstacle` are.
[[nodiscard]] Hazard coarse_hazard(const Box& obstacle, double least_radius, double most_radius,
                                   const BodyLimits& limits);

/// Adds those for all radii beyond `ceiling_reach`, of something that gets no allowance.
void add_coarse_hazards(const Box& obstacle, const SurfaceIndex& surface, const BodyLimits& limits, HazardGrid& grid);

// ---- free_standing.cpp

class SourceFloors;

/// Whether the baked agent passes over a part of the polygon that is more than a step above the ground at its own
/// foot. A fence at the foot of a ridge is low from the ridge, but is no ground.
[[nodiscard]] bool stands_free(const Polygon& polygon, const SurfaceIndex& surface, const SourceFloors& floors,
                               const BodyLimits& limits);

// ---- source_floors.cpp

/// The source triangles that face up and lie at about the height of the surface. The surface only comes near them.
class SourceFloors {
public:
    SourceFloors(std::vector<Triangle> triangles, const SurfaceIndex& surface, const BodyLimits& limits);

    /// Calls `found(Triangle)` for each whose bounds touch `box`, until it returns true. Returns whether it did.
    template <class Found>
    bool any_of(const Box& box, Found&& found) const {
        return tree_.any_of([&](const Box& bounds) { return meet(bounds, box); },
                            [&](std::uint32_t index) { return found(triangles_[index]); });
    }

    /// A part of a floor, and the surface triangle over it.
    struct Part {
        Part(const Polygon& polygon, const SurfaceTriangle* over)
            : bounds(polygon.bounds()), corners(polygon.begin(), polygon.end()), triangle(over) {}

        Box bounds;
        std::vector<Vec3> corners;
        const SurfaceTriangle* triangle;
    };

    /// What agents stand on of a floor from `any_of`: all that is within a step of the surface, and under no other
    /// such floor.
    [[nodiscard]] std::span<const Part> parts_of(const Triangle& floor) const;

private:
    [[nodiscard]] Polygon within_step(const SurfaceTriangle& triangle, const Triangle& floor) const;
    [[nodiscard]] std::vector<Part> find_parts(const Triangle& floor) const;

    std::vector<Triangle> triangles_;
    BoxTree<double> tree_;
    const SurfaceIndex& surface_;
    double step_;
    mutable std::vector<std::optional<std::vector<Part>>> cache_;
};

// ---- intrusions.cpp

/// A source triangle that comes within the baked radius of the surface.
struct Suspect {
    Triangle corners;
    /// Round what the baked agent may pass over, and round what it passes under. A deck between two storeys has both.
    Box low, high;
    /// Whether it is a floor within the slope that carries on from the surface.
    bool is_even = false;
};

/// Adds a hazard wherever a suspect is in the body of an agent on a floor that leads to it.
/// `steps` holds boxes round all ground that is not even.
void add_intrusions(std::span<const Suspect> suspects, const BoxTree<double>& steps, const SurfaceIndex& surface,
                    const SourceFloors& floors, const BodyLimits& limits, HazardGrid& grid);

}  // namespace navbake::annotate
