#pragma once
// Closes the dots where the agent does not fit. Both measure true distances, so the grid's phase does not matter.

#include "walk/field.hpp"

namespace navbake::walk {

/// Keeps the agent's radius from the rim of the floor.
class LedgeEroder {
public:
    explicit LedgeEroder(const Gait& gait);

    /// Closes the dots near a ledge that lie on the ledge's own storey.
    void erode(Field& field) const;

private:
    /// Draws the discs round the void beyond each rim dot. Returns whether there are any.
    bool draw_rim(const Field& field, std::uint32_t span, Mask* stamp) const;

    /// A stamp has `size_` cells in rows of `stride_`, with the ledge's own in the middle.
    int reach_, stride_, size_;
    /// For each dot of a cell and the ring round it, the stamp of a disc.
    std::vector<Mask> discs_;
};

/// Closes the dots, outside the border, where a face enters the agent's cylinder above climbing height.
void erode_walls(Field& field, const Gait& gait);

}  // namespace navbake::walk
