#include "spaces.hpp"

#include "fly/boxes.hpp"
#include "fly/stages.hpp"
#include "geometry/components.hpp"
#include "geometry/distance.hpp"

namespace navbake::test {

Mesh operator+(Mesh a, const Mesh& b) {
    a.insert(a.end(), b.begin(), b.end());
    return a;
}

Mesh moved(Mesh mesh, Vec3 by) {
    for (Triangle& triangle : mesh) {
        for (Vec3& p : triangle) p += by;
    }
    return mesh;
}

Mesh turned(Mesh mesh, Vec3 direction) {
    const Vec3 z = normalized(direction), x = normalized(cross({0, 1, 0}, z)), y = cross(z, x);
    for (Triangle& triangle : mesh) {
        for (Vec3& p : triangle) p = x * p.x + y * p.y + z * p.z;
    }
    return mesh;
}

Mesh ball(double radius) {
    Mesh mesh;
    for (int octant = 0; octant < 8; ++octant) {
        const Vec3 sign = Box{{}, {}}.grown(radius).corner(octant);
        mesh.push_back({Vec3{sign.x, 0, 0}, Vec3{0, sign.y, 0}, Vec3{0, 0, sign.z}});
        if (sign.x * sign.y * sign.z < 0) std::swap(mesh.back()[0], mesh.back()[1]);
    }
    const auto middle = [&](Vec3 a, Vec3 b) { return normalized(a + b) * radius; };
    for (int round = 0; round < 3; ++round) {
        Mesh finer;
        for (const auto& [a, b, c] : mesh) {
            const Vec3 ab = middle(a, b), bc = middle(b, c), ca = middle(c, a);
            finer.insert(finer.end(), {{a, ab, ca}, {b, bc, ab}, {c, ca, bc}, {ab, bc, ca}});
        }
        mesh = finer;
    }
    return mesh;
}

Mesh wall_with_hole(double width) {
    constexpr double kFar = 500;
    const std::array<Vec3, 4> corners{{{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}}};
    Mesh mesh;
    for (int i = 0; i < 4; ++i) {
        const Vec3 a = corners[i], b = corners[(i + 1) % 4];
        mesh.insert(mesh.end(), {{a * (width / 2), a * kFar, b * kFar}, {a * (width / 2), b * kFar, b * (width / 2)}});
    }
    return mesh;
}

fly::FreeSpace free_space(const voxel::Grid& grid, const Mesh& mesh, double radius) {
    fly::FreeSpace space{fly::free_boxes(voxel::Occupancy(grid, mesh, {}, radius))};
    space.links = fly::link_boxes(space.boxes);
    return space;
}

blob::Piece cells_of(const voxel::Grid& grid, const Mesh& mesh, double radius) {
    return fly::cut_cells(free_space(grid, mesh, radius), grid.to_voxels(mesh), radius / grid.cell);
}

std::uint32_t count_components(const Lists<std::uint32_t>& links) {
    Components joined(links.size());
    for (std::uint32_t i = 0; i < links.size(); ++i) {
        for (const std::uint32_t other : links[i]) joined.join(i, other);
    }
    return joined.labels().count;
}

double volume_of(std::span<const IntBox> boxes) {
    double sum = 0;
    for (const IntBox& box : boxes) sum += box.volume();
    return sum;
}

double distance_to(const Mesh& mesh, Vec3 p) {
    double nearest = 1e100;
    for (const Triangle& triangle : mesh) {
        if (distance_squared(bounds_of(triangle), p) >= nearest * nearest) continue;
        nearest = std::min(nearest, distance(p, closest_on_triangle(triangle, p)));
    }
    return nearest;
}

}  // namespace navbake::test
