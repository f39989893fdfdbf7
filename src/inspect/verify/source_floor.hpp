#pragma once

#include <optional>

#include "format/types.hpp"
#include "inspect/verify/source_tree.hpp"

namespace navbake::inspect {

/// What the guarantee for walking allows for, in metres: sideways, above the climb, and below the head.
struct GroundSlack {
    explicit GroundSlack(const Agent& agent)
        : side(0.02 * scale_of(agent)), climb(0.25 * scale_of(agent)), head(0.45 * scale_of(agent)) {}

    double side, climb, head;
};

/// The heights of the source straight above and below a point of the layer. Art often stacks floors, as where a stair
/// is sunk into the ground, and the layer runs smoothly through them; the agent may stand on either of the first two.
struct FloorHeights {
    double nearest;
    /// The highest floor that is within a climb.
    double top;
    /// A floor just too high to climb, and so too low for the cylinder to meet.
    std::optional<double> too_high;
};

/// The floors of a source, as one agent finds them.
class SourceFloor {
public:
    SourceFloor(const Agent& agent, const SourceTree& source);

    /// Nothing if there is no floor at `p`, nor within the width of a crack.
    [[nodiscard]] std::optional<FloorHeights> heights_at(Vec3 p) const;

    /// The heights of the floors that have a crack at `p`, which is to say that they lie on both sides of it.
    [[nodiscard]] std::vector<double> heights_across_crack(Vec3 p) const;

    /// The highest floor at `p` that a step from there reaches, or else the nearest across a crack.
    [[nodiscard]] std::optional<double> step_to(Vec3 p) const;

    /// Follows the floor in a straight line, seen from above. Returns the feet at `to`, or where the floor ends.
    [[nodiscard]] Vec3 walk(Vec3 feet, Vec3 to) const;

    /// The widest opening that counts as floor: the agent's gap, and what can lie between the samples of a bake.
    [[nodiscard]] double crack() const { return crack_; }
    /// The tangent of the agent's slope.
    [[nodiscard]] double gradient() const { return gradient_; }

private:
    /// Whether the triangle is gentle enough to stand on, or faces up and is low enough to step over.
    [[nodiscard]] bool is_ground(const Triangle& triangle) const;
    /// Of each triangle that faces up, the point that is nearest to `p` seen from above, if it is within a crack.
    [[nodiscard]] std::vector<Vec3> floors_round(Vec3 p, double up_or_down) const;

    const SourceTree& source_;
    GroundSlack slack_;
    double climb_, crack_, gradient_;
    /// The length of a step of `walk`, and the most that it rises or falls.
    double stride_, most_rise_;
};

}  // namespace navbake::inspect
