#pragma once

#include "annotate/squares.hpp"
#include "geometry/box_tree.hpp"

namespace navbake::annotate {

/// `Box::touches` without branches, which searches among small boxes would often mispredict.
[[nodiscard]] constexpr bool meet(const Box& a, const Box& b) {
    const Vec3 apart = max(a.lo - b.hi, b.lo - a.hi);
    return std::max({apart.x, apart.y, apart.z}) <= 0;
}

/// One triangle of a walk layer's surface.
struct SurfaceTriangle {
    Box bounds;
    Triangle corners;
    /// Upright, with normals of unit length that point outwards.
    std::array<Plane, 3> sides;
    /// Its excess is a difference in height, and `gradient` is the tangent of its slope.
    Plane plane;
    double gradient = 0;
    RegionId polygon = kNoRegion;
    /// See `Squares::summit`.
    double summit = 0;

    /// Whether all the points lie further than `reach` outside one side.
    [[nodiscard]] bool is_apart(std::span<const Vec3> points, double reach) const {
        return std::ranges::any_of(sides, [&](const Plane& side) {
            return std::ranges::all_of(points, [&](Vec3 p) { return side.excess(p) > reach; });
        });
    }

    /// Holds all of `shape` that is within `reach`, seen from above.
    [[nodiscard]] Polygon part_near(const Polygon& shape, double reach) const;

    /// Seen from above.
    [[nodiscard]] Vec3 closest_point(Vec3 p) const;
};

using SurfaceTriangles = std::span<const SurfaceTriangle* const>;

/// The surface in and round one square, decoded once for the passes that ask about every source triangle there.
class SurfaceIndex {
public:
    SurfaceIndex(const Squares& squares, std::size_t square);

    const format::Layer& layer;
    /// The square itself.
    const Box bounds;

    [[nodiscard]] std::span<const SurfaceTriangle> triangles() const { return triangles_; }

    /// Whether one whose bounds touch `box` passes `is_wanted(SurfaceTriangle)`.
    template <class IsWanted>
    [[nodiscard]] bool any_of(const Box& box, IsWanted&& is_wanted) const {
        return tree_.any_of([&](const Box& node) { return meet(node, box); },
                            [&](std::uint32_t index) { return is_wanted(triangles_[index]); });
    }

    /// Replaces `found` by those whose bounds touch `box`.
    void find(const Box& box, std::vector<const SurfaceTriangle*>& found) const;

    /// Calls `visit(Triangle, SurfaceTriangles)` for each source triangle that has surface in `surroundings(Box)` of
    /// its bounds.
    template <class Surroundings, class Visit>
    void scan(std::span<const Triangle> source, Surroundings&& surroundings, Visit&& visit) const {
        std::vector<const SurfaceTriangle*> shared, own;
        for (std::size_t first = 0; first < source.size(); first += kRun) {
            const auto run = source.subspan(first, std::min(kRun, source.size() - first));
            const bool is_shared = find_few(surroundings(bounds_of(run)), shared);
            if (is_shared && shared.empty()) continue;
            for (const Triangle& triangle : run) {
                const Box box = surroundings(bounds_of(triangle));
                if (is_shared) {
                    own.resize(shared.size());
                    std::size_t count = 0;
                    for (const SurfaceTriangle* near : shared) {
                        own[count] = near;
                        count += std::size_t{meet(near->bounds, box)};
                    }
                    own.resize(count);
                } else {
                    find(box, own);
                }
                if (!own.empty()) visit(triangle, SurfaceTriangles(own));
            }
        }
    }

private:
    /// Consecutive source triangles mostly lie together, so that one look at the tree serves a run of this many.
    static constexpr std::size_t kRun = 16;

    /// Like `find`, but gives up and returns false where a list would be slower to search than the tree.
    bool find_few(const Box& box, std::vector<const SurfaceTriangle*>& found) const;

    std::vector<SurfaceTriangle> triangles_;
    BoxTree<double> tree_;
};

}  // namespace navbake::annotate
