#include <fmt/core.h>

#include "format/walk_polygon.hpp"
#include "graph/stages.hpp"

namespace navbake::graph {
namespace {

/// In spacings: a little more than a diagonal.
constexpr double kReach = 1.5;
constexpr double kMostNodes = 20e6;

void check_count(const Rules& rules) {
    double area = 0;
    rules.surface.for_each_region([&](const format::Region& region) { area += format::WalkPolygon(region).area(); });
    if (const double count = area / (rules.spacing * rules.spacing); count > kMostNodes) {
        throw Error(Exit::limit_passed,
                    fmt::format("--spacing {} would make {:.0f} waypoints, and the limit is {:.0f}; raise it",
                                rules.spacing, count, kMostNodes));
    }
}

void fill(Network& network, const format::Region& region) {
    const double spacing = network.rules().spacing;
    const format::WalkPolygon floor(region);
    const Box bounds = floor.outline().bounds().grown(tolerance::kArithmetic);
    const Int3 lo = ceil_to_int(bounds.lo / spacing), hi = floor_to_int(bounds.hi / spacing);
    for (int z = lo.z; z <= hi.z; ++z) {
        for (int x = lo.x; x <= hi.x; ++x) {
            const Vec3 p{x * spacing, 0, z * spacing};
            if (!floor.contains(p)) continue;
            if (const std::optional<Node> node = network.rules().node_at({region.id(), p})) network.add(*node);
        }
    }
}

bool is_amid_flat_ground(const Network& grid, NodeId id) {
    const Network::Sectors& links = grid.links(id);
    for (int sector = 0; sector < 8; ++sector) {
        const NodeId a = links[sector], b = links[(sector + 4) % 8];
        if (a == kNoNode || b == kNoNode || grid.node(a).area != grid.node(id).area) return false;
        if (distance(lerp(grid.point(a), grid.point(b), 0.5), grid.point(id)) > 2 * grid.rules().step.y) return false;
    }
    return true;
}

}  // namespace

Network lay_grid(const Rules& rules) {
    check_count(rules);
    Network network(rules, kReach * rules.spacing);
    rules.surface.for_each_region([&](const format::Region& region) { fill(network, region); });
    for (NodeId id = 0; id < network.size(); ++id) network.link_round(id, network.reach());
    return network;
}

Network thin_out(const Network& grid) {
    const Rules& rules = grid.rules();
    // The middle of a square of the coarser grid must still snap to a corner.
    const int stride = std::max(2, floor_to_int(runtime::default_snap(rules.surface) * 1.4 / rules.spacing));
    Network thin(rules, grid.reach() * stride);
    std::vector<NodeId> kept(grid.size(), kNoNode);
    for (NodeId id = 0; id < grid.size(); ++id) {
        const Vec3 at = grid.point(id) / rules.spacing;
        const bool is_coarse = round_to_int(at.x) % stride == 0 && round_to_int(at.z) % stride == 0;
        if (is_coarse || !is_amid_flat_ground(grid, id)) kept[id] = thin.add(grid.node(id));
    }
    for (NodeId id = 0; id < grid.size(); ++id) {
        for (const NodeId next : grid.links(id)) {
            if (next != kNoNode && kept[id] != kNoNode && kept[next] != kNoNode)
                thin.link(kept[id], kept[next], Climbing::allowed);
        }
    }
    for (NodeId id = 0; id < thin.size(); ++id) thin.link_round(id, thin.reach());
    return thin;
}

}  // namespace navbake::graph
