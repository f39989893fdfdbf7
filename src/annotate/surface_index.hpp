#pragma once

#include "annotate/source_mesh.hpp"
#include "format/layer.hpp"
#include "geometry/box_tree.hpp"
#include "support/parallel.hpp"

namespace navbake::annotate {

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

/// The triangles of a walk layer, decoded once for a pass that asks about every source triangle.
class SurfaceIndex {
public:
    explicit SurfaceIndex(const format::Layer& walk_layer);

    const format::Layer& layer;

    [[nodiscard]] std::span<const SurfaceTriangle> triangles() const { return triangles_; }

    /// Whether one whose bounds touch `box` passes `is_wanted(SurfaceTriangle)`.
    template <class IsWanted>
    [[nodiscard]] bool any_of(const Box& box, IsWanted&& is_wanted) const {
        return tree_.any_of([&](const Box& bounds) { return bounds.touches(box); },
                            [&](std::uint32_t index) { return is_wanted(triangles_[index]); });
    }

    /// Replaces `found` by those whose bounds touch `box`.
    void find(const Box& box, std::vector<const SurfaceTriangle*>& found) const;

    /// Calls `visit(Triangle, SurfaceTriangles, Result&)` on all threads, for each source triangle that has surface in
    /// `surroundings(Box)` of its bounds. Returns one result for each batch of triangles.
    template <class Result, class Surroundings, class Visit>
    [[nodiscard]] std::vector<Result> scan(std::span<const SourceMesh> source, Surroundings&& surroundings,
                                           Visit&& visit) const {
        const std::vector<SourceMesh> batches = batches_of(source);
        return parallel_map(batches.size(), [&](std::size_t index) {
            const SourceMesh& batch = batches[index];
            const bool is_moved = batch.to_layer != Transform{};
            Result result;
            std::vector<const SurfaceTriangle*> shared, own;
            for (std::size_t first = 0; first < batch.triangles.size(); first += kRun) {
                const auto run = batch.triangles.subspan(first, std::min(kRun, batch.triangles.size() - first));
                const bool is_shared =
                    find_few(surroundings(batch.to_layer(bounds_of(run)).grown(tolerance::kContact)), shared);
                if (is_shared && shared.empty()) continue;
                for (const Triangle& listed : run) {
                    const Triangle triangle = is_moved ? batch.to_layer(listed) : listed;
                    const Box box = surroundings(bounds_of(triangle));
                    if (is_shared) {
                        own.clear();
                        std::ranges::copy_if(shared, std::back_inserter(own),
                                             [&](const SurfaceTriangle* near) { return near->bounds.touches(box); });
                    } else {
                        find(box, own);
                    }
                    if (!own.empty()) visit(in_fixed_order(triangle), SurfaceTriangles(own), result);
                }
            }
            return result;
        });
    }

private:
    /// Consecutive source triangles mostly lie together, so that one look at the tree serves a run of this many.
    static constexpr std::size_t kRun = 16;

    [[nodiscard]] static std::vector<SourceMesh> batches_of(std::span<const SourceMesh> source);
    /// Like `find`, but gives up and returns false where a list would be slower to search than the tree.
    bool find_few(const Box& box, std::vector<const SurfaceTriangle*>& found) const;

    std::vector<SurfaceTriangle> triangles_;
    BoxTree<double> tree_;
};

/// `box`, grown by `sideways` in x and z, between two heights.
[[nodiscard]] constexpr Box column_round(const Box& box, double sideways, double lowest, double highest) {
    return {{box.lo.x - sideways, lowest, box.lo.z - sideways}, {box.hi.x + sideways, highest, box.hi.z + sideways}};
}

}  // namespace navbake::annotate
