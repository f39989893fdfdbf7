#pragma once

#include "geometry/triangle_tree.hpp"
#include "scene/scene.hpp"
#include "walk/grid.hpp"

namespace navbake::walk {

/// Tests room for an agent that is off the ground, against triangles and blocked volumes. All lengths are metres.
class Airspace {
public:
    explicit Airspace(const scene::Scene& scene);
    Airspace(const Airspace&) = delete;
    Airspace& operator=(const Airspace&) = delete;

    /// Whether nothing within `band` comes nearer than `radius` to a convex polygon, seen from above.
    /// The polygon may be as little as a point.
    [[nodiscard]] bool is_clear(std::span<const Vec3> polygon, Heights band, double radius) const;

private:
    std::vector<Triangle> triangles_;
    TriangleTree tree_;
};

}  // namespace navbake::walk
