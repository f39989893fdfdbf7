#pragma once

#include "inspect/verify/faults.hpp"

namespace navbake::inspect {

/// Checks what opening a blob does not: that regions are convex and have a size, that links match and lead to
/// regions that touch, and that the spatial index and the components agree with the regions.
[[nodiscard]] Faults check_structure(const Layer& layer);

}  // namespace navbake::inspect
