#pragma once

#include "blob/model.hpp"

namespace navbake::merge {

/// Removes each polygon that reaches into a window, and adds what lies outside the windows as new polygons, without
/// links, in derived frames. Also drops the generated jumps that pass through a window.
void trim_to_windows(blob::Layer& layer, std::span<const Box> windows);

}  // namespace navbake::merge
