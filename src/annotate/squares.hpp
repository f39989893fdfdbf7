#pragma once
// Occluders and hazards are found square by square. What is found in one depends only on its own lists, so a rebake can
// pass over the squares whose lists are the same.

#include "annotate/source_mesh.hpp"
#include "format/layer.hpp"
#include "support/digest.hpp"
#include "support/lists.hpp"

namespace navbake::annotate {

/// A walk layer and its source in squares, seen from above. Both must outlive it.
class Squares {
public:
    /// A square lists the source within `source_reach` of it, and the polygons within `surface_reach`.
    Squares(const format::Layer& walk_layer, std::span<const SourceMesh> source, double source_reach,
            double surface_reach);

    const format::Layer& layer;

    /// Only those that list any polygon count.
    [[nodiscard]] std::size_t size() const { return places_.size(); }
    /// It has no top and no bottom.
    [[nodiscard]] Box bounds(std::size_t square) const;
    [[nodiscard]] Box surface_bounds(std::size_t square) const;

    /// In an order that does not depend on their ids.
    [[nodiscard]] std::span<const RegionId> polygons(std::size_t square) const { return polygons_[square]; }
    [[nodiscard]] std::size_t triangle_count(std::size_t square) const { return triangles_[square].size(); }

    struct Source {
        /// In layer space. The skins of blocked volumes come last.
        std::vector<Triangle> triangles;
        std::size_t unblocked = 0;
    };
    [[nodiscard]] Source source(std::size_t square) const;

    /// The height of the highest point that is connected to the polygon.
    [[nodiscard]] double summit(RegionId polygon) const { return summits_[layer.components[polygon]]; }

    /// Covers all of the above, and how the polygons are connected.
    [[nodiscard]] Digest digest(std::size_t square) const;

private:
    struct Place {
        int x = 0, z = 0;
        friend auto operator<=>(const Place&, const Place&) = default;
    };
    struct TriangleId {
        std::uint32_t mesh = 0, index = 0;
    };

    void list_polygons();
    void list_triangles(double reach);
    [[nodiscard]] Place place_of(Vec3 p) const;

    std::span<const SourceMesh> source_;
    /// By mesh.
    std::vector<bool> is_moved_;
    double side_, surface_reach_;
    std::vector<Place> places_;
    Lists<RegionId> polygons_;
    Lists<TriangleId> triangles_;
    /// By component.
    std::vector<double> summits_;
};

/// `box`, grown by `sideways` in x and z, between two heights.
[[nodiscard]] constexpr Box column_round(const Box& box, double sideways, double lowest, double highest) {
    return {{box.lo.x - sideways, lowest, box.lo.z - sideways}, {box.hi.x + sideways, highest, box.hi.z + sideways}};
}

}  // namespace navbake::annotate
