#pragma once

#include "format/sector.hpp"
#include "world/graph/surface.hpp"

namespace navbake::world::graph {

/// The baked waypoints of one part in a live layer.
class BakedGraph {
public:
    /// Adds the part's frames to `mesh`. `to_layer` leads from the part's space to the mesh's.
    BakedGraph(const Part& part, const Transform& to_layer, LiveMesh& mesh);

    std::vector<const Frame*> frames;
    /// Seen from above, in metres.
    double longest_link = 0;

    /// Makes anew the links that touch `box` and that no piece holds: seams, bridges and a sector's exits. Those that
    /// touch a disturbance, or lack an end, are left out.
    void relink(const Box& box, std::span<const Box> disturbances, const Layer& surface, LiveMesh& mesh,
                Names& names) const;

private:
    struct Link {
        Vec3 from, to;
        /// A bridge leads one way, and has marks of its own.
        bool is_bridge = false;
        /// An exit to a sector that shares only a corner with this one. It passes over a third.
        bool is_diagonal = false;
        Marks marks;
    };

    void find_links(const Part& part);

    std::vector<Link> links_;
    BoxTree<double> tree_;
};

}  // namespace navbake::world::graph
