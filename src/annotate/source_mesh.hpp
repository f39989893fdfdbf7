#pragma once

#include "geometry/transform.hpp"
#include "geometry/triangle.hpp"

namespace navbake::annotate {

/// Placed source triangles, which must outlive it.
struct SourceMesh {
    std::span<const Triangle> triangles;
    Transform to_layer;
    /// The skin of a volume that is closed to agents.
    bool is_blocked = false;
};

/// Starts at the least corner, so that the corner that a file lists first changes no rounding.
[[nodiscard]] constexpr Triangle in_fixed_order(const Triangle& t) {
    if (t[0] <= t[1] && t[0] <= t[2]) return t;
    return t[1] <= t[2] ? Triangle{t[1], t[2], t[0]} : Triangle{t[2], t[0], t[1]};
}

}  // namespace navbake::annotate
