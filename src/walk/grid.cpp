#include "walk/grid.hpp"

#include <numbers>

namespace navbake::walk {
namespace {

/// Where the ground itself rises, the body starts up to this many metres above climbing height. Otherwise the steps
/// ahead would count as a wall to an agent that is wide and climbs little.
constexpr double kStride = 0.2;
/// Metres by which every floor grows.
constexpr double kGrowth = 0.01;
/// In samples. Even the thinnest agent gives up the outermost ones, since only their centres are known to have floor.
constexpr double kLeastLedgeClearance = 1.5;

/// Metres. A step, a ceiling or a bound that is modelled exactly at its limit passes, despite the rounding in its file.
constexpr double kSlack = tolerance::kNegligible;

/// A passage with half a cell to spare must stay open. Three samples are enough: their corners take sqrt(2), and a
/// connected line of them at any angle needs as much again. An agent that is thinner than a sample needs more.
int samples_per_cell_for(const Agent& agent) { return agent.radius >= agent.cell / 6 + kGrowth ? 6 : 12; }

}  // namespace

GridSettings::GridSettings(const Agent& agent, const std::optional<Box>& bounds)
    : samples_per_cell(samples_per_cell_for(agent)),
      sample_size(agent.cell / samples_per_cell),
      samples_per_metre(samples_per_cell / agent.cell),
      clearance(agent.radius / sample_size + std::numbers::sqrt2 / 2),
      // However coarse the grid is, rounding must not part two floors that share an edge.
      growth(std::max(kGrowth / sample_size, tolerance::kNegligible)),
      // The grown top of a low wall takes that much from the floor at its foot.
      ledge_clearance(std::max(clearance - growth + 0.05, kLeastLedgeClearance)),
      border(ceil_to_int((clearance + 1) / kBlockSamples)) {
    const double slope = std::min(agent.slope + 0.01, 89.0) * std::numbers::pi / 180;
    min_normal_y = std::cos(slope);
    height = agent.height - kSlack;
    // Even an agent that cannot climb gets from sample to sample on a ramp.
    climb = std::min(std::max(agent.climb, 1.5 * sample_size * std::min(std::tan(slope), 4.0)) + kSlack, 0.99 * height);
    body_bottom = agent.climb + kStride + kSlack;
    // A thick slice lowers the band over its highest samples. That makes walls on slopes jagged, and closes steep
    // stairs.
    slice_height = std::min(std::max(agent.cell_height, 0.01), std::clamp(body_bottom - 1.2 * agent.radius, 0.05, 0.1));
    if (!bounds) return;
    const auto nearest = [&](Vec3 p) {
        return Point{round_to_int(p.x / sample_size), round_to_int(p.z / sample_size)};
    };
    crop = {.lo = nearest(bounds->lo),
            .hi = nearest(bounds->hi),
            .heights = {bounds->lo.y - kSlack, bounds->hi.y + kSlack},
            .is_set = true};
}

}  // namespace navbake::walk
