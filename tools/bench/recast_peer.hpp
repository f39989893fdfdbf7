#pragma once
// Recast and Detour with the settings of their own demo, as the yardstick for ground bakes.

#include <filesystem>
#include <memory>
#include <optional>

#include "format/types.hpp"
#include "geometry/triangle.hpp"

class dtNavMesh;
class dtNavMeshQuery;

namespace navbake::bench {

struct RecastSetup {
    /// In one piece where this is zero, and else in tiles on all threads.
    int tile_cells = 0;
    /// Monotone regions rather than watershed.
    bool monotone = false;
};

/// Reads `v` and `f` lines and checks nothing, as Recast's demo does.
[[nodiscard]] IndexedMesh read_plain_obj(const std::filesystem::path& file);

class RecastPeer {
public:
    RecastPeer(const IndexedMesh& level, const Agent& agent, RecastSetup setup = {});

    /// Seconds from the triangles to a mesh that can be queried.
    double seconds = 0;
    std::size_t polygons = 0, bytes = 0;

    [[nodiscard]] dtNavMesh* navigation_mesh() const { return mesh_.get(); }

    /// The triangles of the height detail.
    [[nodiscard]] std::vector<Triangle> surface() const;

    /// The length of Detour's straightened path seen from above, if that reaches the goal.
    [[nodiscard]] std::optional<double> path_length(Vec3 from, Vec3 to) const;

    struct Pair {
        Vec3 from, to;
        double length;
    };
    /// Pairs that Detour connects, drawn evenly by area. The same on every run.
    [[nodiscard]] std::vector<Pair> draw_pairs(std::size_t count) const;

private:
    static constexpr int kLongest = 8192;

    mutable std::vector<unsigned> corridor_ = std::vector<unsigned>(kLongest);
    mutable std::vector<float> corners_ = std::vector<float>(std::size_t{3} * kLongest);
    std::shared_ptr<dtNavMesh> mesh_;
    std::shared_ptr<dtNavMeshQuery> query_;
};

}  // namespace navbake::bench
