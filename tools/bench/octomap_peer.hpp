#pragma once

#include "scene/scene.hpp"

namespace navbake::bench {

struct OctreeFigures {
    double seconds = 0;
    std::size_t nodes = 0, bytes = 0;
};

/// The baseline for baking: OctoMap inserting the map's solid voxels, and nothing more.
[[nodiscard]] OctreeFigures build_octree(const scene::VoxelMap& map);

}  // namespace navbake::bench
