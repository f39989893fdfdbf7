#pragma once

#include "annotate/source_mesh.hpp"
#include "blob/model.hpp"

namespace navbake::annotate {

/// Sets a walk or flight layer's occluders, hazards and barriers. `obstacles` are `triangles` and the blocked volumes.
void add_source_records(blob::Layer& layer, std::span<const Triangle> triangles, std::span<const SourceMesh> obstacles);

}  // namespace navbake::annotate
