#pragma once
// Takes convex solids out of flight cells, without voxels. Lengths are cells.

#include <vector>

#include "world/flight/body.hpp"
#include "world/flight/draft_cell.hpp"

namespace navbake::world::flight {

/// A body's keepout, in one lattice.
struct Keepout {
    Keepout(const Body& body, const Transform& to_layer, const Transform& to_lattice);

    /// With unit normals. One that is square to the lattice is moved out onto it, if the slack allows.
    std::vector<Plane> planes;
    /// A bit for each of those.
    std::uint64_t on_lattice = 0;
    Box bounds;
    double slack = 0;

    [[nodiscard]] bool enters(const DraftCell& cell) const;
};

/// Appends cells that cover `cell` but for the keepouts and their slack. The box is split until a few cells serve,
/// one for each way to be beyond a face of every keepout in it. Those few overlap each other.
void subtract(const DraftCell& cell, std::span<const Keepout> keepouts, std::vector<DraftCell>& rest);

}  // namespace navbake::world::flight
