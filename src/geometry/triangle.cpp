#include "geometry/triangle.hpp"

#include <bit>

#include "geometry/hash.hpp"

namespace navbake {

Box bounds_of(std::span<const Triangle> triangles) {
    Box box;
    for (const Triangle& triangle : triangles) box.add(bounds_of(triangle));
    return box;
}

double signed_volume(std::span<const Triangle> triangles) {
    double sum = 0;
    for (const Triangle& triangle : triangles) sum += dot(triangle[0] - triangles[0][0], area_normal(triangle));
    return sum / 6;
}

std::vector<Triangle> box_triangles(const Box& box) {
    constexpr int kSides[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    std::vector<Triangle> triangles;
    for (const auto& side : kSides) {
        triangles.push_back({box.corner(side[0]), box.corner(side[1]), box.corner(side[2])});
        triangles.push_back({box.corner(side[0]), box.corner(side[2]), box.corner(side[3])});
    }
    return triangles;
}

IndexedMesh weld(std::span<const Triangle> triangles) {
    constexpr std::uint32_t kFree = UINT32_MAX;
    std::vector<std::uint32_t> slots(std::bit_ceil(triangles.size() * 3 + 1), kFree);
    const std::size_t wrap = slots.size() - 1;

    IndexedMesh mesh;
    mesh.faces.reserve(triangles.size());
    mesh.vertices.reserve(triangles.size());
    const auto index_of = [&](Vec3 p) {
        std::size_t slot = hash_of(p) & wrap;
        while (slots[slot] != kFree && mesh.vertices[slots[slot]] != p) slot = (slot + 1) & wrap;
        if (slots[slot] == kFree) {
            slots[slot] = static_cast<std::uint32_t>(mesh.vertices.size());
            mesh.vertices.push_back(p);
        }
        return slots[slot];
    };
    for (const Triangle& t : triangles) mesh.faces.push_back({index_of(t[0]), index_of(t[1]), index_of(t[2])});
    return mesh;
}

std::vector<Triangle> triangles_of(const IndexedMesh& mesh) {
    std::vector<Triangle> triangles;
    triangles.reserve(mesh.faces.size());
    for (const auto& [a, b, c] : mesh.faces)
        triangles.push_back({mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]});
    return triangles;
}

}  // namespace navbake
