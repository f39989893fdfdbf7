#pragma once
// Prepares meshes so that CSG on them succeeds, and its results so that they are the same on every run.

#include "geometry/triangle.hpp"

namespace navbake::hull {

struct Operands {
    std::vector<IndexedMesh> solids;
    /// What is open, crosses itself or faces inwards.
    std::vector<Triangle> art;

    /// Sorts each connected shell of one object into one or the other.
    void add(std::span<const Triangle> object);
};

/// The union of `solids` less `cutters`, in a fixed order. Pieces that touch only at faces, edges or corners would
/// not make a manifold, so each is first moved out by its own tiny distance, of at most `growth` metres.
/// Throws an `Error` if no choice of distances works.
[[nodiscard]] std::vector<Triangle> robust_csg(std::span<const IndexedMesh> solids,
                                               std::span<const IndexedMesh> cutters, double growth);

}  // namespace navbake::hull
