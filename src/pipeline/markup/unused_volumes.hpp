#pragma once

#include "blob/model.hpp"
#include "pipeline/settings.hpp"

namespace navbake::pipeline {

/// Warns of the model's area volumes that mark nothing, and of the scene's blocked volumes that lie away from `level`,
/// the bounds of the obstacles. A volume outside the settings' bounds is passed over, and so is one that touches a
/// part, since it may be meant for the next part. All is in layer space but the settings.
void warn_of_unused_volumes(const blob::Model& model, const scene::Scene& scene, const Box& level,
                            const Settings& settings, Warnings& warnings);

}  // namespace navbake::pipeline
