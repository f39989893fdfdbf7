#pragma once

#include "blob/model.hpp"
#include "geometry/triangle_source.hpp"
#include "geometry/triangle_tree.hpp"

namespace navbake::merge {

/// The collision geometry of all parts: a tree of parts over one tree for each shape, however often it is placed.
/// Blocked volumes count as obstacles. The model's parts and shapes must outlive it.
class Collision {
public:
    explicit Collision(const blob::Model& model);

    struct Instance {
        std::uint32_t part, shape;
        Transform to_layer, to_shape;
        /// In the shape's own space.
        Box local_bounds;
    };
    [[nodiscard]] std::span<const Instance> instances() const { return instances_; }

    /// Calls `visit(Instance)` for each part whose bounds touch `box`, in order.
    template <class Visit>
    void for_each_instance(const Box& box, Visit&& visit) const {
        std::vector<std::uint32_t> found;
        tree_.for_each(box, [&](std::uint32_t i) { found.push_back(i); });
        std::sort(found.begin(), found.end());
        for (const std::uint32_t i : found) visit(instances_[i]);
    }

    [[nodiscard]] const TriangleTree& triangles_of(const Instance& instance) const {
        return shape_trees_[instance.shape];
    }

    /// The placed triangles. This object must outlive the result.
    [[nodiscard]] TriangleSource source() const;

    /// Whether a ball swept from `a` to `b` touches no part.
    [[nodiscard]] bool is_clear(Vec3 a, Vec3 b, double radius) const;

    /// Whether each point is inside a blocked volume of some part or, unless that is hollow, one of its solids.
    [[nodiscard]] std::vector<bool> encloses(std::span<const Vec3> points) const;

private:
    std::span<const blob::Shape> shapes_;
    /// Each shape's triangles, then those of its blocked volumes.
    std::vector<std::vector<Triangle>> obstacles_;
    std::vector<TriangleTree> shape_trees_;
    std::vector<Instance> instances_;
    BoxTree<double> tree_;
};

}  // namespace navbake::merge
