#include <fmt/core.h>

#include "format/cell.hpp"
#include "geometry/distance.hpp"
#include "inspect/verify/verify.hpp"

namespace navbake::inspect {
namespace {

/// Metres. Joins are stored in single precision.
constexpr double kTolerance = tolerance::kNegligible;

/// The nearest pair of points of two triangles always includes one on an edge.
double triangle_distance(const Triangle& a, const Triangle& b) {
    double least = std::numeric_limits<double>::max();
    for (int i = 0; i < 3; ++i) {
        least = std::min({least, segment_distance(a[i], a[(i + 1) % 3], b), segment_distance(b[i], b[(i + 1) % 3], a)});
    }
    return least;
}

Warning too_close(std::string_view what, double gap, double radius, Vec3 position) {
    return {fmt::format("{} {:.3f} m from the source, within the radius of {:g} m", what, gap, radius), position};
}

/// A cell as the planes and the faces that bound it, in layer space.
class ConvexCell {
public:
    ConvexCell(const Layer& layer, const Region& region)
        : planes_(planes_of(region)), bounds_(bounds_of(layer, region)) {
        for_each_triangle(layer, region, [&](const Triangle& triangle) { faces_.push_back(triangle); });
    }

    /// False only if all of `box` is at least `reach` away.
    [[nodiscard]] bool may_reach(const Box& box, double reach) const {
        const Vec3 gap = max(max(box.lo - bounds_.hi, bounds_.lo - box.hi), Vec3{});
        if (length(gap) > std::max(reach, 0.0)) return false;
        return std::none_of(planes_.begin(), planes_.end(), [&](const Plane& plane) {
            return plane.excess(box.centre()) - dot(abs(plane.normal), box.size() / 2) >= reach;
        });
    }

    /// The part of the triangle that is within `reach` of every plane. Whatever is within `reach` of the cell is in it.
    [[nodiscard]] Polygon near_part(const Triangle& triangle, double reach) const {
        Polygon part(triangle);
        for (const Plane& plane : planes_) part.clip({plane.normal, plane.offset + reach});
        return part;
    }

    [[nodiscard]] double distance_to(const Triangle& triangle) const {
        double least = std::numeric_limits<double>::max();
        for (const Triangle& face : faces_) least = std::min(least, triangle_distance(face, triangle));
        return least;
    }

private:
    std::vector<Plane> planes_;
    std::vector<Triangle> faces_;
    Box bounds_;
};

Fault check_cell(const Layer& layer, const Region& region, const SourceTree& source) {
    const ConvexCell cell(layer, region);
    const double reach = layer.agent.radius - kTolerance;
    Fault fault;
    const auto is_too_close = [&](const Triangle& triangle) {
        const Polygon near = cell.near_part(triangle, reach);
        if (near.empty()) return false;
        if (const Polygon inside = cell.near_part(triangle, -kTolerance); !inside.empty()) {
            fault = {"has source geometry inside it", inside.centre()};
        } else if (const double gap = cell.distance_to(triangle); gap < reach) {
            fault = too_close("is", gap, layer.agent.radius, near.centre());
        }
        return fault.has_value();
    };
    source.any_of([&](const Box& box) { return cell.may_reach(box, reach); }, is_too_close);
    return fault;
}

Fault check_join(const Join& join, double radius, const SourceTree& source) {
    Fault fault;
    for (const Triangle& half :
         {Triangle{join.start_a, join.start_b, join.end_b}, {join.start_a, join.end_b, join.end_a}}) {
        source.any_near(bounds_of(half).grown(radius), [&](const Triangle& triangle) {
            if (const double gap = triangle_distance(half, triangle); gap < radius - kTolerance) {
                fault = too_close("has a join that is", gap, radius, lerp(join.start_a, join.end_b, 0.5));
            }
            return fault.has_value();
        });
    }
    return fault;
}

/// The space beyond an open layer's bounds counts as free, so no obstacle may come near it.
Fault check_outside(const Layer& layer, const SourceTree& source) {
    const Box inner = layer.bounds.grown(kTolerance - layer.agent.radius);
    Fault fault;
    source.any_of([&](const Box& box) { return !inner.contains(box); },
                  [&](const Triangle& triangle) {
                      for (const Vec3& corner : triangle) {
                          if (inner.contains(corner)) continue;
                          fault = {"the source reaches the open space round the bounds", from_y_up(corner, layer.up)};
                      }
                      return fault.has_value();
                  });
    return fault;
}

}  // namespace

Faults check_flight(const Layer& layer, const SourceTree& source) {
    Faults faults = check_regions(layer, [&](const Region& region) {
        Fault fault = check_cell(layer, region, source);
        for (const format::StoredJoin& join : layer.joins_from(region.id())) {
            if (!fault && is_continuous(join.kind)) fault = check_join(layer.join(join), layer.agent.radius, source);
        }
        return fault;
    });
    if (const Fault fault = layer.open_outside ? check_outside(layer, source) : Fault()) faults.push_back(*fault);
    return faults;
}

}  // namespace navbake::inspect
