#pragma once

#include "geometry/box_tree.hpp"
#include "walk/mesh.hpp"

namespace navbake::walk {

/// A point of the surface, in metres.
struct Spot {
    std::uint32_t facet = kNone;
    Vec3 at;
};

/// Finds places on a mesh whose facets no longer change. All of its lengths are metres.
class Finder {
public:
    Finder(const Mesh& mesh, const Gait& gait);

    /// The surface that a marker stands on: near it sideways, and below it rather than above.
    [[nodiscard]] std::optional<Spot> under(Vec3 marker) const;

    /// The facet's point that is nearest to `p` seen from above.
    [[nodiscard]] Vec3 closest(std::uint32_t facet, Vec3 p) const;

    [[nodiscard]] const BoxTree<double>& facets() const { return tree_; }

private:
    const Mesh& mesh_;
    Gait gait_;
    BoxTree<double> tree_;
};

}  // namespace navbake::walk
