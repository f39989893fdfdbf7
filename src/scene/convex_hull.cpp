// Quickhull (Barber, Dobkin and Huhdanpaa, 1996). Sides are decided on a lattice, where the arithmetic is exact, so
// the coplanar corners of boxes and cylinders cannot tear the hull.

#include <map>

#include "scene/solids.hpp"

namespace navbake::scene {
namespace {

__extension__ using Wide = __int128;
using Edge = std::pair<std::uint32_t, std::uint32_t>;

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
        if (!start()) return {};
        for (std::uint32_t facet = 0; facet < facets_.size(); ++facet) {
            if (!facets_[facet].outside.empty()) grow(facet);
        }
        std::vector<Triangle> hull;
        for (const Facet& facet : facets_) {
            const auto [a, b, c] = facet.corners;
            if (facet.is_alive) hull.push_back({points_[a], points_[b], points_[c]});
        }
        return hull;
    }

private:
    static constexpr double kSteps = 1 << 26;
    using Corners = std::array<std::uint32_t, 3>;

    struct Facet {
        Corners corners;
        std::vector<std::uint32_t> outside;
        bool is_alive = true;
    };

    /// Positive above the triangle, and proportional to the distance.
    [[nodiscard]] Wide height(const Corners& corners, std::uint32_t point) const {
        const Int3 a = lattice_[corners[0]], u = lattice_[corners[1]] - a, v = lattice_[corners[2]] - a;
        const Int3 w = lattice_[point] - a;
        return (Wide{u.y} * v.z - Wide{u.z} * v.y) * w.x + (Wide{u.z} * v.x - Wide{u.x} * v.z) * w.y +
               (Wide{u.x} * v.y - Wide{u.y} * v.x) * w.z;
    }

    template <class Score>
    static std::uint32_t best(std::span<const std::uint32_t> points, const Score& score) {
        return *std::max_element(points.begin(), points.end(), [&](auto a, auto b) { return score(a) < score(b); });
    }

    /// Builds a large tetrahedron. Returns false if the points are flat.
    bool start() {
        std::vector<std::uint32_t> all(points_.size());
        for (std::uint32_t i = 0; i < all.size(); ++i) all[i] = i;
        const auto at = [&](std::uint32_t i) { return to_vec(lattice_[i]); };
        const std::uint32_t a = best(all, [&](auto i) { return lattice_[i]; });
        std::uint32_t b = best(all, [&](auto i) { return length_squared(at(i) - at(a)); });
        std::uint32_t c = best(all, [&](auto i) { return area({at(a), at(b), at(i)}); });
        const auto depth = [&](std::uint32_t i) { return std::abs(static_cast<double>(height({a, b, c}, i))); };
        const std::uint32_t d = best(all, depth);
        // A slanted sheet is a few millionths thick after rounding to floats.
        if (depth(d) <= 2 * area({at(a), at(b), at(c)}) * kSteps * tolerance::kContact) return false;

        if (height({a, b, c}, d) > 0) std::swap(b, c);
        for (const Corners& corners : {Corners{a, b, c}, {b, a, d}, {c, b, d}, {a, c, d}}) add_facet(corners);
        share_out(all, 0);
        return true;
    }

    void add_facet(const Corners& corners) {
        for (int i = 0; i < 3; ++i) facet_at_[{corners[i], corners[(i + 1) % 3]}] = facets_.size();
        facets_.push_back({corners});
    }

    void share_out(std::span<const std::uint32_t> points, std::size_t first_facet) {
        for (const std::uint32_t point : points) {
            const auto sees = [&](const Facet& facet) { return height(facet.corners, point) > 0; };
            const auto facet = std::find_if(facets_.begin() + first_facet, facets_.end(), sees);
            if (facet != facets_.end()) facet->outside.push_back(point);
        }
    }

    /// Replaces the facets that the farthest point above `seed` sees with a cone to that point.
    void grow(std::uint32_t seed) {
        const std::uint32_t tip = best(facets_[seed].outside, [&](auto i) { return height(facets_[seed].corners, i); });
        std::vector<std::uint32_t> seen{seed}, orphans;
        std::vector<Edge> horizon;
        facets_[seed].is_alive = false;
        while (!seen.empty()) {
            Facet& facet = facets_[seen.back()];
            seen.pop_back();
            orphans.insert(orphans.end(), facet.outside.begin(), facet.outside.end());
            facet.outside = std::vector<std::uint32_t>();
            for (int i = 0; i < 3; ++i) {
                const Edge edge{facet.corners[i], facet.corners[(i + 1) % 3]};
                const std::uint32_t beyond = facet_at_.at({edge.second, edge.first});
                if (!facets_[beyond].is_alive) continue;
                if (height(facets_[beyond].corners, tip) > 0) {
                    facets_[beyond].is_alive = false;
                    seen.push_back(beyond);
                } else {
                    horizon.push_back(edge);
                }
            }
        }
        const std::size_t first_new = facets_.size();
        for (const auto& [from, to] : horizon) add_facet({from, to, tip});
        share_out(orphans, first_new);
    }

    std::vector<Vec3> points_;
    std::vector<Int3> lattice_;
    std::vector<Facet> facets_;
    std::map<Edge, std::uint32_t> facet_at_;
};

}  // namespace

std::vector<Triangle> convex_hull(std::span<const Triangle> triangles) {
    if (triangles.empty()) return {};
    return Quickhull(weld(triangles).vertices).run();
}

}  // namespace navbake::scene
