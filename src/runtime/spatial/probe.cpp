#include "runtime/spatial/probe.hpp"

#include "format/cell.hpp"
#include "geometry/distance.hpp"
#include "runtime/spatial/trace.hpp"

namespace navbake::runtime {
namespace {

/// In cells. An agent stops this far before a wall, so that its position is inside despite rounding.
constexpr double kSkin = tolerance::kContact;
constexpr int kMostSlides = 4;
/// Polygons near a line that there is room for, however short the lines are.
constexpr std::size_t kFewestNeighbours = 1024;
/// These narrow a fraction to about 1e-9 and 1e-12.
constexpr int kTrisections = 48, kBisections = 40;

/// The first fraction below `limit` at which a convex function of the fraction falls below `margin`; else `limit`.
/// A ternary search finds any fraction that is below, and a bisection then finds the first.
template <class Gap>
double first_contact(Gap&& gap, double margin, double limit) {
    if (gap(0.0) < margin) return 0;
    double low = 0, high = limit;
    for (int step = 0; step < kTrisections && gap(high) >= margin; ++step) {
        const double third = (high - low) / 3;
        if (gap(low + third) < gap(high - third)) {
            high -= third;
        } else {
            low += third;
        }
    }
    if (gap(high) >= margin) return limit;
    low = 0;
    for (int step = 0; step < kBisections; ++step) {
        const double middle = (low + high) / 2;
        if (gap(middle) < margin) {
            high = middle;
        } else {
            low = middle;
        }
    }
    return low;
}

}  // namespace

Probe::Probe(const Layer& layer, std::size_t room, std::pmr::memory_resource* memory)
    : layer_(&layer),
      crossed_(room + 1, memory),
      neighbourhood_(layer, layer.kind == LayerKind::walk ? std::max<std::size_t>(room, kFewestNeighbours) : 0,
                     memory) {}

/// Of the sides that the line heads out through, the one that `point` is nearest to.
Vec3 Probe::wall_normal(RegionId region, Vec3 point, Vec3 heading) const {
    Vec3 normal = -normalized(heading);
    double nearest = kHuge;
    const auto consider = [&](Vec3 outward, double gap) {
        if (dot(outward, heading) > 0 && std::abs(gap) < nearest) {
            normal = -outward;
            nearest = std::abs(gap);
        }
    };
    if (region == kNoRegion) return normal;
    const Region inside = layer_->region(region);
    if (layer_->kind == LayerKind::walk) {
        const Polygon outline = WalkPolygon(inside).outline();
        for (int edge = 0; edge < outline.size(); ++edge) {
            const Vec3 along = normalized(flat(outline.after(edge) - outline[edge])), outward{-along.z, 0, along.x};
            consider(outward, dot(outward, point - outline[edge]));
        }
        return normal;
    }
    const Cell cell(inside);
    const Vec3 local = inside.frame.to_lattice(point);
    const auto consider_plane = [&](const Plane& plane) {
        consider(normalized(inside.frame.to_layer.direction(plane.normal)), plane.excess(local));
    };
    for (int axis = 0; axis < 3; ++axis) {
        Vec3 unit;
        unit[axis] = 1;
        consider_plane({unit, cell.box().hi[axis]});
        consider_plane({-unit, -cell.box().lo[axis]});
    }
    for (const Plane& cut : cell.cuts()) consider_plane(cut);
    return normal;
}

Hit Probe::raycast(const Place& from, Vec3 to, const Filter& filter) {
    const bool walking = layer_->kind == LayerKind::walk;
    if (walking) to.y = from.point.y;
    crossed_.clear();
    crossed_.push({from.region, Entry::start, 0, from.point});
    TraceResult traced = trace(*layer_, from, to, &crossed_);
    for (std::size_t i = 1; i < crossed_.size(); ++i) {
        const bool is_refused = !filter.may_enter(*layer_, crossed_[i - 1].region, crossed_[i].region);
        if (is_refused || (crossed_.overflowed() && i + 1 == crossed_.size())) {
            traced = {std::min(closest_fraction(from.point, to, crossed_[i].point), 1 - tolerance::kExactRatio),
                      crossed_[i - 1].region};
            crossed_.truncate(i);
        }
    }

    Hit hit{traced.fraction, to, {}, traced.region};
    if (!hit.is_clear()) {
        const double skin =
            kSkin * layer_->agent.cell / std::max(distance(from.point, to), std::numeric_limits<double>::min());
        hit.point = lerp(from.point, to, std::max(0.0, hit.fraction - skin));
        hit.normal = wall_normal(hit.region, lerp(from.point, to, hit.fraction), to - from.point);
    }
    if (hit.region != kNoRegion) hit.point = closest_point(layer_->kind, layer_->region(hit.region), hit.point);
    return hit;
}

template <class Visit>
void Probe::for_walls_near(const Place& from, Vec3 to, double reach, const Filter* filter, Visit&& visit) {
    const auto is_closed = [&](RegionId id) {
        return filter != nullptr && !filter->may_enter(*layer_, from.region, id);
    };
    if (layer_->kind == LayerKind::walk) {
        const auto visit_wall = [&](const Edge& wall) {
            if (segment_distance(flat(wall.right), flat(wall.left), flat(from.point), flat(to)) > reach) return;
            visit([&](Vec3 p) { return closest_on_flat_segment(wall.right, wall.left, p) + Vec3{0, p.y, 0}; });
        };
        for (const RegionId id : neighbourhood_.around(from.region, from.point, to, reach)) {
            for_each_wall(*layer_, layer_->region(id), visit_wall);
            for_each_portal(*layer_, layer_->region(id), [&](const Edge& portal, RegionId next) {
                if (is_closed(next)) visit_wall(portal);
            });
        }
        return;
    }

    const Box near = Box{min(from.point, to), max(from.point, to)}.grown(reach);
    layer_->for_each_near(near, [&](const Region& cell) {
        const Frame& frame = cell.frame;
        const auto is_near = [&](const IntBox& box) {
            return !clip_segment(frame.to_layer(to_box(box)).grown(reach), from.point, to).empty();
        };
        if (!is_near(cell.piece().boxes[cell.index].value())) return;
        if (is_closed(cell.id())) return visit([shape = Cell(cell)](Vec3 p) { return shape.closest_point(p); });
        const Box local = frame.to_lattice(near).grown(1);
        for_each_wall(*layer_, cell, {floor_to_int(local.lo), ceil_to_int(local.hi)}, [&](const IntBox& wall) {
            if (is_near(wall)) visit([&](Vec3 p) { return frame.to_layer(to_box(wall).clamp(frame.to_lattice(p))); });
        });
    });
}

Hit Probe::sweep(const Place& from, Vec3 to, double margin, const Filter& filter) {
    const Hit line = raycast(from, to, filter);
    if (!(margin > 0)) return line;
    double fraction = line.fraction;
    Vec3 normal;
    for_walls_near(from, lerp(from.point, to, fraction), margin, &filter, [&](const auto& closest) {
        const auto away = [&](double at) { return lerp(from.point, to, at) - closest(lerp(from.point, to, at)); };
        const double contact = first_contact([&](double at) { return length(away(at)); }, margin, fraction);
        if (contact < fraction) {
            fraction = contact;
            normal = normalized(away(contact));
        }
    });
    if (fraction == line.fraction) return line;
    const Hit shorter = raycast(from, lerp(from.point, to, fraction), filter);
    return {fraction, shorter.point, normal, shorter.region};
}

NearestWall Probe::nearest_wall(const Place& from, double limit, const Filter* filter) {
    // The work grows with the reach, and most walls are near.
    for (double reach = std::min(limit, 4 * layer_->agent.cell);; reach = std::min(limit, reach * 2)) {
        NearestWall best{reach, from.point};
        for_walls_near(from, from.point, reach, filter, [&](const auto& closest) {
            const Vec3 point = closest(from.point);
            if (distance(point, from.point) < best.distance) best = {distance(point, from.point), point};
        });
        if (best.distance < reach || !(reach < limit)) return best;
    }
}

Place Probe::slide(const Place& from, Vec3 to, const Filter& filter) {
    Place at = from;
    const Vec3 wish = to - from.point;
    for (int slides = 0; slides < kMostSlides; ++slides) {
        const Hit hit = raycast(at, to, filter);
        at = {hit.region, hit.point};
        if (hit.is_clear()) break;
        to += hit.normal * (kSkin * layer_->agent.cell - dot(to - at.point, hit.normal));
        const Vec3 rest = layer_->kind == LayerKind::walk ? flat(to - at.point) : to - at.point;
        if (dot(rest, wish) <= 0) break;  // a corner would otherwise turn the agent round
    }
    return at;
}

}  // namespace navbake::runtime
