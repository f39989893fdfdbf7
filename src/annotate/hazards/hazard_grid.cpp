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

std::vector<Hazard> HazardGrid::hazards() const {
    std::vector<Hazard> all;
    all.reserve(cells_.size());
    for (const auto& [key, hazard] : cells_) all.push_back(hazard);
    return all;
}

}  // namespace navbake::annotate
