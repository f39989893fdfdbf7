#include "inspect/diff/overlap.hpp"

#include "format/cell.hpp"
#include "format/walk_polygon.hpp"

namespace navbake::inspect {
namespace {

/// Metres or lattice steps. A shape this little past a plane only touches it.
constexpr double kTouching = tolerance::kTransform;

/// A part of a polygon.
struct ClippedPolygon {
    Polygon outline;

    [[nodiscard]] std::span<const Vec3> corners() const { return outline.corners(); }
    void clip(const Plane& plane) { outline.clip(plane); }
};

/// A part of a cell, in the cell's lattice.
class ClippedCell {
public:
    explicit ClippedCell(const format::Cell& cell) : box_(cell.box()), cuts_(cell.cuts().begin(), cell.cuts().end()) {
        find_corners();
    }

    [[nodiscard]] std::span<const Vec3> corners() const { return corners_; }
    [[nodiscard]] double volume() const { return cut_box_volume(box_, cuts_); }

    void clip(const Plane& plane) {
        const int axis = largest_axis(abs(plane.normal));
        if (std::abs(plane.normal[axis]) < 1) {
            cuts_.push_back(plane);
        } else {
            (plane.normal[axis] > 0 ? box_.hi : box_.lo)[axis] = plane.offset / plane.normal[axis];
        }
        find_corners();
    }

private:
    void find_corners() {
        corners_.clear();
        if (cuts_.empty()) {
            for (int index = 0; index < 8; ++index) corners_.push_back(box_.corner(index));
            return;
        }
        for (int index = 0; index < 6 + int(cuts_.size()); ++index) {
            const Polygon face = cut_box_face(box_, cuts_, index);
            corners_.insert(corners_.end(), face.begin(), face.end());
        }
    }

    Box box_;
    std::vector<Plane> cuts_;
    std::vector<Vec3> corners_;
};

template <class Shape>
bool reaches_past(const Shape& shape, const Plane& plane) {
    const std::span corners = shape.corners();
    return std::any_of(corners.begin(), corners.end(), [&](Vec3 p) { return plane.excess(p) > kTouching; });
}

/// Takes out of `shapes` each part that lies inside all the planes and that `take(part)` accepts.
template <class Shape, class Take>
void subtract(std::vector<Shape>& shapes, std::span<const Plane> planes, Take&& take) {
    std::vector<Shape> rest;
    for (Shape& shape : shapes) {
        const auto misses = [](const Shape& part, const Plane& plane) { return !reaches_past(part, plane.flipped()); };
        if (std::any_of(planes.begin(), planes.end(), [&](const Plane& plane) { return misses(shape, plane); })) {
            rest.push_back(std::move(shape));
            continue;
        }
        const std::size_t kept = rest.size();
        Shape inside = shape;
        const bool intersects = std::all_of(planes.begin(), planes.end(), [&](const Plane& plane) {
            if (misses(inside, plane)) return false;
            if (!reaches_past(inside, plane)) return true;
            rest.emplace_back(inside).clip(plane.flipped());
            inside.clip(plane);
            return true;
        });
        if (intersects && take(inside)) continue;
        rest.erase(rest.begin() + kept, rest.end());
        rest.push_back(std::move(shape));
    }
    shapes = std::move(rest);
}

std::vector<RegionOverlap> cell_overlaps(const Layer& layer, const Region& region, const Layer& other) {
    const Transform& to_layer = region.frame.to_layer;
    std::vector<RegionOverlap> overlaps;
    const auto add = [&](const ClippedCell& part, RegionId cover) {
        RegionOverlap overlap{.measure = part.volume() * to_layer.determinant(), .cover = cover};
        for (const Vec3& corner : part.corners()) {
            overlap.bounds.add(to_layer(corner));
            overlap.centre += to_layer(corner) / double(part.corners().size());
        }
        if (overlap.measure > 0) overlaps.push_back(overlap);
        return true;
    };

    std::vector uncovered{ClippedCell(format::Cell(region))};
    other.for_each_near(bounds_of(layer, region), [&](const Region& cover) {
        if (uncovered.empty()) return;
        std::vector<Plane> planes = planes_of(cover);
        for (Plane& plane : planes) plane = moved(plane, region.frame.to_lattice);
        subtract(uncovered, planes, [&](const ClippedCell& part) { return add(part, cover.id()); });
    });
    for (const ClippedCell& part : uncovered) add(part, kNoRegion);
    return overlaps;
}

std::vector<RegionOverlap> polygon_overlaps(const Layer& layer, const Region& region, const Layer& other) {
    const format::WalkPolygon floor(region);
    const double step = std::max(layer.agent.climb, 2 * layer.agent.cell_height);
    std::vector<RegionOverlap> overlaps;
    const auto add = [&](const ClippedPolygon& part, RegionId cover) {
        RegionOverlap overlap{
            .measure = part.outline.area_normal().y / 2, .centre = floor.drop(part.outline.centre()), .cover = cover};
        for (const Vec3& corner : part.outline) overlap.bounds.add(floor.drop(corner));
        overlaps.push_back(overlap);
    };

    std::vector uncovered{ClippedPolygon{floor.outline()}};
    other.for_each_near(bounds_of(layer, region).grown(step), [&](const Region& cover) {
        const format::WalkPolygon over(cover);
        std::vector<Plane> walls;
        walls.reserve(over.outline().size());
        for (int edge = 0; edge < over.outline().size(); ++edge) {
            walls.push_back(wall_through(over.outline()[edge], over.outline().after(edge)));
        }
        subtract(uncovered, walls, [&](const ClippedPolygon& part) {
            const Vec3 centre = part.outline.centre();
            const bool same_storey = std::abs(floor.drop(centre).y - over.drop(centre).y) <= step;
            if (same_storey) add(part, cover.id());
            return same_storey;
        });
    });
    for (const ClippedPolygon& part : uncovered) add(part, kNoRegion);
    return overlaps;
}

}  // namespace

std::vector<RegionOverlap> overlaps_of(const Layer& layer, const Region& region, const Layer& other) {
    if (layer.kind == LayerKind::fly) return cell_overlaps(layer, region, other);
    if (layer.kind == LayerKind::walk) return polygon_overlaps(layer, region, other);
    const Vec3 node = waypoint(region);
    // Wide enough that neighbouring waypoints make one change.
    Box bounds{node, node};
    layer.for_each_neighbour(region, [&](const Region& next) { bounds.add(lerp(node, waypoint(next), 0.5)); });
    return {
        {.measure = 1, .bounds = bounds, .centre = node, .cover = nearest_region(other, node, layer.agent.cell / 2)}};
}

}  // namespace navbake::inspect
