#pragma once

#include "blob/model.hpp"
#include "world/world.hpp"

namespace navbake::merge {

/// Puts the parts of a gathered layer in a `World`, which carves and joins them. The live layer has the model's indices
/// for parts, areas, volumes and link names, and its frames that are not derived are the layer's, in order of id.
/// The layer's pieces get the order of regions that the live one knows.
[[nodiscard]] world::Snapshot join_in_world(blob::Layer& layer, const blob::Model& model,
                                            const world::Settings& settings);

/// In order of id.
[[nodiscard]] std::vector<const format::Frame*> frames_of(const format::Layer& live);

}  // namespace navbake::merge
