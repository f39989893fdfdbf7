#pragma once

#include "pipeline/bake.hpp"

namespace navbake::pipeline {

/// Merges the assembly that is the request's only input. Meshes and assemblies that it places are baked first,
/// once each.
[[nodiscard]] Baked merge_assembly(const BakeRequest& request);

}  // namespace navbake::pipeline
