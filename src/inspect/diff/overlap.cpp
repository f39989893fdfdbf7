#include "inspect/diff/overlap.hpp"

#include "format/cell.hpp"
#include "format/walk_polygon.hpp"

namespace navbake::inspect {
namespace {

/// A shape this little past a plane only touches it.
constexpr double kTouching = tolerance::kTransform;

/// A part of a polygon.
struct Patch {
    Polygon outline;

    [[nodiscard]] std::span<const Vec3> corners() const { return outline.corners(); }
    void clip(const Plane& plane) { outline.clip(plane); }
};

/// A part of a cell, in the cell's lattice.
class Chunk {
public:
    explicit Chunk(const format::Cell& cell) : box_(cell.box()), cuts_(cell.cuts().begin(), cell.cuts().end()) {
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
        const bool overlaps = std::all_of(planes.begin(), planes.end(), [&](const Plane& plane) {
            if (misses(inside, plane)) return false;
            if (!reaches_past(inside, plane)) return true;
            rest.emplace_back(inside).clip(plane.flipped());
            inside.clip(plane);
            return true;
        });
        if (overlaps && take(inside)) continue;
        rest.erase(rest.begin() + kept, rest.end());
        rest.push_back(std::move(shape));
    }
    shapes = std::move(rest);
}

std::vector<Fragment> overlay_cell(const Layer& layer, const Region& region, const Layer& other) {
    const Transform& to_layer = region.frame.to_layer;
    std::vector<Fragment> fragments;
    const auto add = [&](const Chunk& chunk, RegionId cover) {
        Fragment fragment{.measure = chunk.volume() * to_layer.determinant(), .cover = cover};
        for (const Vec3& corner : chunk.corners()) {
            fragment.bounds.add(to_layer(corner));
            fragment.centre += to_layer(corner) / double(chunk.corners().size());
        }
        if (fragment.measure > 0) fragments.push_back(fragment);
        return true;
    };

    std::vector chunks{Chunk(format::Cell(region))};
    other.for_each_near(bounds_of(layer, region), [&](const Region& cover) {
        if (chunks.empty()) return;
        std::vector<Plane> planes = planes_of(cover);
        for (Plane& plane : planes) plane = moved(plane, region.frame.to_lattice);
        subtract(chunks, planes, [&](const Chunk& chunk) { return add(chunk, cover.id()); });
    });
    for (const Chunk& chunk : chunks) add(chunk, kNoRegion);
    return fragments;
}

std::vector<Fragment> overlay_polygon(const Layer& layer, const Region& region, const Layer& other) {
    const format::WalkPolygon floor(region);
    const double step = std::max(layer.agent.climb, 2 * layer.agent.cell_height);
    std::vector<Fragment> fragments;
    const auto add = [&](const Patch& patch, RegionId cover) {
        Fragment fragment{patch.outline.area_normal().y / 2, {}, floor.drop(patch.outline.centre()), cover};
        for (const Vec3& corner : patch.outline) fragment.bounds.add(floor.drop(corner));
        fragments.push_back(fragment);
    };

    std::vector patches{Patch{floor.outline()}};
    other.for_each_near(bounds_of(layer, region).grown(step), [&](const Region& cover) {
        const format::WalkPolygon over(cover);
        std::vector<Plane> walls;
        walls.reserve(over.outline().size());
        for (int edge = 0; edge < over.outline().size(); ++edge) {
            walls.push_back(wall_through(over.outline()[edge], over.outline().after(edge)));
        }
        subtract(patches, walls, [&](const Patch& patch) {
            const Vec3 centre = patch.outline.centre();
            const bool same_storey = std::abs(floor.drop(centre).y - over.drop(centre).y) <= step;
            if (same_storey) add(patch, cover.id());
            return same_storey;
        });
    });
    for (const Patch& patch : patches) add(patch, kNoRegion);
    return fragments;
}

}  // namespace

std::vector<Fragment> overlay(const Layer& layer, const Region& region, const Layer& other) {
    if (layer.kind == LayerKind::fly) return overlay_cell(layer, region, other);
    if (layer.kind == LayerKind::walk) return overlay_polygon(layer, region, other);
    const Vec3 node = waypoint(region);
    // Wide enough that neighbouring waypoints make one change.
    Box bounds{node, node};
    layer.for_each_neighbour(region, [&](const Region& next) { bounds.add(lerp(node, waypoint(next), 0.5)); });
    return {{1, bounds, node, nearest_region(other, node, layer.agent.cell / 2)}};
}

}  // namespace navbake::inspect
