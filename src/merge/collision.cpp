#include "merge/collision.hpp"

#include "voxel/solids.hpp"

namespace navbake::merge {

Collision::Collision(const blob::Model& model) : shapes_(model.shapes) {
    std::vector<Box> shape_bounds, placed_bounds;
    obstacles_.reserve(model.shapes.size());
    for (const blob::Shape& shape : model.shapes) {
        std::vector<Triangle>& triangles = obstacles_.emplace_back(shape.triangles);
        for (const blob::Volume& volume : shape.volumes) {
            if (volume.area < 0) triangles.insert(triangles.end(), volume.triangles.begin(), volume.triangles.end());
        }
        shape_trees_.emplace_back(triangles);
        shape_bounds.push_back(bounds_of(triangles));
    }
    for (std::uint32_t i = 0; i < model.parts.size(); ++i) {
        const blob::Part& part = model.parts[i];
        if (part.shape < 0 || obstacles_[part.shape].empty()) continue;
        instances_.push_back(
            {i, std::uint32_t(part.shape), part.to_layer, part.to_layer.inverse(), shape_bounds[part.shape]});
        placed_bounds.push_back(part.to_layer(shape_bounds[part.shape]));
    }
    tree_ = BoxTree<double>(placed_bounds);
}

TriangleSource Collision::source() const {
    return [this](const Box& box, const std::function<void(const Triangle&)>& visit) {
        tree_.for_each(box, [&](std::uint32_t index) {
            const Instance& instance = instances_[index];
            const TriangleTree& tree = triangles_of(instance);
            tree.for_each(instance.to_shape(box),
                          [&](std::uint32_t i) { visit(instance.to_layer(tree.triangles()[i])); });
        });
    };
}

bool Collision::is_clear(Vec3 a, Vec3 b, double radius) const {
    return !tree_.any_of([&](const Box& box) { return !clip_segment(box.grown(radius), a, b).empty(); },
                         [&](std::uint32_t i) {
                             const Instance& instance = instances_[i];
                             return !triangles_of(instance).is_clear(instance.to_shape(a), instance.to_shape(b),
                                                                     radius);
                         });
}

std::vector<bool> Collision::encloses(std::span<const Vec3> points) const {
    // Each shape is searched for solids once, with the points of all its placements.
    std::vector<std::vector<Vec3>> probes(shapes_.size());
    std::vector<std::vector<std::size_t>> owners(shapes_.size());
    for (std::size_t i = 0; i < points.size(); ++i) {
        tree_.for_each({points[i], points[i]}, [&](std::uint32_t index) {
            const Instance& instance = instances_[index];
            probes[instance.shape].push_back(instance.to_shape(points[i]));
            owners[instance.shape].push_back(i);
        });
    }
    std::vector<bool> enclosed(points.size());
    for (std::size_t shape = 0; shape < shapes_.size(); ++shape) {
        const auto mark = [&](const std::vector<bool>& inside) {
            for (std::size_t i = 0; i < inside.size(); ++i)
                enclosed[owners[shape][i]] = enclosed[owners[shape][i]] || inside[i];
        };
        const std::vector<Triangle>& own = shapes_[shape].triangles;
        mark(voxel::inside_shell(std::span(obstacles_[shape]).subspan(own.size()), probes[shape]));
        if (!shapes_[shape].hollow) mark(voxel::inside_solids(own, probes[shape]));
    }
    return enclosed;
}

}  // namespace navbake::merge
