#pragma once

#include "geometry/box_tree.hpp"
#include "geometry/triangle.hpp"

namespace navbake {

/// Answers distance questions about a mesh, which must outlive it.
class NAVBAKE_API TriangleTree {
public:
    explicit TriangleTree(std::span<const Triangle> triangles);

    /// Whether a ball swept from `a` to `b` touches no triangle.
    [[nodiscard]] bool is_clear(Vec3 a, Vec3 b, double radius) const;

    /// Calls `visit(index)` for each triangle whose bounds touch `box`.
    template <class Visit>
    void for_each(const Box& box, Visit&& visit) const {
        tree_.for_each(box, visit);
    }

    [[nodiscard]] std::span<const Triangle> triangles() const { return triangles_; }

private:
    std::span<const Triangle> triangles_;
    BoxTree<double> tree_;
};

}  // namespace navbake
