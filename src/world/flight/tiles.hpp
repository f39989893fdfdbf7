#pragma once

#include <vector>

#include "world/flight/body.hpp"

namespace navbake::world::flight {

/// A box of open space, on a lattice that the tiles within some kilometres share.
struct Tile {
    Transform to_layer;
    IntBox box;
    /// What is left of it among the bodies. Null if nothing is.
    const format::Frame* frame = nullptr;
};

/// An octree that is fixed in the world, and is split where bodies crowd. Its leaves fill a box round all bodies. The
/// tree depends on the bodies alone.
class Tiles {
public:
    explicit Tiles(double cell) : cell_(cell) {}

    struct Edits {
        /// Of tiles that have gone or changed.
        std::vector<const format::Frame*> stale;
        /// These have no frame yet. They stay where they are until the next update.
        std::vector<Tile*> fresh;
    };

    /// `changed` has the bodies that have come or gone. Without `is_open` there are no tiles.
    [[nodiscard]] Edits update(const Bodies& bodies, std::span<const Body* const> changed, bool is_open);

    /// In world space. Empty if there are no tiles.
    [[nodiscard]] Box bounds() const { return filled_.has_volume() ? to_world(filled_) : Box{}; }

private:
    /// Boxes of the tree are in cells from its lowest corner. All their coordinates are whole numbers.
    struct Node {
        /// Its part of `filled_`.
        Box filled;
        /// None or eight.
        std::vector<Node> children;
        Tile tile;
    };

    [[nodiscard]] Box to_world(const Box& box) const;
    [[nodiscard]] Box box_to_fill(const Box& world_bounds) const;
    [[nodiscard]] Tile tile_for(const Box& box) const;
    [[nodiscard]] bool is_crowded(const Box& cube, const Box& filled, const Bodies& bodies) const;
    void update(Node& node, const Box& cube, const Bodies& bodies, std::span<const Body* const> changed, Edits& edits);
    static void clear(Node& node, Edits& edits);

    double cell_;
    Box filled_;
    Node root_;
};

}  // namespace navbake::world::flight
