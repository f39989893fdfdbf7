#pragma once
// Agents may differ in what they collide with. A placed shape is then followed by one for each walk or flight layer,
// in their order, which no part places. Those list the same area volumes, without triangles where the layer ignores
// one.

#include "blob/model.hpp"

namespace navbake::blob {

/// Adds a part that places `shape` at the origin. `of_layers` has a shape for each walk or flight layer, or is empty.
/// They are kept only if one differs from `shape`.
void add_part(Model& model, std::string name, Shape shape, std::vector<Shape> of_layers);

/// Makes the parts place the shapes of one walk or flight layer, counted among those, and empties the area volumes
/// that it ignores. The caller restores `parts` and `volumes` before the model is written.
void select_layer_shapes(Model& model, std::size_t layer);

}  // namespace navbake::blob
