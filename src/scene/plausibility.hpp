#pragma once

#include "scene/import.hpp"

namespace navbake::scene {

/// Warns of a scene that is valid but looks wrong: a stray vertex, or ground that is in centimetres, on its side or
/// inside out. Stating the scale or the up axis in the settings silences the warning about it.
void warn_if_implausible(const Scene& scene, const ImportSettings& settings, Warnings& warnings);

}  // namespace navbake::scene
