#pragma once
// Ways between facets that do not share an edge.

#include "walk/finder.hpp"
#include "walk/surface.hpp"

namespace navbake::walk {

/// Joins for the scene's authored links, whose names count from one in the order of `links`.
/// Warns of each link that has an end off the surface.
[[nodiscard]] std::vector<Join> place_links(std::span<const scene::Link> links, const Finder& finder,
                                            const Settings& settings, Warnings& warnings);

}  // namespace navbake::walk
