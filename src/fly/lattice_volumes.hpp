#pragma once

#include <vector>

#include "blob/model.hpp"
#include "geometry/box_tree.hpp"

namespace navbake::fly {

/// Area volumes in one lattice. Lengths are cells.
class LatticeVolumes {
public:
    struct Volume {
        /// For its marks.
        std::uint32_t index;
        std::vector<Triangle> triangles;
    };

    LatticeVolumes(std::vector<Volume> volumes, double radius);

    /// Splits boxes until each lies in the same volumes, and in the same margins, throughout. That holds to a cell
    /// beside a face that is square to the lattice, and to two cells or a 24th of the volume beside any other.
    void split(std::vector<IntBox>& boxes) const;

    /// Those of every point of the box together.
    [[nodiscard]] blob::Marks marks_of(const IntBox& box) const;

private:
    struct Placed : Volume {
        /// A box this short is not halved.
        int finest;
    };

    [[nodiscard]] std::vector<const Placed*> near(const IntBox& box) const;
    static void split(const Placed& volume, double reach, const IntBox& box, std::vector<IntBox>& boxes);

    double radius_;
    std::vector<Placed> volumes_;
    BoxTree<double> tree_;
};

}  // namespace navbake::fly
