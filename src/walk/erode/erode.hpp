#pragma once
// Erosion clears the walkable samples where the agent does not fit. It measures Euclidean distances, so the grid's
// phase does not matter.

#include "walk/heightfield/heightfield.hpp"

namespace navbake::walk {

/// Numbers the samples of a block and of the ring of samples round it, row by row.
constexpr int kRingWidth = kBlockSamples + 2, kRingSamples = kRingWidth * kRingWidth;
constexpr int ring_index(Point sample) { return (sample.z + 1) * kRingWidth + sample.x + 1; }

/// The structuring element of an erosion, a disc, drawn round each sample of a block and of the ring round it.
struct DiscStamps {
    /// The size of a stamp is a multiple of this many blocks.
    static constexpr int kBatch = 16;

    /// `radius` is in samples.
    explicit DiscStamps(double radius);
    [[nodiscard]] const Mask* around(Point sample) const { return &masks[std::size_t(ring_index(sample)) * size]; }

    /// A stamp has `size` blocks in rows of `stride`. The disc's own block is `border` from the first in x and z.
    int border, stride, size;
    std::vector<Mask> masks;
};

/// The stamps of one bake, which its tiles share.
struct Discs {
    explicit Discs(const GridSettings& grid) : body(grid.body_clearance), ledge(grid.ledge_clearance) {}

    DiscStamps body, ledge;
};

/// Clears the samples that are within the ledge clearance of a ledge, on the ledge's own storey.
void erode_ledges(Heightfield& field, const Discs& discs, const GridSettings& grid);

/// Clears the samples, outside the border, where a face enters the agent's cylinder above climbing height. Stairs and
/// ramps that the agent can walk up do not count.
void erode_walls(Heightfield& field, const Discs& discs, const GridSettings& grid);

}  // namespace navbake::walk
