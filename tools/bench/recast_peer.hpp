#pragma once
// Recast and Detour with the settings of their own demo, as the yardstick for ground bakes.

#include <memory>
#include <optional>

#include "geometry/triangle.hpp"
#include "runtime/types.hpp"

class dtNavMesh;
class dtNavMeshQuery;

namespace navbake::bench {

class RecastPeer {
public:
    /// Bakes with watershed regions: in one piece where `tile_cells` is zero, and else in tiles on all threads.
    RecastPeer(const IndexedMesh& level, const Agent& agent, int tile_cells);

    /// Seconds from the triangles to a mesh that can be queried.
    double seconds = 0;
    std::size_t polygons = 0, bytes = 0;

    /// The triangles of the height detail.
    [[nodiscard]] std::vector<Triangle> surface() const;

    /// The length of Detour's straightened path seen from above, if that reaches the goal.
    [[nodiscard]] std::optional<double> path_length(Vec3 from, Vec3 to) const;

private:
    std::shared_ptr<dtNavMesh> mesh_;
    std::shared_ptr<dtNavMeshQuery> query_;
};

}  // namespace navbake::bench
