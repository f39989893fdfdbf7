#include "octomap_peer.hpp"

#include <octomap/OcTree.h>

#include "support/stopwatch.hpp"

namespace navbake::bench {

OctreeFigures build_octree(const scene::VoxelMap& map) {
    const Stopwatch watch;
    octomap::OcTree tree(1.0);
    for (const Int3& v : map.solid) tree.updateNode(v.x + 0.5, v.y + 0.5, v.z + 0.5, true, true);
    tree.updateInnerOccupancy();
    return {watch.seconds(), tree.size(), tree.memoryUsage()};
}

}  // namespace navbake::bench
