#include "walk/grid.hpp"
#include "geometry/elementary.hpp"

#include <numbers>

namespace navbake::walk {
namespace {

/// Where the ground itself rises, the body starts up to this many metres above climbing height. That lets most agents
/// up stairs without the test for rising ground.
constexpr double kStride = 0.2;
/// Metres by which stairs may stand above a ramp of their pitch: one riser.
constexpr double kRiser = 0.22;
/// The most metres by which a floor grows.
constexpr double kMostGrowth = 0.01;
/// In samples. Even the thinnest agent gives up the outermost ones, since only their centres are known to have floor.
constexpr double kLeastLedgeClearance = 1.5;
/// The least `slice_height` that a setting can ask for, and the range of the one that an agent needs, in metres.
constexpr double kFinestSlice = 0.01, kThinSlice = 0.05, kThickSlice = 0.1;

/// Metres. A step, a ceiling or a bound that is modelled exactly at its limit passes, despite the rounding in its file.
double slack_for(const Agent& agent) { return tolerance::kNegligible * scale_of(agent); }

double growth_for(const Agent& agent) { return std::min(gap_of(agent) / 2, kMostGrowth * scale_of(agent)); }

/// A passage with half a cell to spare must stay open. Three samples are enough: their corners take sqrt(2), and a
/// connected line of them at any angle needs as much again. An agent that is thinner than a sample needs more.
int samples_per_cell_for(const Agent& agent) {
    return std::min(agent.radius, ledge_margin_of(agent)) >= agent.cell / 6 + growth_for(agent) ? 6 : 12;
}

}  // namespace

GridSettings::GridSettings(const Agent& agent, const std::optional<Box>& bounds)
    : scale(scale_of(agent)),
      samples_per_cell(samples_per_cell_for(agent)),
      sample_size(agent.cell / samples_per_cell),
      samples_per_metre(samples_per_cell / agent.cell),
      clearance(agent.radius / sample_size + std::numbers::sqrt2 / 2),
      // However coarse the grid is, rounding must not part two floors that share an edge.
      growth(std::max(growth_for(agent) / sample_size, tolerance::kNegligible)) {
    const auto edge_clearance = [&](double metres) {
        // The grown top of a low wall takes that much from the floor at its foot.
        return std::max(metres / sample_size + std::numbers::sqrt2 / 2 - growth + 0.05, kLeastLedgeClearance);
    };
    body_clearance = edge_clearance(agent.radius);
    ledge_clearance = edge_clearance(ledge_margin_of(agent));
    border = ceil_to_int((std::max({clearance, body_clearance, ledge_clearance}) + 1) / kBlockSamples);

    const double slack = slack_for(agent);
    const double slope = std::min(agent.slope + 0.01, 89.0), gradient = elementary::tan_of_degrees(slope);
    const double ramp_rise = sample_size * gradient;
    min_normal_y = elementary::cos_sin_of_degrees(slope).cos;
    height = agent.height - slack;
    step = std::min(agent.climb + slack, 0.99 * height);
    // Even an agent that cannot climb gets from sample to sample on a ramp.
    climb = std::clamp(1.5 * std::min(ramp_rise, 4 * sample_size) + slack, step, 0.99 * height);
    body_bottom = agent.climb + kStride * scale + slack;
    // A thick slice lowers the band over its highest samples. That makes walls on slopes jagged.
    slice_height = std::min(std::max(agent.cell_height, kFinestSlice * scale),
                            std::clamp(body_bottom - 1.2 * agent.radius, kThinSlice * scale, kThickSlice * scale));
    highest_ground = std::max(agent.radius * gradient + kRiser * scale, body_bottom);
    const double highest_ramp = (clearance + std::numbers::sqrt2) * ramp_rise + slice_height;
    meets_rising_ground = std::max(highest_ground, highest_ramp) > body_bottom;

    if (!bounds) return;
    const auto nearest = [&](Vec3 p) {
        return Point{round_to_int(p.x / sample_size), round_to_int(p.z / sample_size)};
    };
    crop = {.lo = nearest(bounds->lo),
            .hi = nearest(bounds->hi),
            .heights = {bounds->lo.y - slack, bounds->hi.y + slack},
            .is_set = true};
}

}  // namespace navbake::walk
