#pragma once

#include "blob/model.hpp"
#include "fly/flood.hpp"
#include "scene/scene.hpp"

namespace navbake::fly {

/// Lengths are metres, and points are in the scene's axes.
struct Settings {
    /// Unset: about a 256th of the longest side, or one voxel of a voxel map.
    std::optional<double> cell;
    /// Unset: one cell, or 0 for a voxel map.
    std::optional<double> radius;
    /// Unset: the geometry and the margin, or the whole of a voxel map.
    std::optional<Box> bounds;
    /// Unset: the radius and four cells, which leaves a way round every side.
    std::optional<double> margin;

    std::vector<Vec3> seeds;
    bool keep_islands = false;
    bool hollow = false;
};

/// The grid and the radius that the settings come to for one scene.
struct Plan {
    voxel::Grid grid;
    double radius = 0;
    /// Whether everything outside the grid is further than the radius from the geometry.
    bool clear_outside = false;
};

/// Throws `Exit::limit_passed` if the grid would be too large.
[[nodiscard]] Plan plan_volume(const scene::Scene& scene, const Settings& settings);

}  // namespace navbake::fly
