#include "inspect/regions.hpp"

#include <fmt/core.h>

#include "format/cell.hpp"
#include "geometry/distance.hpp"

namespace navbake::inspect {

using format::Cell;
using format::WalkPolygon;

Vec3 centre_of(const Layer& layer, const Region& region) {
    if (layer.kind == LayerKind::fly) return Cell(region).centre();
    if (layer.kind == LayerKind::graph) return waypoint(region);
    const WalkPolygon floor(region);
    return floor.drop(floor.outline().centre());
}

Box bounds_of(const Layer& layer, const Region& region) {
    Box bounds;
    for_each_face(layer, region, [&](const Polygon& face) { bounds.add(face.bounds()); });
    if (bounds.empty()) bounds.add(centre_of(layer, region));
    return bounds;
}

Vec3 closest_point(const Layer& layer, const Region& region, Vec3 p) {
    if (layer.kind == LayerKind::fly) return Cell(region).closest_point(p);
    return layer.kind == LayerKind::walk ? WalkPolygon(region).closest_point(p) : waypoint(region);
}

double measure_of(const Layer& layer, const Region& region) {
    if (layer.kind == LayerKind::fly) return Cell(region).volume();
    return layer.kind == LayerKind::walk ? WalkPolygon(region).area() : 1;
}

const char* measure_name(LayerKind kind) {
    return kind == LayerKind::walk ? "area" : kind == LayerKind::fly ? "volume" : "nodes";
}

std::string measure_text(LayerKind kind, double measure) {
    if (kind == LayerKind::graph) return fmt::format("{:.0f} nodes", measure);
    return fmt::format("{:.{}f} {}", measure, measure < 1000 ? 2 : 0, kind == LayerKind::walk ? "m2" : "m3");
}

void for_each_face(const Layer& layer, const Region& region, const std::function<void(const Polygon&)>& visit) {
    if (layer.kind == LayerKind::walk) {
        const WalkPolygon floor(region);
        for (int index = 0; index < floor.triangle_count(); ++index) visit(Polygon(floor.triangle(index)));
    } else if (layer.kind == LayerKind::fly) {
        const Cell cell(region);
        for (int index = 0; index < cell.face_count(); ++index) {
            if (const Polygon face = cell.face(index); face.size() >= 3) visit(face);
        }
    }
}

void for_each_triangle(const Layer& layer, const Region& region, const std::function<void(const Triangle&)>& visit) {
    for_each_face(layer, region, [&](const Polygon& face) {
        for (int i = 1; i + 1 < face.size(); ++i) visit({face[0], face[i], face[i + 1]});
    });
}

std::vector<Join> joins_of(const Layer& layer, RegionId id) {
    std::vector<Join> joins;
    for (const auto& stored : layer.joins_from(id)) joins.push_back(layer.join(stored));
    return joins;
}

std::vector<Plane> planes_of(const Region& cell) {
    const Cell shape(cell);
    std::vector<Plane> planes;
    for (int axis = 0; axis < 3; ++axis) {
        Vec3 normal;
        normal[axis] = 1;
        planes.insert(planes.end(), {{normal, shape.box().hi[axis]}, {-normal, -shape.box().lo[axis]}});
    }
    planes.insert(planes.end(), shape.cuts().begin(), shape.cuts().end());
    for (Plane& plane : planes) plane = moved(plane, cell.frame.to_layer);
    return planes;
}

Plane moved(const Plane& plane, const Transform& map) {
    const Vec3 normal = normalized(map.direction(plane.normal));
    return {normal, dot(normal, map(plane.normal * plane.offset))};
}

Plane wall_through(Vec3 a, Vec3 b) {
    const Vec3 outwards = normalized(cross(flat(b - a), {0, 1, 0}));
    return {outwards, dot(outwards, a)};
}

std::vector<Segment> trace_edge(const WalkPolygon& floor, int edge) {
    const Vec3 from = floor.outline()[edge], to = floor.outline().after(edge);
    const auto on_edge = [&](Vec3 p) {
        return distance(flat(p), closest_on_flat_segment(from, to, p)) < tolerance::kTransform;
    };
    std::vector<Segment> segments;
    for (int index = 0; index < floor.triangle_count(); ++index) {
        const Triangle t = floor.triangle(index);
        for (int i = 0; i < 3; ++i) {
            if (on_edge(t[i]) && on_edge(t[(i + 1) % 3])) segments.push_back({t[i], t[(i + 1) % 3]});
        }
    }
    if (segments.empty()) segments.push_back({from, to});
    return segments;
}

std::vector<Segment> walls_along(const Layer& layer, RegionId id, const Segment& stretch) {
    const auto [a, b] = stretch;
    const Plane wall = wall_through(a, b);
    std::vector<std::pair<double, double>> gaps{{1, 1}};
    for (const Join& join : joins_of(layer, id)) {
        const double off_line = std::max(std::abs(wall.excess(join.start_a)), std::abs(wall.excess(join.start_b)));
        if (join.kind != JoinKind::portal || off_line > layer.agent.cell / 4) continue;
        gaps.emplace_back(std::minmax({closest_fraction(flat(a), flat(b), flat(join.start_a)),
                                       closest_fraction(flat(a), flat(b), flat(join.start_b))}));
    }
    std::sort(gaps.begin(), gaps.end());
    std::vector<Segment> walls;
    double reached = 0;
    for (const auto& [opens, closes] : gaps) {
        if (opens > reached + tolerance::kSingle) walls.push_back({lerp(a, b, reached), lerp(a, b, opens)});
        reached = std::max(reached, closes);
    }
    return walls;
}

RegionId nearest_region(const Layer& layer, Vec3 p, double reach) {
    std::pair best{reach, kNoRegion};
    const auto consider = [&](const Region& region) {
        best = std::min(best, {distance(p, closest_point(layer, region, p)), region.id()});
    };
    if (std::isinf(reach)) {
        layer.for_each_region(consider);
    } else {
        layer.for_each_near(Box{p, p}.grown(reach), consider);
    }
    return best.second;
}

}  // namespace navbake::inspect
