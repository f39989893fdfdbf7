#pragma once

#include "annotate/source_mesh.hpp"
#include "blob/model.hpp"
#include "support/step_cache.hpp"

namespace navbake::annotate {

/// Sets a walk or flight layer's occluders, hazards and barriers. The first mesh of `source` is the scene, and the rest
/// are its blocked volumes. `cache` may be null.
void add_source_records(blob::Layer& layer, std::span<const SourceMesh> source, StepCache* cache = nullptr);

/// Sets only the hazards of a walk layer, and leaves any other as it is.
void mark_hazards(blob::Layer& layer, std::span<const SourceMesh> source);

}  // namespace navbake::annotate
