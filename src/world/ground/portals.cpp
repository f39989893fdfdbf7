#include "world/ground/portals.hpp"

#include "geometry/distance.hpp"
#include "world/ground/deck.hpp"

namespace navbake::world::ground {
namespace {

/// Calls `visit(Edge)`, at a height of zero, for each edge that has no neighbour in the polygon's own piece.
template <class Visit>
void for_each_open_edge(const Layer& layer, const format::WalkPolygon& floor, Visit&& visit) {
    for (int edge = 0; edge < floor.outline().size(); ++edge) {
        if (floor.neighbour(layer, edge) == kNoRegion)
            visit(Edge{flat(floor.outline()[edge]), flat(floor.outline().after(edge))});
    }
}

}  // namespace

std::optional<Edge> shared_stretch(const Edge& own, const Edge& other, double tolerance) {
    const Box near = Box{min(own.right, own.left), max(own.right, own.left)}.grown(tolerance);
    if (dot(own.left - own.right, other.left - other.right) >= 0 ||
        !near.touches({min(other.right, other.left), max(other.right, other.left)}))
        return std::nullopt;

    // An end of `own` is taken exactly, since a route through a corner must find the portal ending there.
    const auto on_own = [&](Vec3 p) {
        const Vec3 point = closest_on_segment(own.right, own.left, p);
        const Vec3 end = length_squared(point - own.right) < length_squared(point - own.left) ? own.right : own.left;
        return distance(point, end) < tolerance::kClipping ? end : point;
    };
    const auto is_on_other = [&](Vec3 p) {
        return distance(closest_on_segment(other.right, other.left, p), p) <= tolerance;
    };
    const Edge stretch{on_own(other.left), on_own(other.right)};
    if (distance(stretch.right, stretch.left) < tolerance || !is_on_other(stretch.right) || !is_on_other(stretch.left))
        return std::nullopt;
    return stretch;
}

void add_portals(LiveMesh& mesh, const Region& polygon, const std::function<bool(RegionId)>& is_wanted) {
    const Layer& layer = mesh.layer;
    const format::WalkPolygon floor(polygon);
    std::vector<Edge> edges;
    for_each_open_edge(layer, floor, [&](const Edge& edge) { edges.push_back(edge); });
    if (edges.empty()) return;

    const double same_line = same_line_for(layer.agent), step = highest_step_for(layer.agent);
    std::vector<Join> portals;
    layer.for_each_near(grown(bounds_of(polygon), same_line, step), [&](const Region& near) {
        if (near.id() == polygon.id() || !is_wanted(near.id())) return;

        // What was cut from one frame meets exactly, or not at all.
        const double slack = near.whole().frame == polygon.whole().frame ? tolerance::kContact : same_line;
        const format::WalkPolygon beyond(near);
        for_each_open_edge(layer, beyond, [&](const Edge& other) {
            for (const Edge& own : edges) {
                const std::optional<Edge> here = shared_stretch(own, other, slack);
                const std::optional<Edge> there = here ? shared_stretch(other, own, slack) : std::nullopt;
                if (!there) continue;

                const Vec3 middle = lerp(here->right, here->left, 0.5);
                const bool is_one_floor =
                    near.whole().frame == polygon.whole().frame && near.whole().index == polygon.whole().index;
                if (!is_one_floor && std::abs(floor.drop(middle).y - beyond.drop(middle).y) > step) continue;

                const Edge out{floor.drop(here->right), floor.drop(here->left)};
                const Edge back{beyond.drop(there->right), beyond.drop(there->left)};
                portals.push_back({polygon.id(), near.id(), out.right, out.left, out.right, out.left});
                portals.push_back({near.id(), polygon.id(), back.right, back.left, back.right, back.left});
            }
        });
    });
    for (const Join& portal : portals) mesh.add_join(portal);
}

}  // namespace navbake::world::ground
