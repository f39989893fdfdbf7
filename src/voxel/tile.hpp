#pragma once

#include <functional>
#include <vector>

#include "voxel/brick.hpp"

namespace navbake::voxel {

/// A sparse set of 256 x 256 x 256 voxels: a tree in which each node has 64 children and the leaves are bricks.
/// A child that is wholly empty or wholly full is one bit of its parent, so memory follows the surface of the set.
class Tile {
public:
    static constexpr int kSize = 256;

    [[nodiscard]] bool empty() const { return nodes_[0].any == 0; }

    /// Whether any voxel of `box` is set.
    [[nodiscard]] bool any(const IntBox& box) const;
    void fill(const IntBox& box);

    /// Becomes equal to `source` within `box`, keeping its arenas. Outside `box` it may hold any of `source`'s voxels.
    void copy(const Tile& source, const IntBox& box);

    /// `corner` is the brick's lowest voxel, a multiple of 4.
    [[nodiscard]] Brick brick(Int3 corner) const;
    void add_brick(Int3 corner, Brick bits);

    /// Calls `visit` with each wholly clear cube of edge `size`, a power of two below `kSize`, that is aligned to its
    /// size and lies in `limit`. `visit` may fill voxels, and cubes that it fills are not visited.
    void for_each_clear_cube(int size, const IntBox& limit, const std::function<void(const IntBox&)>& visit) const;

private:
    struct Node {
        /// The children with at least one voxel set, and those with all set.
        Brick any = 0, full = 0;
        /// The first of 64 nodes, or of 64 bricks at the lowest level. Zero until a child is partly set.
        std::uint32_t children = 0;
    };
    struct CubeSearch;

    // `Shift` is the logarithm of a child's edge: 6 at the root, 2 where children are bricks.
    template <int Shift>
    bool any_below(std::uint32_t node, const IntBox& box) const;
    template <int Shift>
    void fill_below(std::uint32_t node, const IntBox& box);
    template <int Shift>
    void add_below(std::uint32_t node, Int3 corner, Brick bits);
    template <int Shift>
    void copy_below(std::uint32_t node, const Tile& source, std::uint32_t from, const IntBox& box);
    template <int Shift>
    std::uint32_t child(std::uint32_t node, int bit);
    template <int Shift>
    void find_cubes(std::uint32_t node, Int3 corner, const CubeSearch& search) const;

    // Two arenas. The first entry of each is not part of any block, so that zero can mean "no children".
    std::vector<Node> nodes_{Node{}};
    std::vector<Brick> bricks_{0};
};

}  // namespace navbake::voxel
