#include "world/graph/baked_graph.hpp"

#include "format/walk_polygon.hpp"

namespace navbake::world::graph {
namespace {

/// In cells: how far single precision moves the end of a link from its waypoint.
constexpr double kAtWaypoint = 1.0 / 64;

bool is_beyond_corner(const format::Sector& sector, Vec3 p) {
    const Int3 square = floor_to_int(p / sector.size);
    return square.x != sector.x && square.z != sector.z;
}

}  // namespace

BakedGraph::BakedGraph(const Part& part, const Transform& to_layer, LiveMesh& mesh) {
    const Layer& source = part.layer();
    for (const Frame& frame : source.frames) {
        if (part.has(frame)) frames.push_back(&mesh.add_frame(part, source, frame, to_layer));
    }
    source.for_each_region([&](const Region& node) {
        node.piece().for_each_neighbour(node.index, [&](std::uint32_t next) {
            if (next > node.index)
                longest_link =
                    std::max(longest_link, flat_distance(waypoint(node), format::waypoint({node.frame, next})));
        });
    });

    find_links(part);
    std::vector<Box> bounds;
    for (Link& link : links_) {
        link.from = to_layer(link.from);
        link.to = to_layer(link.to);
        bounds.push_back({min(link.from, link.to), max(link.from, link.to)});
        longest_link = std::max(longest_link, flat_distance(link.from, link.to));
    }
    tree_ = BoxTree<double>(bounds);
}

void BakedGraph::find_links(const Part& part) {
    const Layer& source = part.layer();
    const auto point = [&](RegionId id) { return waypoint(source.region(id)); };
    for (const Seam& seam : source.seams) {
        if (seam.from < seam.to) links_.push_back({.from = point(seam.from), .to = point(seam.to)});
    }
    for (const format::StoredJoin& join : source.joins) {
        if (join.kind != JoinKind::bridge) continue;
        links_.push_back({.from = point(join.from),
                          .to = point(join.to),
                          .is_bridge = true,
                          .marks = part.marks_of(source, source.zone_of(join))});
    }
    const std::optional<format::Sector> sector = format::sector_of(*part.asset->blob);
    if (!sector) return;
    for (const auto& [link, marks] : format::exits_of(*part.asset->blob, source)) {
        links_.push_back({.from = link.start_a,
                          .to = link.end_a,
                          .is_bridge = link.kind == JoinKind::bridge,
                          .is_diagonal = is_beyond_corner(*sector, link.end_a),
                          .marks = part.marks_of(marks)});
    }
}

void BakedGraph::relink(const Box& box, std::span<const Box> disturbances, const Layer& surface, LiveMesh& mesh,
                        Names& names) const {
    tree_.for_each(box, [&](std::uint32_t index) {
        const Link& link = links_[index];
        const std::optional<RegionId> from = baked_waypoint_at(mesh.layer, link.from, kAtWaypoint * surface.agent.cell);
        const std::optional<RegionId> to = baked_waypoint_at(mesh.layer, link.to, kAtWaypoint * surface.agent.cell);
        if (!from || !to || from == to) return;
        mesh.remove_seam(*from, *to);
        mesh.remove_joins(*from, [&](const Join& join) { return join.to == to && join.kind == JoinKind::bridge; });

        const Box bounds{min(link.from, link.to), max(link.from, link.to)};
        if (std::ranges::any_of(disturbances, [&](const Box& disturbed) { return disturbed.touches(bounds); })) return;
        if (link.is_diagonal && !is_on_surface(surface, link.from, link.to)) return;
        if (link.is_bridge) {
            mesh.add_join({*from, *to, link.from, link.from, link.to, link.to, JoinKind::bridge},
                          names.zone(link.marks));
        } else {
            mesh.add_seam(*from, *to);
        }
    });
}

}  // namespace navbake::world::graph
