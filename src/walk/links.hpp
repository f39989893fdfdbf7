#pragma once
// Ways between facets that do not share an edge.

#include "walk/finder.hpp"
#include "walk/surface.hpp"

namespace navbake::walk {

/// Joins for the scene's authored links, whose names count from one in the order of `links`.
/// Warns of each link that has an end off the surface.
[[nodiscard]] std::vector<Join> place_links(std::span<const scene::Link> links, const Finder& finder,
                                            const Settings& settings, Warnings& warnings);

/// Drops, mantles and leaps, as far as the settings ask for them. Each leaves a stretch of wall squarely, and the
/// agent's cylinder is clear of the scene all along that stretch: level with the higher end, and down to the lower.
[[nodiscard]] std::vector<Join> find_jumps(const Mesh& mesh, const Finder& finder, const scene::Scene& scene,
                                           const Settings& settings);

}  // namespace navbake::walk
