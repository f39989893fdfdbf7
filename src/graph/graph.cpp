#include "graph/graph.hpp"

#include "blob/file.hpp"
#include "blob/read.hpp"
#include "graph/stages.hpp"

namespace navbake::graph {
namespace {

/// The surface without what refers to the rest of its own blob, or what only a search of it would need.
std::shared_ptr<const blob::Layer> embedded(const format::Layer& surface) {
    blob::Layer layer = blob::read(surface);
    for (blob::Frame& frame : layer.frames) frame.part = 0;
    layer.costs = {};
    return std::make_shared<const blob::Layer>(std::move(layer));
}

}  // namespace

blob::Layer bake_graph(const format::Layer& surface, const Settings& settings) {
    const Rules rules(surface, settings);
    Network network = lay_grid(rules);
    if (settings.sparse) {
        repair_connectivity(network);  // tight places are repaired best while the grid round them is whole
        network = thin_out(network);
    }
    const std::vector<Jump> jumps = add_jumps(network);
    repair_connectivity(network);
    if (network.size() == 0) throw Error(Exit::nothing_navigable, "the node filters leave no waypoint; relax them");
    blob::Layer graph = pack(network, jumps);
    graph.surface = embedded(surface);
    return graph;
}

blob::Layer bake_graph(const blob::Layer& surface, const Settings& settings) {
    return bake_graph(blob::File::of(surface).layer(), settings);
}

}  // namespace navbake::graph
