#pragma once
// The walk surface as polygons, before it is fitted to the blob's lattices.

#include "walk/slabs.hpp"

namespace navbake::walk {

struct DetailPoint {
    Vec3 at;
    /// The polygon's edge that it lies on, and how many 65535ths along; -1 for a point inside.
    int edge = -1;
    std::uint16_t fraction = 0;
};

/// A convex polygon, counter-clockwise from above.
struct Facet {
    std::vector<std::uint32_t> corners;
    /// For each edge, the facet beyond it or `kNone`.
    std::vector<std::uint32_t> neighbours;
    std::uint32_t slab = 0;
    scene::AreaId area = 0;

    /// Both are empty where a fan from the first corner follows the floor.
    std::vector<DetailPoint> detail_points;
    std::vector<DetailTriangle> detail_triangles;

    [[nodiscard]] std::uint32_t corner_after(std::size_t edge) const { return corners[(edge + 1) % corners.size()]; }
};

struct Mesh {
    /// Whole dots in x and z.
    std::vector<Vec3> vertices;
    std::vector<Facet> facets;
    /// Between facets, in metres.
    std::vector<Join> joins;

    [[nodiscard]] Polygon outline(const Facet& facet) const;
    /// The triangles that follow the floor.
    [[nodiscard]] std::vector<Triangle> surface(const Facet& facet) const;

    /// Sets every facet's neighbours from the vertices that it shares.
    void find_neighbours();
};

/// Straightens the rims of the slabs and cuts them into facets, which have no height detail yet.
[[nodiscard]] Mesh build_mesh(const Ground& ground, const Gait& gait, Warnings& warnings);

/// Adds height detail wherever the corners alone miss the floor, and splits the facets that need too much of it.
void add_detail(Mesh& mesh, const Ground& ground, const Gait& gait);

/// Splits facets, each across its longest reach. The results, and neighbours that had to split too, have no detail.
/// Returns them.
[[nodiscard]] std::vector<std::uint32_t> split_facets(Mesh& mesh, const Ground& ground,
                                                      std::span<const std::uint32_t> facets);

}  // namespace navbake::walk
