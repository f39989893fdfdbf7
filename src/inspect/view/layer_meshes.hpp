#pragma once

#include "inspect/regions.hpp"
#include "inspect/view/payload.hpp"

namespace navbake::inspect {

/// All that the viewer can draw of a layer.
struct LayerMeshes {
    /// Triangles.
    PageMesh faces, walls;
    /// Lines. Stitches are the portals and bridges between frames; jumps are all other joins.
    PageMesh outlines, portals, links, stitches, jumps;
    /// Points.
    PageMesh waypoints;
};

[[nodiscard]] LayerMeshes meshes_of(const Layer& layer);

}  // namespace navbake::inspect
