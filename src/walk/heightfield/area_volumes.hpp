#pragma once

#include "geometry/box_tree.hpp"
#include "walk/heightfield/heightfield.hpp"

namespace navbake::walk {

/// Marks each sample where the agent's cylinder can touch an area volume, and where its axis can. A sample counts if
/// any point of its square does, so no volume is too thin to be marked.
class AreaMarker {
public:
    explicit AreaMarker(const scene::Scene& scene);

    [[nodiscard]] bool reaches(const Heightfield& field, const GridSettings& grid) const;

    /// Splits spans where their marks change, and sets their zones and area types.
    void mark(Heightfield& field, const GridSettings& grid) const;

private:
    std::vector<blob::AreaVolume> volumes_;
    BoxTree<double> tree_;
};

}  // namespace navbake::walk
