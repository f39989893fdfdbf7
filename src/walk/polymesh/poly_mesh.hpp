#pragma once
// The polygon mesh: the walk surface as convex polygons, before it is quantized to the blob's lattices.

#include "blob/model.hpp"
#include "geometry/box_tree.hpp"
#include "walk/contours/contours.hpp"

namespace navbake::walk {

class Steps;

struct DetailPoint {
    Vec3 at;
    /// The polygon's edge that it lies on, and how many 65535ths along; -1 for a point inside.
    int edge = -1;
    std::uint16_t fraction = 0;
};

/// The height detail of one polygon. It is empty where a fan from the first corner follows the floor.
struct Detail {
    std::vector<DetailPoint> points;
    std::vector<DetailTriangle> triangles;
    /// False if the polygon needs more points than it can hold. It then has as many as fit.
    bool fits = true;
};

/// A convex polygon, counter-clockwise from above.
struct Poly {
    std::vector<std::uint32_t> corners;
    /// For each edge, the polygon beyond it or `kNone`.
    std::vector<std::uint32_t> neighbours;
    std::uint32_t layer_region = 0;
    scene::AreaId area = 0;

    Detail detail;

    [[nodiscard]] std::uint32_t corner_after(std::size_t edge) const { return corners[(edge + 1) % corners.size()]; }
};

struct PolyMesh {
    /// Whole samples in x and z.
    std::vector<Vec3> vertices;
    std::vector<Poly> polys;
    /// Off-mesh links between polygons, in metres.
    std::vector<Join> joins;
    /// By `Poly::layer_region`.
    std::vector<blob::Marks> marks;

    [[nodiscard]] Polygon outline(const Poly& poly) const;
    /// Encloses the detail too.
    [[nodiscard]] Box bounds(const Poly& poly) const;
    /// The triangles that follow the floor.
    [[nodiscard]] std::vector<Triangle> surface(const Poly& poly) const;

    /// The layer whose floor gives an edge its heights. It is the same from both sides.
    [[nodiscard]] std::uint32_t layer_of_edge(const Poly& poly, std::size_t edge) const {
        const std::uint32_t beyond = poly.neighbours[edge];
        return beyond == kNone ? poly.layer_region : std::min(poly.layer_region, polys[beyond].layer_region);
    }
    /// Sets every polygon's neighbours from the vertices that it shares.
    void find_neighbours();
};

/// One layer region as convex polygons.
struct ConvexPartition {
    /// No two are equal.
    std::vector<Point> points;

    /// Counter-clockwise, with at most `kMaxCorners`.
    Lists<std::uint32_t> polygons;
    /// The points on the border with another layer: (point, the node whose edge that border is).
    std::vector<std::pair<std::uint32_t, std::uint32_t>> shared;

    /// `build_poly_mesh` adds the floor's height at each point, and the layer beyond each of `shared`.
    std::vector<double> heights;
    std::vector<std::uint32_t> layers_beyond;
};

/// Cuts along diagonals only, into the fewest polygons where the layer is small and near the fewest where it is not.
/// The result is empty if a contour crosses itself.
[[nodiscard]] ConvexPartition partition_convex(const ContourSet& contours);

/// Simplifies the walls of each layer region and cuts it into polygons, which have no detail yet.
[[nodiscard]] PolyMesh build_poly_mesh(std::vector<ContourSet> contours, const RegionSet& ground,
                                       const GridSettings& grid, Steps& steps, Warnings& warnings);

/// The pieces, frames, joins and bounds of a layer that holds the `kept` polygons. There is one frame where one
/// lattice spans them all. Positions seen from above are kept exactly, and heights to the nearest centimetre.
[[nodiscard]] blob::Layer quantize(const PolyMesh& mesh, const std::vector<bool>& kept, const GridSettings& grid);

/// A point of the surface, in metres.
struct SurfacePoint {
    std::uint32_t poly = kNone;
    Vec3 at;
};

/// Point location on a mesh whose polygons no longer change. All of its lengths are metres.
class PolyLocator {
public:
    PolyLocator(const PolyMesh& mesh, const GridSettings& grid);

    /// The surface that a marker stands on: near it sideways, and below it rather than above.
    [[nodiscard]] std::optional<SurfacePoint> under(Vec3 marker) const;
    /// The polygon's point that is nearest to `p` seen from above.
    [[nodiscard]] Vec3 closest(std::uint32_t poly, Vec3 p) const;
    [[nodiscard]] const BoxTree<double>& polys() const { return tree_; }

private:
    const PolyMesh& mesh_;
    GridSettings grid_;
    BoxTree<double> tree_;
};

}  // namespace navbake::walk
