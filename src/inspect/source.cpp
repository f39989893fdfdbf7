#include "inspect/source.hpp"

#include "geometry/polygon.hpp"

namespace navbake::inspect {

std::vector<Triangle> visible_triangles(const SourceGeometry& source) {
    const auto index_of = [](const Box& voxel) { return floor_to_int(voxel.centre() / voxel.size().x); };
    std::vector<Int3> solid(source.voxels.size());
    std::transform(source.voxels.begin(), source.voxels.end(), solid.begin(), index_of);
    std::sort(solid.begin(), solid.end());

    std::vector<Triangle> triangles = source.triangles;
    for (const Box& voxel : source.voxels) {
        for (int side = 0; side < 6; ++side) {
            Int3 beyond = index_of(voxel);
            beyond[side / 2] += side % 2 == 1 ? 1 : -1;
            if (std::binary_search(solid.begin(), solid.end(), beyond)) continue;
            const Polygon face = box_side(voxel, side / 2, side % 2 == 1);
            triangles.insert(triangles.end(), {{face[0], face[1], face[2]}, {face[0], face[2], face[3]}});
        }
    }
    return triangles;
}

}  // namespace navbake::inspect
