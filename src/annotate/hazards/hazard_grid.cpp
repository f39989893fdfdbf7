#include "annotate/hazards/stages.hpp"

namespace navbake::annotate {

void HazardGrid::add(const Hazard& hazard, double cell_size, double cell_height) {
    const Vec3 middle = hazard.obstacle.centre() / cell_size;
    const Int3 cell = floor_to_int({middle.x, hazard.floor.lo.y / cell_height, middle.z});
    add({cell_size, hazard.most_radius < kHuge, cell}, hazard);
}

void HazardGrid::add(const HazardGrid& other) {
    for (const auto& [key, hazard] : other.cells_) add(key, hazard);
}

void HazardGrid::add(const Key& key, const Hazard& hazard) {
    Hazard& sum = cells_.try_emplace(key, hazard).first->second;
    sum.obstacle.add(hazard.obstacle);
    sum.floor.add(hazard.floor);
    sum.least_radius = std::min(sum.least_radius, hazard.least_radius);
    sum.most_radius = std::max(sum.most_radius, hazard.most_radius);
}

HazardGrid HazardGrid::coarser() const {
    HazardGrid grid;
    for (const auto& [key, hazard] : cells_)
        grid.add({2 * key.cell_size, key.ends, {key.cell.x >> 1, key.cell.y, key.cell.z >> 1}}, hazard);
    return grid;
}

std::vector<Hazard> HazardGrid::hazards() const {
    std::vector<Hazard> all;
    all.reserve(cells_.size());
    for (const auto& [key, hazard] : cells_) all.push_back(hazard);
    return all;
}

Hazard coarse_hazard(const Box& obstacle, double least_radius, double most_radius, const BodyLimits& limits) {
    const Box floor{{-kHuge, obstacle.lo.y - limits.top - limits.surface_error, -kHuge},
                    {kHuge, obstacle.hi.y - limits.bottom + limits.surface_error, kHuge}};
    return {obstacle, floor, least_radius, most_radius};
}

void add_coarse_hazards(const Box& obstacle, const SurfaceIndex& surface, const BodyLimits& limits, HazardGrid& grid) {
    constexpr double kNearCells = 128, kFarCells = 4096;
    const Agent& agent = surface.layer.agent;
    const Hazard far = coarse_hazard(obstacle, limits.coarse_reach, kHuge, limits);
    grid.add(far, kFarCells * agent.cell, 2 * agent.height);
    const Box floors = column_round(obstacle, limits.coarse_reach, far.floor.lo.y, far.floor.hi.y);
    if (!surface.any_of(floors, [](const SurfaceTriangle&) { return true; })) return;
    grid.add(coarse_hazard(obstacle, limits.ceiling_reach, kHuge, limits), kNearCells * agent.cell, agent.height);
}

}  // namespace navbake::annotate
