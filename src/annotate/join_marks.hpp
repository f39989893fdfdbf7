#pragma once

#include "blob/model.hpp"

namespace navbake::annotate {

/// Sets the marks of each jump, bridge and authored link of a walk or flight layer. A join that holds along a stretch
/// is split where its marks change, so that a door closes only the part that passes it.
void mark_joins(blob::Layer& layer, std::span<const blob::AreaVolume> volumes);

/// A warning for each name of a volume that marks no region and no join of any layer.
[[nodiscard]] Warnings unused_volumes(const blob::Model& model);

}  // namespace navbake::annotate
