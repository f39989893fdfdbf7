#pragma once
// Tells inside from outside in a soup of triangles, where only some of them form closed solids.

#include "geometry/triangle.hpp"

namespace navbake::voxel {

/// The triangles that bound solids, by index. A shell is closed when each of its edges is run along as often one way
/// as the other. Open sheets are left out, even where they share edges with a solid. So are shells that face inwards,
/// such as a room or a sky box, unless they are a cavity in a solid.
[[nodiscard]] std::vector<std::uint32_t> find_solids(std::span<const Triangle> triangles);

/// Whether each point lies inside the closed, outward-facing mesh `shell`, by its winding number.
[[nodiscard]] std::vector<bool> inside_shell(std::span<const Triangle> shell, std::span<const Vec3> points);

/// Whether each point lies inside one of the solids among `triangles`.
[[nodiscard]] std::vector<bool> inside_solids(std::span<const Triangle> triangles, std::span<const Vec3> points);

/// Whether all of the triangles together form closed shells.
[[nodiscard]] bool is_closed(std::span<const Triangle> triangles);

}  // namespace navbake::voxel
