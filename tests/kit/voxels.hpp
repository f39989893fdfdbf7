#pragma once
// Voxels one at a time, for brute force to check against.

#include "geometry/box.hpp"

namespace navbake::test {

constexpr IntBox voxel_at(Int3 p) { return {p, p + Int3::all(1)}; }

template <class Visit>
void for_each_voxel(const IntBox& box, const Visit& visit) {
    for (int z = box.lo.z; z < box.hi.z; ++z) {
        for (int y = box.lo.y; y < box.hi.y; ++y) {
            for (int x = box.lo.x; x < box.hi.x; ++x) visit(Int3{x, y, z});
        }
    }
}

}  // namespace navbake::test
