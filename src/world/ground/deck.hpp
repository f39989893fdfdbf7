#pragma once

#include <set>

#include "world/contents.hpp"

namespace navbake::world::ground {

using format::Frame, format::Region;
using PartPointer = std::shared_ptr<const Part>;

/// A square of the grid on which windows and generated jumps are planned. Its y is zero.
using Tile = Int3;

/// The walk layer of a part, which a graph has under it.
[[nodiscard]] inline const Layer& ground_of(const Part& part) {
    return part.layer().surface ? *part.layer().surface : part.layer();
}

/// The contents of a world as one ground layer sees them. Everything in this folder is in that layer's space. The parts
/// that stand in the layer are its own. All others are only geometry to it.
class Deck {
public:
    static constexpr int kBlockCells = 16, kTileBlocks = 4;

    /// Both must outlive it.
    Deck(const Layer& empty, const Contents& contents);

    const Agent agent;
    const Transform from_world;
    /// In metres: the sides of a block and of a tile, and how far from itself a triangle can change the surface.
    const double block_side, tile_side, reach;

    [[nodiscard]] bool owns(const Part& part) const;
    /// Whether this is the upright layer, and the part is tilted, but by less than the slope.
    [[nodiscard]] bool could_adopt(const Part& part) const;
    /// Whether such a part is next to an own one. It is then baked whole, so that an agent can walk on to it.
    [[nodiscard]] bool adopts(const Part& part) const;
    /// Of where another part is next to this one.
    [[nodiscard]] Box surroundings_of(const Part& part) const;
    void add_own(const Part& part) { own_.insert(bounds_of(part), part.serial, bounds_of(part)); }
    void remove_own(const Part& part) { own_.erase(bounds_of(part), part.serial); }

    /// From the space of one of its own parts. It turns about Y only.
    [[nodiscard]] Transform placement_of(const Part& part) const;
    [[nodiscard]] Box bounds_of(const Part& part) const { return from_world(part.bounds); }
    [[nodiscard]] std::vector<Vec3> points_of(const Hull& hull) const;
    /// Where an agent's feet can be when it touches the hull.
    [[nodiscard]] Box range_of(const Hull& hull) const;
    /// Where they can be when it touches something in the box.
    [[nodiscard]] Box range_of(Box box) const;

    /// In an order that does not depend on when they came.
    [[nodiscard]] std::vector<PartPointer> parts_near(const Box& box) const;

    /// Calls `visit(Hull)` for those that an agent with its feet in the box may touch.
    template <class Visit>
    void for_each_hull(const Box& feet, Visit&& visit) const {
        Box body = range_of(feet);
        body.lo.y = feet.lo.y - agent.cell_height;
        body.hi.y = feet.hi.y + agent.height;
        contents_.hulls.for_each(to_world_(body), [&](const std::shared_ptr<const Hull>& hull) {
            if (range_of(*hull).touches(feet)) visit(*hull);
        });
    }

    /// The triangles of all parts that block an agent.
    [[nodiscard]] TriangleSource obstacles() const;

    /// The tile's square, between the lowest and the highest own or adopted part within `margin` of it. Empty if there
    /// is none.
    [[nodiscard]] Box column_of(Tile tile, double margin) const;
    /// Adds the tiles in which the part comes within `sideways` and `vertically` of another that has geometry.
    void add_shared_tiles(const Part& part, double sideways, double vertically, std::set<Tile>& tiles) const;
    void add_tiles(const Box& box, std::set<Tile>& tiles) const;

private:
    const Layer& layer_;
    const Contents& contents_;
    Transform to_world_;
    BoxTreap<Box> own_;
};

[[nodiscard]] constexpr Box grown(const Box& box, double sideways, double vertically) {
    const Vec3 by{sideways, vertically, sideways};
    return {box.lo - by, box.hi + by};
}

/// With the heights of its detail.
[[nodiscard]] Box bounds_of(const Region& polygon);
using navbake::bounds_of;

/// The four upright sides.
[[nodiscard]] constexpr std::array<Plane, 4> sides_of(const Box& box) {
    return {{{{1, 0, 0}, box.hi.x}, {{-1, 0, 0}, -box.lo.x}, {{0, 0, 1}, box.hi.z}, {{0, 0, -1}, -box.lo.z}}};
}

}  // namespace navbake::world::ground
