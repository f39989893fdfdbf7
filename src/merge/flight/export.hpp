#pragma once

#include "blob/model.hpp"
#include "format/layer.hpp"

namespace navbake::merge {

/// Adds what a live flight layer has made of the frames of `layer`, which it shares in the same order. The many small
/// frames on one lattice become one, and authored links are left out. Returns how many frames belong to single parts;
/// those that follow are open space.
std::size_t export_flight(const format::Layer& live, blob::Layer& layer);

}  // namespace navbake::merge
