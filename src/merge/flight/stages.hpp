#pragma once
// The stages of a flight merge, in order. Each is in a file of its own.

#include "blob/model.hpp"
#include "merge/collision.hpp"

namespace navbake::merge {

/// Removes each flight cell that comes within the radius of another part, and adds what is still free of it as new
/// cells on the same lattice, in a derived frame with seams to the cells that stay. It splits cells at the area
/// volumes of all parts too.
void carve_cells(blob::Layer& layer, const Collision& collision, std::span<const blob::AreaVolume> volumes);

/// Adds a derived frame of large cells that fill the layer's bounds, but for a box round each part's geometry.
/// That box lies inside the part's own baked volume, so the two overlap. The new cells are linked to each other only.
/// Rounds the layer's bounds out to the new frame's lattice.
void fill_open_space(blob::Layer& layer, const Collision& collision);

/// A point just inside the boundary of a part's flight volume, which no other cell holds.
struct BoundarySample {
    RegionId region;
    Vec3 point;
};

/// Boundary samples on one side of one part, each with the nearest open space straight ahead of it.
using Opening = std::vector<std::pair<BoundarySample, BoundarySample>>;

struct Boundaries {
    std::vector<BoundarySample> samples;
    std::vector<Opening> openings;
};

/// Adds portal joins where flight cells of different parts overlap. After carving, each part's cells cover all that is
/// free within its volume, so a route needs to change parts only at the boundary of one: points are spread over each
/// boundary and looked up in the other frames. Frames from `first_open_frame` on are open space.
[[nodiscard]] Boundaries join_overlaps(blob::Layer& layer, std::size_t first_open_frame);

/// Gives each opening of an interior up to `most` bridges to the open space ahead of it.
void bridge_openings(blob::Layer& layer, std::span<const Opening> openings, const Collision& collision, int most);

/// Joins flight components that are still apart by straight runs between their boundary samples, nearest components
/// first. Each seam gets up to `most` bridges, spread out, and each keeps the agent's radius from every part.
void build_bridges(blob::Layer& layer, std::span<const BoundarySample> samples, const Collision& collision, int most);

}  // namespace navbake::merge
