#include "sectors/borders.hpp"

namespace navbake::sectors {
namespace {

/// The most steps along a tile, which leaves room for the rounding of its borders.
constexpr double kMostSteps = kLatticeMax - 2;
/// The range of the steps in an agent's cell.
constexpr double kFewestStepsInCell = 64, kMostStepsInCell = 192;

double step_for(const format::Layer& layer, double size) {
    const double coarse = layer.frames.front().to_layer.x.x, coarse_in_cell = std::round(layer.agent.cell / coarse);
    return coarse / std::clamp(std::floor(kMostSteps * coarse / size), std::ceil(kFewestStepsInCell / coarse_in_cell),
                               std::ceil(kMostStepsInCell / coarse_in_cell));
}

double finest_height_step(const format::Layer& layer) {
    double step = kHuge;
    for (const format::Frame& frame : layer.frames) step = std::min(step, frame.to_layer.y.y);
    return step;
}

}  // namespace

GroundLattice::GroundLattice(const format::Layer& layer, double size)
    : step(step_for(layer, size)),
      height_step(finest_height_step(layer)),
      tiles_per_side(ceil_to_int(size / step / kMostSteps)),
      tiles{.size = size / tiles_per_side, .origin = 0, .step = step} {}

Square GroundLattice::square_of(Square tile) const {
    return {floor_to_int(double(tile.first) / tiles_per_side), floor_to_int(double(tile.second) / tiles_per_side)};
}

Square GroundLattice::square_at(Vec3 p) const {
    return square_of(
        {tiles.index_at(p.x / step + tolerance::kTransform), tiles.index_at(p.z / step + tolerance::kTransform)});
}

}  // namespace navbake::sectors
