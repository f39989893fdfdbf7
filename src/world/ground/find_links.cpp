#include "world/ground/find_links.hpp"

#include "geometry/distance.hpp"
#include "walk/links/links.hpp"
#include "world/ground/portals.hpp"

namespace navbake::world::ground {
namespace {

using Polygons = walk::LinkSurface::Polygons;

/// In cells.
constexpr double kShortestWall = 0.1;

/// Without their walls.
Polygons polygons_in(const Surface& surface, const Box& box) {
    std::vector<std::pair<std::vector<Vec3>, format::SourcePolygon>> found;
    surface.for_each_bare(box, [&](const Region& whole, const Polygon& outline) {
        const format::WalkPolygon floor(whole);
        std::vector<Vec3>& corners = found.emplace_back(std::vector<Vec3>(), whole.whole()).first;
        for (const Vec3& corner : outline) corners.push_back(floor.drop(corner));
    });
    // Ties between polygons must not depend on when their parts came.
    std::ranges::stable_sort(
        found, {}, [](const auto& polygon) -> const auto& { return polygon.first; });

    Polygons polygons;
    for (const auto& [corners, whole] : found) {
        polygons.outlines.add(corners);
        polygons.detail.add(surface_within({*whole.frame, whole.index}, Polygon(corners)));
    }
    return polygons;
}

/// The fractions of an edge, in order, beyond which the floor goes on.
std::vector<std::pair<double, double>> open_fractions(const walk::LinkSurface& surface, std::uint32_t polygon,
                                                      const Edge& edge, const Agent& agent) {
    const Edge own{flat(edge.right), flat(edge.left)};
    std::vector<std::pair<double, double>> open;
    surface.for_each(grown({min(edge.right, edge.left), max(edge.right, edge.left)}, same_line_for(agent), kHuge),
                     [&](std::uint32_t other) {
                         const Polygon outline = surface.outline(other);
                         for (int i = 0; i < outline.size() && other != polygon; ++i) {
                             const std::optional<Edge> shared =
                                 shared_stretch(own, {flat(outline[i]), flat(outline.after(i))}, same_line_for(agent));
                             if (!shared) continue;
                             const Vec3 middle = lerp(shared->right, shared->left, 0.5);
                             if (std::abs(surface.closest(polygon, middle).y - surface.closest(other, middle).y) >
                                 highest_step_for(agent))
                                 continue;
                             open.emplace_back(closest_fraction(own.right, own.left, shared->right),
                                               closest_fraction(own.right, own.left, shared->left));
                         }
                     });
    std::ranges::sort(open);
    return open;
}

/// Adds the walls that lie within the sides of `square`.
void add_walls(Polygons& polygons, const Box& square, const Agent& agent) {
    const walk::LinkSurface surface(polygons);
    for (std::uint32_t polygon = 0; polygon < surface.size(); ++polygon) {
        const Polygon outline = surface.outline(polygon);
        for (int i = 0; i < outline.size(); ++i) {
            const Interval inside = clip_segment(grown(square, 0, kHuge), outline[i], outline.after(i));
            if (inside.empty()) continue;

            const Edge edge{lerp(outline[i], outline.after(i), inside.enter),
                            lerp(outline[i], outline.after(i), inside.leave)};
            std::vector<std::pair<double, double>> open = open_fractions(surface, polygon, edge, agent);
            open.emplace_back(1, 1);
            double at = 0;
            for (const auto& [enter, leave] : open) {
                if ((enter - at) * flat_distance(edge.right, edge.left) > kShortestWall * agent.cell)
                    polygons.walls.items.push_back(
                        {lerp(edge.right, edge.left, at), lerp(edge.right, edge.left, enter)});
                at = std::max(at, leave);
            }
        }
        polygons.walls.close();
    }
}

}  // namespace

JumpReach reach_of(const Jumps& jumps, const Agent& agent) {
    const double overhang = 2 * (std::max(agent.radius, ledge_margin_of(agent)) + agent.cell);
    return {.sideways = overhang + jumps.across + 2 * (agent.radius + agent.cell),
            .vertically = std::max({jumps.down, jumps.mantle, jumps.across / 4}) + agent.climb + agent.height};
}

std::optional<std::vector<Join>> generate_jumps(const Deck& deck, const Surface& surface, Tile tile,
                                                const Jumps& longest) {
    const JumpReach reach = reach_of(longest, deck.agent);
    const Box column = deck.column_of(tile, 0);
    if (column.empty()) return std::nullopt;

    const Box range = grown(column, reach.sideways, reach.vertically);
    std::vector<PartPointer> parts = deck.parts_near(range);
    std::erase_if(parts, [](const PartPointer& part) { return part->instances.empty(); });

    Jumps jumps;
    bool is_shared = false;
    for (const PartPointer& part : parts) {
        if (!deck.owns(*part)) continue;
        const bool knows_limits = part->asset->blob->format_version > 1 || ground_of(*part).jumps.any();
        jumps = max(jumps, knows_limits ? ground_of(*part).jumps : longest);
        const Box near = grown(intersection(deck.bounds_of(*part), column), reach.sideways, reach.vertically);
        const auto is_near = [&](const PartPointer& other) {
            return !other->is_baked_with(*part) && deck.bounds_of(*other).touches(near);
        };
        is_shared = is_shared || (deck.bounds_of(*part).touches(column) && std::ranges::any_of(parts, is_near));
    }
    if (!is_shared) return std::nullopt;
    if (!jumps.any()) return std::vector<Join>();

    Polygons polygons = polygons_in(surface, range);
    // A wall along the line between two tiles belongs to one of them.
    add_walls(polygons, column.moved(Vec3::all(tolerance::kNegligible)), deck.agent);
    const walk::Settings wanted{
        .agent = deck.agent, .jump_down = jumps.down, .jump_across = jumps.across, .mantle = jumps.mantle};
    return walk::find_jumps(walk::LinkSurface(std::move(polygons)), deck.obstacles(), wanted);
}

Box range_of_marker(Vec3 marker, const Agent& agent) {
    return grown({marker, marker}, agent.height + agent.radius + agent.cell, 2 * agent.height);
}

std::optional<Join> land(const Deck& deck, const Surface& surface, Join markers) {
    const Agent& agent = deck.agent;
    for (Vec3* end : {&markers.start_a, &markers.end_a}) {
        const walk::LinkSurface near(polygons_in(surface, range_of_marker(*end, agent)));
        const auto landed = walk::place_link_end(near, deck.obstacles(), agent, *end, agent.height + agent.radius);
        if (!landed) return std::nullopt;
        *end = landed->at;
    }
    markers.start_b = markers.start_a;
    markers.end_b = markers.end_a;
    return markers;
}

}  // namespace navbake::world::ground
