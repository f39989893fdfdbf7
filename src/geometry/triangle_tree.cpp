#include "geometry/triangle_tree.hpp"

#include "geometry/distance.hpp"

namespace navbake {

TriangleTree::TriangleTree(std::span<const Triangle> triangles) : triangles_(triangles) {
    std::vector<Box> boxes;
    boxes.reserve(triangles.size());
    for (const Triangle& triangle : triangles) boxes.push_back(bounds_of(triangle));
    tree_ = BoxTree<double>(boxes);
}

bool TriangleTree::is_clear(Vec3 a, Vec3 b, double radius) const {
    const Box reach = Box{min(a, b), max(a, b)}.grown(radius);
    return !tree_.any_of(
        [&](const Box& box) { return box.touches(reach) && !clip_segment(box.grown(radius), a, b).empty(); },
        [&](std::uint32_t id) { return segment_distance(a, b, triangles_[id]) <= radius; });
}

}  // namespace navbake
