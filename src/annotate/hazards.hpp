#pragma once
// Moving the walls of a walk layer in keeps a wider agent clear of whatever the baked agent kept its radius from. That
// leaves what the baked agent passed over or under. From further off, on ground of another height, it may be in the
// wider agent's body.

#include "annotate/surface_index.hpp"
#include "blob/model.hpp"

namespace navbake::annotate {

/// Hazards for every radius. Up to the baked radius plus half the agent's height they follow the source to a few cells;
/// beyond that, ceilings are lumped together. The result depends neither on the thread count nor on the order of the
/// triangles.
[[nodiscard]] std::vector<format::Hazard> find_hazards(const SurfaceIndex& surface, std::span<const SourceMesh> source);

/// Sets the hazards of a walk layer, and leaves any other as it is.
void mark_hazards(blob::Layer& layer, std::span<const SourceMesh> source);

}  // namespace navbake::annotate
