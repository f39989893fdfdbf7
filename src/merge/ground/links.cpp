#include "walk/links/links.hpp"

#include <fmt/format.h>

#include <set>

#include "blob/finish.hpp"
#include "geometry/distance.hpp"
#include "merge/ground/outline.hpp"
#include "merge/ground/stages.hpp"

namespace navbake::merge {
namespace {

/// In cells: the shortest wall that is probed, and how far from its edge a portal may lie.
constexpr double kShortestWall = 0.1;

/// Adds the stretches of an edge that none of the polygon's portals covers.
void add_walls(Vec3 a, Vec3 b, std::span<const Join> portals, double shortest,
               std::vector<walk::LinkSurface::Wall>& walls) {
    std::vector<std::pair<double, double>> covered{{1, 1}};
    const auto fraction = [&](Vec3 p) { return closest_fraction(flat(a), flat(b), flat(p)); };
    const auto is_on_edge = [&](Vec3 p) { return flat_distance(lerp(a, b, fraction(p)), p) < shortest; };
    for (const Join& portal : portals) {
        if (is_on_edge(portal.start_a) && is_on_edge(portal.start_b))
            covered.emplace_back(std::minmax({fraction(portal.start_a), fraction(portal.start_b)}));
    }
    std::ranges::sort(covered);
    double at = 0;
    for (const auto& [enter, leave] : covered) {
        if ((enter - at) * flat_distance(a, b) > shortest) walls.push_back({lerp(a, b, at), lerp(a, b, enter)});
        at = std::max(at, leave);
    }
}

walk::LinkSurface surface_of(const blob::Layer& layer) {
    std::vector<bool> is_removed(blob::first_regions(layer).back());
    for (const RegionId id : layer.removed) is_removed[id] = true;
    std::vector<std::pair<std::uint32_t, Join>> leaving;
    leaving.reserve(layer.joins.size());
    for (const Join& portal : layer.joins) leaving.emplace_back(portal.from, portal);
    const auto portals = Lists<Join>::grouped(is_removed.size(), leaving);

    walk::LinkSurface::Polygons polygons;
    RegionId first = 0;
    for (const blob::Frame& frame : layer.frames) {
        const blob::Piece& piece = layer.pieces[frame.piece];
        for (std::uint32_t i = 0; i < piece.size(); ++i) {
            const Polygon outline = is_removed[first + i] ? Polygon() : outline_of(piece, frame, i);
            polygons.outlines.add(outline.corners());
            polygons.detail.add(outline.empty() ? std::vector<Triangle>() : merge::surface_of(piece, frame, i));
            for (int edge = 0; edge < outline.size(); ++edge) {
                if (const RegionId next = piece.links[i][edge]; next != kNoRegion && !is_removed[first + next])
                    continue;
                add_walls(outline[edge], outline.after(edge), portals[first + i], kShortestWall * layer.agent.cell,
                          polygons.walls.items);
            }
            polygons.walls.close();
        }
        first += piece.size();
    }
    return walk::LinkSurface(std::move(polygons));
}

}  // namespace

void add_links(blob::Layer& layer, std::span<const Join> links, const Collision& collision, const Jumps& jumps,
               Warnings& warnings) {
    if (links.empty() && std::max({jumps.down, jumps.across, jumps.mantle}) <= 0) return;
    const walk::LinkSurface surface = surface_of(layer);
    const TriangleSource obstacles = collision.source();
    const Agent& agent = layer.agent;
    const auto place = [&](Vec3 end) {
        return walk::place_link_end(surface, obstacles, agent, end, agent.height + agent.radius);
    };

    std::set<std::uint16_t> reported;
    for (const Join& link : links) {
        const std::optional<walk::SurfacePoint> from = place(link.start_a), to = place(link.end_a);
        if (from && to) {
            layer.joins.push_back(
                {from->poly, to->poly, from->at, from->at, to->at, to->at, link.kind, link.area, link.name});
        } else if (link.name != 0 && reported.insert(link.name).second) {
            warnings.push_back({fmt::format("the link '{}' is dropped, since an end is off the walk surface or another "
                                            "part covers it; move one of them",
                                            layer.link_names[link.name - 1]),
                                from ? link.end_a : link.start_a});
        }
    }
    const walk::Settings wanted{
        .agent = agent, .jump_down = jumps.down, .jump_across = jumps.across, .mantle = jumps.mantle};
    std::ranges::copy(walk::find_jumps(surface, obstacles, wanted), std::back_inserter(layer.joins));
}

}  // namespace navbake::merge
