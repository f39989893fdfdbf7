#pragma once

#include "geometry/distance.hpp"

namespace navbake::test {

/// Exact: two triangles are always nearest along an edge of one of them.
inline double triangle_distance(const Triangle& a, const Triangle& b) {
    double nearest = 1e100;
    for (int i = 0; i < 3; ++i) {
        const int j = (i + 1) % 3;
        nearest = std::min({nearest, segment_distance(a[i], a[j], b), segment_distance(b[i], b[j], a)});
    }
    return nearest;
}

}  // namespace navbake::test
