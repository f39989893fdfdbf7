#pragma once

#include "format/piece.hpp"
#include "geometry/transform.hpp"

namespace navbake::format {

/// The few source triangles through which a point would otherwise snap to a layer.
struct NAVBAKE_API Occluders {
    Transform to_lattice;
    std::span<const StoredPoint> vertices;
    Numbers corners;
    std::span<const StoredBox> groups;

    /// Whether the line, in layer space, passes through one of them from its front.
    [[nodiscard]] bool block(Vec3 from, Vec3 to) const;
};

}  // namespace navbake::format
