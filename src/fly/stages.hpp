#pragma once
// The stages of a flight bake but for the flood. `bake_volume` has their order.

#include "blob/model.hpp"
#include "fly/fit.hpp"
#include "fly/flood.hpp"
#include "format/types.hpp"
#include "geometry/triangle_tree.hpp"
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
    /// A link may end on another part, so one that ends on nothing gets no warning.
    bool is_part = false;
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

/// A cell, with the free voxels that it stands for.
struct CandidateCell {
    IntBox box;
    std::vector<Cut> cuts;
    std::vector<IntBox> voxels;
    /// Free voxels that no cut may enter.
    std::vector<IntBox> pins;
    /// Equal for cells whose voxels are connected.
    std::uint32_t component = 0;
    /// Whether all of the voxels lie in the fringe.
    bool expendable = false;
};

/// What cells must keep clear of. Lengths are voxels.
struct Clearance {
    TriangleTree geometry;
    double radius = 0;
};

/// Divides `space` by planes of the lattice until each connected part fits one cell. No cut enters `pins`.
/// Where the voxels of two cells share a face, so do their boxes. The order does not depend on the thread count.
[[nodiscard]] std::vector<CandidateCell> partition(FreeSpace space, const Clearance& clearance,
                                                   std::span<const IntBox> pins = {});

/// Turns boxes of free voxels into far fewer cells, each a box with cuts that follow the slopes of the geometry.
/// `triangles` and `radius` are in voxels, and every box of `space` must keep the radius from them.
///
/// - Every point of every cell keeps the radius too.
/// - Each connected part of `space` becomes one connected set of cells.
/// - Only points within the radius and two voxels of a triangle are given up.
/// - Boxes may overlap, as on the two sides of a slanted wall. Now and then so do the cells themselves.
/// - Linked cells share a face with real area. The result does not depend on the thread count.
[[nodiscard]] blob::Piece cut_cells(FreeSpace space, std::span<const Triangle> triangles, double radius);

/// A plane of the lattice.
struct SplitPlane {
    int axis = 0;
    int at = 0;
};

/// Where to divide a group of two or more boxes that does not fit one cell. The plane lies strictly within its bounds.
[[nodiscard]] SplitPlane choose_split(const VoxelGroup& voxels, const ClippedTriangles& geometry, double radius);

/// Which cells an agent can fly between. The cells must outlive this.
class CellGraph {
public:
    explicit CellGraph(std::span<const CandidateCell> cells);

    /// The cells whose boxes share a face with this one's, whether or not the cuts leave a portal.
    [[nodiscard]] std::span<const std::uint32_t> touching(std::uint32_t cell) const { return touching_[cell]; }
    /// The cells that a portal leads to, in ascending order.
    [[nodiscard]] std::span<const std::uint32_t> links(std::uint32_t cell) const { return links_[cell]; }
    [[nodiscard]] bool linked(std::uint32_t a, std::uint32_t b) const;

    /// Whether all of `cells` reach each other through portals close to `place`, without entering `avoided`.
    [[nodiscard]] bool joined_near(const IntBox& place, std::span<const std::uint32_t> cells,
                                   std::uint32_t avoided = kNoRegion) const;

    /// Removes every link from and to `cell`.
    void isolate(std::uint32_t cell);

private:
    std::span<const CandidateCell> cells_;
    Lists<std::uint32_t> touching_;
    std::vector<std::vector<std::uint32_t>> links_;
};

}  // namespace navbake::fly
