#pragma once
// Area volumes in flight. Cells are split where a volume begins, and where the agent's radius round it does.

#include "blob/model.hpp"
#include "geometry/box_tree.hpp"

namespace navbake::fly {

/// The area volumes near one frame, in its lattice.
class LatticeVolumes {
public:
    LatticeVolumes(const blob::Layer& layer, const blob::Frame& frame, std::span<const blob::AreaVolume> volumes);

    /// Splits boxes until each lies in the same volumes, and in the same margins, throughout. That holds to a cell
    /// beside a face that is square to the lattice, and to two cells or a 24th of the volume beside any other.
    void split(std::vector<IntBox>& boxes) const;

    /// Those of every point of the box together.
    [[nodiscard]] blob::Marks marks_of(const IntBox& box) const;

private:
    struct Placed {
        std::uint32_t index;
        std::vector<Triangle> triangles;
        /// A box this short is not halved.
        int finest;
    };

    [[nodiscard]] std::vector<const Placed*> near(const IntBox& box) const;
    static void split(const Placed& volume, double reach, const IntBox& box, std::vector<IntBox>& boxes);

    /// In cells.
    double radius_;
    std::vector<Placed> volumes_;
    BoxTree<double> tree_;
};

/// Splits the cells of the frames from `first_frame` on, as `subdivide_cells` does.
void split_at_volumes(blob::Layer& layer, std::size_t first_frame, std::span<const blob::AreaVolume> volumes);

/// Sets the marks and the area type of every cell.
void mark_cells(blob::Layer& layer, std::span<const blob::AreaVolume> volumes);

}  // namespace navbake::fly
