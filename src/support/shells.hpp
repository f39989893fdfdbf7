#pragma once

#include "geometry/components.hpp"
#include "geometry/triangle.hpp"

namespace navbake {

/// The groups of triangles that are connected through shared corners, in order of first appearance.
[[nodiscard]] inline std::vector<std::vector<Triangle>> shells_of(std::span<const Triangle> triangles) {
    const IndexedMesh mesh = weld(triangles);
    Components components(mesh.vertices.size());
    for (const auto& [a, b, c] : mesh.faces) {
        components.join(a, b);
        components.join(a, c);
    }
    const Components::Labels labels = components.labels();
    std::vector<std::vector<Triangle>> shells(labels.count);
    for (std::size_t i = 0; i < triangles.size(); ++i) shells[labels.of[mesh.faces[i][0]]].push_back(triangles[i]);
    return shells;
}

[[nodiscard]] constexpr bool repeats_a_corner(const Triangle& t) {
    return t[0] == t[1] || t[1] == t[2] || t[2] == t[0];
}

/// Sorts triangles, each starting at its lowest corner, and drops those that repeat a corner.
inline void make_canonical(std::vector<Triangle>& triangles) {
    std::erase_if(triangles, repeats_a_corner);
    for (Triangle& t : triangles) std::rotate(t.begin(), std::min_element(t.begin(), t.end()), t.end());
    std::sort(triangles.begin(), triangles.end());
}

}  // namespace navbake
