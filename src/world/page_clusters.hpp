#pragma once

#include "format/layer.hpp"

namespace navbake::world {

/// Sets the clusters and borders of the page whose first region is `first`. They depend on that page alone and on the
/// shapes of the regions that it leads to, so an edit leaves those of all other pages true.
void find_clusters(const format::Layer& layer, RegionId first, format::Page& page);

}  // namespace navbake::world
