// Quickhull (Barber, Dobkin and Huhdanpaa, 1996). Orientation tests run on an integer lattice, where they are exact,
// so the coplanar corners of boxes and cylinders cannot make the hull inconsistent.

#include <map>
#include <numeric>

#include "scene/scene_graph.hpp"
#include "scene/solids.hpp"

namespace navbake::scene {
namespace {

__extension__ using Int128 = __int128;
using HalfEdge = std::pair<std::uint32_t, std::uint32_t>;

class Quickhull {
public:
    explicit Quickhull(std::vector<Vec3> points) : points_(std::move(points)) {
        Box box;
        for (const Vec3& point : points_) box.add(point);
        const double side = box.size()[largest_axis(box.size())];
        for (const Vec3& point : points_) {
            lattice_.push_back(side > 0 ? floor_to_int((point - box.lo) / side * kSteps + Vec3::all(0.5)) : Int3{});
        }
    }

    std::vector<Triangle> run() {
        if (!build_simplex()) return {};
        for (std::uint32_t facet = 0; facet < facets_.size(); ++facet) {
            if (!facets_[facet].outside.empty()) add_farthest_point(facet);
        }
        std::vector<Triangle> hull;
        for (const HullFacet& facet : facets_) {
            const auto [a, b, c] = facet.corners;
            if (facet.is_alive) hull.push_back({points_[a], points_[b], points_[c]});
        }
        return hull;
    }

private:
    static constexpr double kSteps = 1 << 26;

    struct HullFacet {
        IndexedTriangle corners;
        std::vector<std::uint32_t> outside;
        bool is_alive = true;
    };

    /// Positive above the triangle, and proportional to the distance.
    [[nodiscard]] Int128 height(const IndexedTriangle& corners, std::uint32_t point) const {
        const Int3 a = lattice_[corners[0]], u = lattice_[corners[1]] - a, v = lattice_[corners[2]] - a;
        const Int3 w = lattice_[point] - a;
        return (Int128{u.y} * v.z - Int128{u.z} * v.y) * w.x + (Int128{u.z} * v.x - Int128{u.x} * v.z) * w.y +
               (Int128{u.x} * v.y - Int128{u.y} * v.x) * w.z;
    }

    /// Builds a large tetrahedron. Returns false if the points are flat.
    bool build_simplex() {
        std::vector<std::uint32_t> all(points_.size());
        std::iota(all.begin(), all.end(), 0U);
        const auto at = [&](std::uint32_t i) { return to_vec(lattice_[i]); };
        const std::uint32_t a = std::ranges::max(all, {}, [&](auto i) { return lattice_[i]; });
        std::uint32_t b = std::ranges::max(all, {}, [&](auto i) { return length_squared(at(i) - at(a)); });
        std::uint32_t c = std::ranges::max(all, {}, [&](auto i) { return area({at(a), at(b), at(i)}); });
        const auto depth = [&](std::uint32_t i) { return std::abs(static_cast<double>(height({a, b, c}, i))); };
        const std::uint32_t d = std::ranges::max(all, {}, depth);
        // A slanted sheet is a few millionths thick after rounding to floats.
        if (depth(d) <= 2 * area({at(a), at(b), at(c)}) * kSteps * tolerance::kContact) return false;

        if (height({a, b, c}, d) > 0) std::swap(b, c);
        for (const IndexedTriangle& corners : {IndexedTriangle{a, b, c}, {b, a, d}, {c, b, d}, {a, c, d}})
            add_facet(corners);
        assign_outside_sets(all, 0);
        return true;
    }

    void add_facet(const IndexedTriangle& corners) {
        for (int i = 0; i < 3; ++i) facet_at_[{corners[i], corners[(i + 1) % 3]}] = facets_.size();
        facets_.push_back({corners});
    }

    void assign_outside_sets(std::span<const std::uint32_t> points, std::size_t first_facet) {
        for (const std::uint32_t point : points) {
            const auto is_visible = [&](const HullFacet& facet) { return height(facet.corners, point) > 0; };
            const auto facet = std::find_if(facets_.begin() + first_facet, facets_.end(), is_visible);
            if (facet != facets_.end()) facet->outside.push_back(point);
        }
    }

    /// Replaces the facets that are visible from the farthest point above `seed` with a cone to that point.
    void add_farthest_point(std::uint32_t seed) {
        const std::uint32_t apex =
            std::ranges::max(facets_[seed].outside, {}, [&](auto i) { return height(facets_[seed].corners, i); });
        std::vector<std::uint32_t> visible{seed}, unassigned;
        std::vector<HalfEdge> horizon;
        facets_[seed].is_alive = false;
        while (!visible.empty()) {
            HullFacet& facet = facets_[visible.back()];
            visible.pop_back();
            unassigned.insert(unassigned.end(), facet.outside.begin(), facet.outside.end());
            facet.outside = std::vector<std::uint32_t>();
            for (int i = 0; i < 3; ++i) {
                const HalfEdge edge{facet.corners[i], facet.corners[(i + 1) % 3]};
                const std::uint32_t neighbour = facet_at_.at({edge.second, edge.first});
                if (!facets_[neighbour].is_alive) continue;
                if (height(facets_[neighbour].corners, apex) > 0) {
                    facets_[neighbour].is_alive = false;
                    visible.push_back(neighbour);
                } else {
                    horizon.push_back(edge);
                }
            }
        }
        const std::size_t first_new = facets_.size();
        for (const auto& [from, to] : horizon) add_facet({from, to, apex});
        assign_outside_sets(unassigned, first_new);
    }

    std::vector<Vec3> points_;
    std::vector<Int3> lattice_;
    std::vector<HullFacet> facets_;
    std::map<HalfEdge, std::uint32_t> facet_at_;
};

}  // namespace

std::vector<Triangle> convex_hull(std::span<const Triangle> triangles) {
    if (triangles.empty()) return {};
    return Quickhull(weld(triangles).vertices).run();
}

}  // namespace navbake::scene
