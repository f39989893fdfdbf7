#pragma once

#include "blob/model.hpp"

namespace navbake::merge {

/// Finds the regions at the ends of the layer's jumps and authored links, dropping those whose floor is gone, and then
/// adds a portal join wherever two polygons that are not linked share a stretch of edge within climbing height.
/// Warns of each authored link that is dropped.
void join_floors(blob::Layer& layer, Warnings& warnings);

}  // namespace navbake::merge
