#pragma once

#include "geometry/box_tree.hpp"
#include "inspect/source.hpp"

namespace navbake::inspect {

/// A bounding volume hierarchy over a source, which must outlive it.
class SourceTree {
public:
    explicit SourceTree(const SourceGeometry& source) : source_(source) {
        std::vector<Box> boxes = source.voxels;
        for (const Triangle& triangle : source.triangles) boxes.push_back(bounds_of(triangle));
        tree_ = BoxTree<double>(boxes);
    }

    /// Calls `found(Triangle)` for the source whose bounds pass `wanted(Box)`, until it returns true.
    template <class Wanted, class Found>
    bool any_of(Wanted&& wanted, Found&& found) const {
        return tree_.any_of(wanted, [&](std::uint32_t index) {
            if (index >= source_.voxels.size()) return found(source_.triangles[index - source_.voxels.size()]);
            // A voxel is solid: its centre stands for the inside, which a cell could fill without crossing a face.
            const Vec3 centre = source_.voxels[index].centre();
            if (found(Triangle{centre, centre, centre})) return true;
            const std::vector<Triangle> faces = box_triangles(source_.voxels[index]);
            return std::any_of(faces.begin(), faces.end(), found);
        });
    }

    template <class Found>
    bool any_near(const Box& box, Found&& found) const {
        return any_of([&](const Box& bounds) { return bounds.touches(box); }, found);
    }

private:
    const SourceGeometry& source_;
    BoxTree<double> tree_;
};

}  // namespace navbake::inspect
