#pragma once

#include "walk/finder.hpp"
#include "walk/surface.hpp"

namespace navbake::walk {

/// For each facet, whether it stays. With seeds, those stay that an agent can reach from one. Without, all stay but
/// tiny islands: the largest island, and any that the bounds cut or an authored link ends on, never counts as tiny.
///
/// Warns of each seed that is off the surface, and throws `Exit::nothing_navigable` if all are.
[[nodiscard]] std::vector<bool> choose_islands(const Mesh& mesh, const Finder& finder, const Settings& settings,
                                               Warnings& warnings);

}  // namespace navbake::walk
