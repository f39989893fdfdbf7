#include <set>

#include "geometry/distance.hpp"
#include "walk/links/links.hpp"

namespace navbake::walk {
namespace {

/// A marker at eye level is nearer to the storey above than to its own. So a metre up to a floor counts this many
/// times, and a metre down that much less.
constexpr double kUpwardWeight = 2;
/// In metres: a marker this near to a wall is on it, and belongs to neither side.
constexpr double kOnWall = 0.02;

enum class Sight : std::uint8_t {
    clear,
    /// The marker is sunk into a wall, and the point lies before that wall.
    from_inside,
    hidden,
};

/// Looks level, above whatever the agent steps over. A floor between the two hides nothing.
Sight sight_of(const TriangleSource& obstacles, const Agent& agent, Vec3 marker, Vec3 point) {
    marker.y = point.y = std::max(marker.y + kOnWall, point.y + (agent.climb + agent.height) / 2);
    const double span = distance(marker, point);
    Sight sight = Sight::clear;
    obstacles({min(marker, point), max(marker, point)}, [&](const Triangle& triangle) {
        const std::optional<double> fraction = crossing(marker, point, triangle);
        if (!fraction || *fraction * span <= kOnWall) return;
        const bool leaves_solid = dot(area_normal(triangle), point - marker) > 0 && *fraction * span <= agent.cell;
        sight = std::max(sight, leaves_solid ? Sight::from_inside : Sight::hidden);
    });
    return sight;
}

void add_authored_links(PolyMesh& mesh, const LinkSurface& surface, const TriangleSource& obstacles,
                        std::span<const scene::Link> links, const Settings& settings, Warnings& warnings) {
    const Agent& agent = settings.agent;
    const auto place = [&](Vec3 marker) {
        return place_link_end(surface, obstacles, agent, marker, agent.height + agent.radius);
    };
    for (std::size_t index = 0; index < links.size(); ++index) {
        const scene::Link& link = links[index];
        const std::optional<SurfacePoint> from = place(link.from), to = place(link.to);
        if (from && to) {
            mesh.joins.push_back({from->poly, to->poly, from->at, from->at, to->at, to->at, JoinKind::authored,
                                  link.area, std::uint16_t(index + 1)});
            if (link.two_way) mesh.joins.push_back(mesh.joins.back().reversed());
        } else if (const Vec3 end = from ? link.to : link.from;
                   !settings.is_part && (!settings.bounds || settings.bounds->contains(end))) {
            warnings.push_back({"left out the link " + link.name +
                                    ", which has an end off the walk surface or behind a wall; move it nearer to "
                                    "open floor",
                                end});
        }
    }
}

}  // namespace

std::optional<SurfacePoint> place_link_end(const LinkSurface& surface, const TriangleSource& obstacles,
                                           const Agent& agent, Vec3 marker, double reach) {
    const Box range{marker - Vec3{reach, 2 * agent.height, reach}, marker + Vec3{reach, agent.height, reach}};
    std::set<std::tuple<double, std::uint32_t, Vec3>> candidates;
    surface.for_each(range, [&](std::uint32_t poly) {
        const Vec3 at = surface.closest(poly, marker);
        Vec3 way = at - marker;
        way.y *= way.y > 0 ? kUpwardWeight : 1 / kUpwardWeight;
        if (range.contains(at)) candidates.emplace(length(way), poly, at);
    });

    std::optional<SurfacePoint> before_wall;
    double limit = kHuge;
    for (const auto& [away, poly, at] : candidates) {
        if (away > limit) break;
        const Sight sight = sight_of(obstacles, agent, marker, at);
        if (sight == Sight::clear) return SurfacePoint{poly, at};
        if (sight == Sight::hidden || before_wall) continue;
        // The wall may be a sheet. The marker's own side then has floor within a radius and a cell or two more.
        before_wall = {poly, at};
        limit = away + agent.radius + 2 * agent.cell;
    }
    return before_wall;
}

void add_links(PolyMesh& mesh, const scene::Scene& scene, const Settings& settings, Warnings& warnings) {
    if (scene.links.empty() && std::max({settings.jump_down, settings.jump_across, settings.mantle}) <= 0) return;
    const LinkSurface surface(mesh, GridSettings(settings.agent, settings.bounds));
    const std::vector<Triangle> triangles = obstacles_of(scene);
    const TriangleTree tree(triangles);
    add_authored_links(mesh, surface, source_of(tree), scene.links, settings, warnings);
    std::ranges::copy(find_jumps(surface, source_of(tree), settings), std::back_inserter(mesh.joins));
}

}  // namespace navbake::walk
