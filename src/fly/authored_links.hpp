#pragma once

#include "blob/model.hpp"
#include "fly/link_ends.hpp"

namespace navbake::fly {

/// Adds authored links to the layer, with each end moved to the nearest cell that is in sight of it. It leaves out,
/// with a warning, a link that has no such cell. It also leaves out a ladder or a drop that a ship can fly beside,
/// since the straight line would cut its corner.
void place_links(blob::Layer& layer, std::span<const Join> links, const IsClear& is_clear, Warnings& warnings);

}  // namespace navbake::fly
