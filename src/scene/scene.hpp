#pragma once
// What the baker knows of its input: plain data in metres, with every transform applied.

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "geometry/transform.hpp"
#include "support/error.hpp"

namespace navbake::scene {

/// An index into `Scene::areas`.
using AreaId = std::uint8_t;

/// The obstacle triangles of one node: a run of `Scene::triangles`.
struct Object {
    std::string name;
    std::uint32_t first = 0, count = 0;
    /// Named as collision geometry (`UCX_`, `-colonly` and the like), rather than being render art.
    bool is_hull = false;
};

/// A closed mesh that is no obstacle itself, facing outwards.
struct Volume {
    /// That of an area volume is the one that closes it, such as `door_01` or `dock/door_01`.
    std::string name;
    std::vector<Triangle> triangles;
    /// The type that an area volume gives to what lies inside it.
    AreaId area = 0;
};

/// An authored jump, ladder or lift.
struct Link {
    std::string name;
    Vec3 from, to;
    bool two_way = true;
    AreaId area = 0;
};

/// A `.3dmap`: voxel (x, y, z) is the cube from there to (x + 1, y + 1, z + 1), times `voxel_size`.
struct VoxelMap {
    Int3 size;
    double voxel_size = 1;
    std::vector<Int3> solid;
};

struct Scene {
    Axis up = Axis::y;

    std::vector<Triangle> triangles;
    /// The area type of each triangle.
    std::vector<AreaId> triangle_areas;
    /// Covers `triangles`, in order.
    std::vector<Object> objects;
    std::optional<VoxelMap> voxel_map;

    std::vector<Volume> cutters;
    std::vector<Volume> blocked_volumes;
    std::vector<Volume> area_volumes;
    std::vector<Vec3> seeds;
    std::vector<Link> links;

    /// Area types in lower case: `default`, then the rest in alphabetical order.
    std::vector<std::string> areas{"default"};
};

}  // namespace navbake::scene
