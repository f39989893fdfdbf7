#include <fmt/core.h>

#include "format/cell.hpp"
#include "format/walk_polygon.hpp"
#include "geometry/components.hpp"
#include "inspect/verify/verify.hpp"

namespace navbake::inspect {
namespace {

using format::WalkPolygon;

/// How far `p` is to the left of the polygon's edge, seen from above.
double inside_by(const Polygon& outline, int edge, Vec3 p) {
    return turn(outline[edge], outline.after(edge), p) / flat_distance(outline[edge], outline.after(edge));
}

/// Whether `other` links back to `id` through an edge that runs along some of the one from `a` to `b`.
bool has_matching_edge(const Layer& layer, RegionId id, Vec3 a, Vec3 b, const WalkPolygon& other) {
    const Polygon& outline = other.outline();
    for (int edge = 0; edge < outline.size(); ++edge) {
        if (other.neighbour(layer, edge) != id) continue;
        if (std::max(std::abs(inside_by(outline, edge, a)), std::abs(inside_by(outline, edge, b))) >
            tolerance::kTransform)
            continue;
        const Vec3 along = flat(b - a);
        if (dot(outline[edge] - a, along) > 0 && dot(outline.after(edge) - b, along) < 0) return true;
    }
    return false;
}

Fault check_polygon(const Layer& layer, const Region& region) {
    const WalkPolygon floor(region);
    const Polygon& outline = floor.outline();
    if (floor.area() <= 0) return Warning{"has no area, or faces down", outline[0]};
    for (int edge = 0; edge < outline.size(); ++edge) {
        const Vec3 a = outline[edge], b = outline.after(edge);
        if (flat(a) == flat(b)) return Warning{"has an edge without length", a};
        for (const Vec3& corner : outline) {
            if (inside_by(outline, edge, corner) < -tolerance::kTransform) return Warning{"is not convex", corner};
        }
        const RegionId beyond = floor.neighbour(layer, edge);
        if (beyond != kNoRegion && !has_matching_edge(layer, region.id(), a, b, WalkPolygon(layer.region(beyond)))) {
            return Warning{fmt::format("links to region {}, which has no matching edge", beyond), lerp(a, b, 0.5)};
        }
    }
    return {};
}

Fault check_cell(const Layer& layer, const Region& region) {
    const format::Cell cell(region);
    if (cell.volume() <= 0) return Warning{"has no volume", region.frame.to_layer(cell.box().centre())};
    Fault fault;
    layer.for_each_neighbour(region, [&](const Region& other) {
        const Polygon portal = portal_between(region, other);
        if (portal.size() >= 3 &&
            distance(portal.centre(), closest_point(layer, other, portal.centre())) < tolerance::kTransform &&
            distance(portal.centre(), cell.closest_point(portal.centre())) < tolerance::kTransform) {
            return;
        }
        fault = {fmt::format("links to region {}, with which it shares no face", other.id()), cell.centre()};
    });
    return fault;
}

Fault check_adjacency(const Layer& layer, const Region& region) {
    Fault fault;
    layer.for_each_neighbour(region, [&](const Region& other) {
        bool links_back = false;
        layer.for_each_neighbour(other, [&](const Region& back) { links_back |= back.id() == region.id(); });
        if (links_back) return;
        fault = {fmt::format("links to region {}, which does not link back", other.id()), centre_of(layer, region)};
    });
    const double slack = layer.agent.cell + (layer.kind == LayerKind::fly ? 0 : layer.agent.climb);
    for (const Join& join : joins_of(layer, region.id())) {
        for (const auto& [end, id] : {std::pair{join.start_a, join.from},
                                      {join.start_b, join.from},
                                      {join.end_a, join.to},
                                      {join.end_b, join.to}}) {
            if (layer.exists(id) && distance(end, closest_point(layer, layer.region(id), end)) <= slack) continue;
            fault = {fmt::format("has a join of kind {} with an end off region {}", name_of(join.kind), id), end};
        }
    }
    return fault;
}

Fault check_index(const Layer& layer, const Region& region) {
    const Vec3 centre = centre_of(layer, region);
    bool found = false;
    layer.for_each_near(Box{centre, centre}.grown(tolerance::kTransform),
                        [&](const Region& near) { found |= near.id() == region.id(); });
    return found ? Fault() : Warning{"is missing from the spatial index", centre};
}

}  // namespace

Faults check_structure(const Layer& layer) {
    // Two labels for each region, which must agree: the first region of its stored component, and of its linked one.
    std::vector<RegionId> first_stored(layer.component_count, kNoRegion), first_linked;
    Components sets(layer.id_count);
    layer.for_each_region([&](const Region& region) {
        RegionId& first = first_stored[layer.components[region.id()]];
        first = std::min(first, region.id());
        layer.for_each_neighbour(region, [&](const Region& other) { sets.join(region.id(), other.id()); });
    });
    for (const format::StoredJoin& join : layer.joins) sets.join(join.from, join.to);
    for (RegionId id = 0; id < layer.id_count; ++id) first_linked.push_back(sets.root(id));

    return check_regions(layer, [&](const Region& region) {
        Fault fault;
        if (layer.kind == LayerKind::walk) fault = check_polygon(layer, region);
        if (layer.kind == LayerKind::fly) fault = check_cell(layer, region);
        if (!fault) fault = check_adjacency(layer, region);
        if (!fault) fault = check_index(layer, region);
        if (!fault && first_stored[layer.components[region.id()]] != first_linked[region.id()]) {
            fault = {"has a component that its links do not bear out", centre_of(layer, region)};
        }
        return fault;
    });
}

}  // namespace navbake::inspect
