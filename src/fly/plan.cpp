#include <fmt/format.h>

#include "fly/stages.hpp"

namespace navbake::fly {

namespace {

/// The work on each triangle grows with the square of the radius.
constexpr int kMostCellsInRadius = 64;

double checked_radius(double radius, double cell) {
    if (radius <= kMostCellsInRadius * cell) return radius;
    throw Error(Exit::limit_passed,
                fmt::format("--radius is {:.4g} cells, and at most {} are allowed; raise --cell to {:g}", radius / cell,
                            kMostCellsInRadius, voxel::round_up_nicely(radius / kMostCellsInRadius)));
}

}  // namespace

Plan plan_volume(const scene::Scene& scene, const Settings& settings) {
    if (const auto& map = scene.voxel_map) {
        const Box whole = Box{{}, to_vec(map->size) * map->voxel_size}.grown(settings.margin.value_or(0));
        const double surface = double(map->solid.size()) * map->voxel_size * map->voxel_size;
        return {
            voxel::Grid::covering(settings.bounds.value_or(whole), settings.cell.value_or(map->voxel_size), surface),
            checked_radius(settings.radius.value_or(0), settings.cell.value_or(map->voxel_size))};
    }

    Box geometry = bounds_of(scene.triangles);
    for (const scene::Volume& volume : scene.blocked_volumes) geometry.add(bounds_of(volume.triangles));
    if (geometry.empty() && !settings.bounds)
        throw Error(Exit::nothing_navigable, "there is no geometry to fly round; set --bounds");
    Box bounds = settings.bounds.value_or(geometry);

    const Vec3 extent = bounds.size();
    const double least_cell = std::max(settings.radius.value_or(0) / kMostCellsInRadius, tolerance::kNegligible);
    const double cell =
        settings.cell.value_or(voxel::round_up_nicely(std::max(extent[largest_axis(extent)] / 256, least_cell)));
    const double radius = checked_radius(settings.radius.value_or(cell), cell);
    // Open space has no marks, so a ship may be there only if no volume is.
    for (const scene::Volume& volume : scene.area_volumes) geometry.add(bounds_of(volume.triangles));
    if (!settings.bounds) {
        // On multiples of the cell, the grid lines up with art that was snapped to them.
        bounds = geometry.grown(settings.margin.value_or(radius + 4 * cell));
        for (const Vec3& seed : settings.seeds) bounds.add(Box{seed, seed}.grown(cell));
        for (int axis = 0; axis < 3; ++axis) bounds.lo[axis] = std::floor(bounds.lo[axis] / cell) * cell;
    }

    // No triangle has more area within the bounds than their widest cross-section.
    double surface = 0;
    for (const Triangle& triangle : scene.triangles) {
        const Box part = intersection(bounds_of(triangle), bounds);
        const Vec3 size = part.size();
        if (!part.empty()) surface += std::min(area(triangle), size.x * size.y + size.y * size.z + size.z * size.x);
    }
    const voxel::Grid grid = voxel::Grid::covering(bounds, cell, surface);
    return {grid, radius, geometry.empty() || grid.bounds().contains(geometry.grown(radius + cell * 1.001))};
}

}  // namespace navbake::fly
