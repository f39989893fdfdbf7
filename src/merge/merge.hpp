#pragma once
// Joins baked parts into one navigation mesh. `blob::read` gives a part's model, and `blob::write` takes the result.

#include <map>

#include "blob/model.hpp"

namespace navbake::merge {

struct Placement {
    /// Goes before the names of its volumes, unless it is empty.
    std::string name;
    /// Baked with its collision geometry. Placements that point at one model share its records in the result.
    const blob::Model* source = nullptr;
    /// Rigid, in the axes of the parts' input.
    Transform transform;
};

struct Settings {
    /// The most bridges over one seam between flight volumes that do not overlap.
    int stitch = 8;
    /// If there are any, only what is reachable from them is kept. In the axes of the parts' input.
    std::vector<Vec3> seeds;
    /// Keeps the tiny pockets that carving leaves, too.
    bool keep_islands = false;
    /// By layer name: which links to generate on the ground.
    std::map<std::string, Jumps> jumps;
    /// By layer name: seeds that take the place of `seeds`.
    std::map<std::string, std::vector<Vec3>> layer_seeds;
};

/// Merges the walk and fly layers of the parts, which must have the same layers for the same agents.
/// The result keeps their collision geometry, so it can be a part itself. Its notes say what stays apart.
/// Throws an `Error` that names the part. The result does not depend on the thread count.
[[nodiscard]] blob::Model merge(std::span<const Placement> placements, const Settings& settings);

}  // namespace navbake::merge
