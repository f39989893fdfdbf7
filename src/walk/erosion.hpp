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
    /// ORs the discs round the void beyond each rim dot into `stamp`. Returns whether there are any.
    bool draw_rim(const Field& field, std::uint32_t span, std::vector<Mask>& stamp) const;

    int reach_, width_;
    /// For each dot of a cell and the ring round it, a disc drawn on the cells within reach.
    std::vector<Mask> discs_;
};

/// Closes the dots, outside the border, where a face enters the agent's cylinder above climbing height.
void erode_walls(Field& field, const Gait& gait);

}  // namespace navbake::walk
