#include "walk/grid.hpp"

#include <numbers>

namespace navbake::walk {

namespace {

/// Where the ground itself rises, the body starts up to this many metres above climbing height. Otherwise the steps
/// ahead would count as a wall to an agent that is wide and climbs little.
constexpr double kStride = 0.2;
/// Metres.
constexpr double kGrowth = 0.01;
/// In dots. Even the thinnest agent gives up the outermost ones, since only their centres are known to have floor.
constexpr double kLeastLedgeClearance = 1.5;

/// A passage with half a cell to spare must stay open. Three dots are enough: the corners of dots take the root of two,
/// and a connected line of dots at any angle needs as much again. An agent that is thinner than a dot needs more.
int resolution_for(const Agent& agent) { return agent.radius >= agent.cell / 6 + kGrowth ? 6 : 12; }

}  // namespace

Gait::Gait(const Agent& agent)
    : resolution(resolution_for(agent)),
      dot(agent.cell / resolution),
      dots_per_metre(resolution / agent.cell),
      clearance(agent.radius / dot + std::numbers::sqrt2 / 2),
      // However coarse the grid is, rounding must not part two floors that share an edge.
      growth(std::max(kGrowth / dot, tolerance::kNegligible)),
      // The grown top of a low wall takes that much from the floor at its foot.
      ledge_clearance(std::max(clearance - growth + 0.05, kLeastLedgeClearance)),
      reach(ceil_to_int((clearance + 1) / kCellDots)) {
    // A step, a ceiling or a ramp that is modelled exactly at the limit passes, despite the rounding in its file.
    constexpr double kSlack = tolerance::kNegligible;
    const double slope = std::min(agent.slope + 0.01, 89.0) * std::numbers::pi / 180;
    least_upright = std::cos(slope);
    height = agent.height - kSlack;
    // Even an agent that cannot climb gets from dot to dot on a ramp.
    climb = std::min(std::max(agent.climb, 1.5 * dot * std::min(std::tan(slope), 4.0)) + kSlack, 0.99 * height);
    knee = agent.climb + kStride + kSlack;
    // A thick slice lowers the band over its highest dots. That frays walls on slopes, and closes steep stairs.
    slice = std::min(std::max(agent.cell_height, 0.01), std::clamp(knee - 1.2 * agent.radius, 0.05, 0.1));
}

}  // namespace navbake::walk
