#include "voxel/solids.hpp"

#include "kit/catch.hpp"

namespace navbake::test {
namespace {

using Mesh = std::vector<Triangle>;

Mesh cube(double half, Vec3 centre = {}) { return box_triangles(Box{centre, centre}.grown(half)); }

Mesh inside_out(Mesh mesh) {
    for (Triangle& triangle : mesh) std::swap(triangle[0], triangle[1]);
    return mesh;
}

Mesh both(Mesh a, const Mesh& b) {
    a.insert(a.end(), b.begin(), b.end());
    return a;
}

bool in_solid(const Mesh& mesh, Vec3 p) { return voxel::inside_solids(mesh, {&p, 1})[0]; }

TEST_CASE("a closed mesh is solid, even for points in line with its edges") {
    CHECK(voxel::is_closed(cube(2)));
    CHECK(in_solid(cube(2), {}));
    CHECK(in_solid(cube(2), {1, 1, 1}));
    CHECK_FALSE(in_solid(cube(2), {-5, 2, 2}));
    CHECK_FALSE(in_solid(cube(2), {0, -5, 0}));
}

TEST_CASE("a mesh with a hole is not solid, and neither is a room") {
    Mesh open = cube(2);
    open.pop_back();
    CHECK_FALSE(voxel::is_closed(open));
    CHECK_FALSE(in_solid(open, {}));
    CHECK_FALSE(in_solid(inside_out(cube(2)), {}));
}

TEST_CASE("a solid stays solid in a room, across another solid and with a sheet on its edge") {
    CHECK(in_solid(both(inside_out(cube(9)), cube(2)), {}));
    CHECK_FALSE(in_solid(both(inside_out(cube(9)), cube(2)), {5, 0, 0}));
    CHECK(in_solid(both(cube(2), cube(2, {1, 1, 1})), {0.5, 0.4, 0.3}));
    const Mesh finned = both(cube(2), {{Vec3{2, 2, -2}, Vec3{2, 2, 2}, Vec3{6, 6, 0}}});
    CHECK(voxel::find_solids(finned).size() == 12);
    CHECK(in_solid(finned, {}));
}

TEST_CASE("a cavity in a solid is free") {
    const Mesh shell = both(cube(5), inside_out(cube(2)));
    CHECK_FALSE(in_solid(shell, {}));
    CHECK(in_solid(shell, {3, 0, 0}));
}

}  // namespace
}  // namespace navbake::test
