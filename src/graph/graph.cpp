#include "graph/graph.hpp"

#include "blob/file.hpp"
#include "blob/write.hpp"
#include "graph/stages.hpp"

namespace navbake::graph {

blob::Layer bake_graph(const format::Layer& surface, const Settings& settings) {
    const Rules rules(surface, settings);
    Network network = lay_grid(rules);
    if (settings.sparse) {
        repair_connectivity(network);  // tight places are repaired best while the grid round them is whole
        network = thin_out(network);
    }
    const std::vector<Join> jumps = add_jumps(network);
    repair_connectivity(network);
    if (network.size() == 0) throw Error(Exit::nothing_navigable, "the node filters leave no waypoint; relax them");
    return pack(network, jumps);
}

blob::Layer bake_graph(const blob::Layer& surface, const Settings& settings) {
    // Only the numbers of areas matter here, so the blob names as many as there can be.
    blob::Model model{.areas = std::vector<blob::Area>(256), .layers = {surface}};
    for (blob::Frame& frame : model.layers[0].frames) frame.part = 0;  // this blob lists no parts
    return bake_graph(blob::File::of(blob::write(model)).layer(), settings);
}

}  // namespace navbake::graph
