#pragma once

#include "geometry/box_tree.hpp"
#include "geometry/footprint.hpp"
#include "support/lists.hpp"
#include "walk/polymesh/poly_mesh.hpp"

namespace navbake::walk {

/// Convex polygons in metres, as the link stages see them. They are those of one bake, or of a merge.
class LinkSurface {
public:
    /// A stretch of an outline that leads nowhere, counter-clockwise from above.
    using Wall = std::array<Vec3, 2>;

    /// Each has a list for every polygon. The lists of a polygon that does not exist are empty.
    struct Polygons {
        Lists<Vec3> outlines;
        Lists<Triangle> detail;
        Lists<Wall> walls;
    };

    explicit LinkSurface(Polygons polygons);
    LinkSurface(const PolyMesh& mesh, const GridSettings& grid);

    [[nodiscard]] std::size_t size() const { return polygons_.outlines.size(); }
    [[nodiscard]] Polygon outline(std::uint32_t poly) const { return Polygon(polygons_.outlines[poly]); }
    [[nodiscard]] std::span<const Wall> walls(std::uint32_t poly) const { return polygons_.walls[poly]; }
    /// The polygon's point that is nearest to `p` seen from above.
    [[nodiscard]] Vec3 closest(std::uint32_t poly, Vec3 p) const {
        return closest_from_above(polygons_.detail[poly], p);
    }

    /// Calls `visit(poly)` for each polygon whose bounds touch `box`.
    template <class Visit>
    void for_each(const Box& box, Visit&& visit) const {
        tree_.for_each(box, [&](std::uint32_t index) { visit(existing_[index]); });
    }

private:
    Polygons polygons_;
    std::vector<std::uint32_t> existing_;
    BoxTree<double> tree_;
};

}  // namespace navbake::walk
