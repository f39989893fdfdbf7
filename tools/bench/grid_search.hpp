#pragma once

#include <optional>

#include "scene/scene.hpp"

namespace navbake::bench {

/// The baseline for queries: A* over voxels, with 26 neighbours, no corner cutting and the octile heuristic.
class GridSearch {
public:
    explicit GridSearch(const scene::VoxelMap& map);

    [[nodiscard]] std::optional<double> shortest(Int3 from, Int3 to);

    /// Voxels outside the map are solid, one deep.
    [[nodiscard]] bool is_solid(Int3 voxel) const { return solid_[index_of(voxel)]; }

private:
    struct Move {
        Int3 step;
        int offset;
        double length;
        /// The moves, as bits, whose voxels must all be free.
        std::uint32_t needs = 0;
    };

    [[nodiscard]] int index_of(Int3 v) const { return ((v.z + 1) * size_.y + v.y + 1) * size_.x + v.x + 1; }

    Int3 size_;
    std::vector<bool> solid_;
    std::vector<Move> moves_;
    std::vector<float> costs_;
    std::vector<int> visited_;
};

}  // namespace navbake::bench
