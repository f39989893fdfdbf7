#pragma once

#include "blob/model.hpp"
#include "walk/mesh.hpp"

namespace navbake::walk {

/// The pieces, frames, joins and bounds of a layer that holds the facets that `stay`. There is one frame where one
/// lattice spans them all. Positions seen from above are kept exactly, and heights to the nearest centimetre.
[[nodiscard]] blob::Layer to_frames(const Mesh& mesh, const std::vector<bool>& stay, const Gait& gait);

}  // namespace navbake::walk
