#pragma once

#include <array>
#include <span>
#include <vector>

#include "geometry/box.hpp"

#include "geometry/push_macros.h"

namespace navbake {

/// Counter-clockwise when seen from outside.
using Triangle = std::array<Vec3, 3>;

/// Points outwards, and is twice as long as the triangle's area.
constexpr Vec3 area_normal(const Triangle& t) { return cross(t[1] - t[0], t[2] - t[0]); }
inline double area(const Triangle& t) { return length(area_normal(t)) / 2; }
constexpr Box bounds_of(const Triangle& t) { return {min(t[0], min(t[1], t[2])), max(t[0], max(t[1], t[2]))}; }

[[nodiscard]] NAVBAKE_API Box bounds_of(std::span<const Triangle> triangles);

/// The volume that a closed mesh encloses; negative when it is inside out.
[[nodiscard]] NAVBAKE_API double signed_volume(std::span<const Triangle> triangles);

/// The twelve triangles of a box, facing outwards.
[[nodiscard]] NAVBAKE_API std::vector<Triangle> box_triangles(const Box& box);

/// Triangles that share their vertices.
struct IndexedMesh {
    std::vector<Vec3> vertices;
    std::vector<std::array<std::uint32_t, 3>> faces;
};

/// Joins corners at exactly equal positions. Faces keep their order; vertices come in order of first use.
[[nodiscard]] NAVBAKE_API IndexedMesh weld(std::span<const Triangle> triangles);
[[nodiscard]] NAVBAKE_API std::vector<Triangle> triangles_of(const IndexedMesh& mesh);

}  // namespace navbake

#include "geometry/pop_macros.h"
