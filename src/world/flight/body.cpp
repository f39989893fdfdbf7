#include "world/flight/body.hpp"

#include <algorithm>
#include <tuple>

#include "geometry/distance.hpp"
#include "world/flight/convex_hull.hpp"

namespace navbake::world::flight {
namespace {

// All in cells.
/// Covers the rounding of stored collision geometry to single precision.
constexpr double kRounding = 2 * tolerance::kNegligible;
/// How far the corners of an obstacle's keepout may stand out.
constexpr double kCornerAllowance = 1.25;
/// A part is open only if its cells reach this far beyond its core. Those of a layer with `open_outside` do.
constexpr double kLeastMargin = 0.9;

std::vector<Plane> sides_of(const Box& box, const Transform& to_world) {
    std::vector<Plane> sides;
    for (const Vec3& axis : {to_world.x, to_world.y, to_world.z}) {
        sides.push_back({-axis, -dot(axis, to_world(box.lo))});
        sides.push_back({axis, dot(axis, to_world(box.hi))});
    }
    return sides;
}

std::vector<Volume> area_volumes_of(const Part& part) {
    std::vector<Volume> volumes;
    part.for_each_volume([&](const Instance& instance, const CollisionShape::Volume& own, auto index) {
        if (!index) return;
        std::vector<Triangle> triangles;
        for (std::uint32_t i = own.first; i < own.end; ++i)
            triangles.push_back(instance.to_world(instance.shape->triangle(i)));
        volumes.push_back({*index, bounds_of(triangles), std::move(triangles)});
    });
    return volumes;
}

}  // namespace

Body::Body(std::shared_ptr<const Part> placed)
    : serial(placed->serial),
      part(std::move(placed)),
      to_world(part->instances.size() == 1 ? part->instances[0].to_world : part->to_world),
      to_body(to_world.inverse()),
      bounds(part->bounds),
      volumes(area_volumes_of(*part)) {
    const Layer& layer = part->layer();
    Box cells;
    double cell = kHuge;
    for (const format::Frame& frame : layer.frames) {
        if (!part->has(frame)) continue;
        cells.add((to_body * part->to_world * frame.to_layer)(to_box(frame.piece.index.back().value())));
        cell = std::min(cell, length(frame.to_layer.x));
    }
    slack = cell = cells.empty() ? layer.agent.cell : cell;

    if (part->asset->blob->shapes.empty()) {
        kind = Kind::bare;
        core = layer.bounds.grown(layer.open_outside ? -cell : 0);
    } else {
        for (const Instance& instance : part->instances)
            core.add(
                (to_body * instance.to_world)(instance.shape->bounds).grown(layer.agent.radius + kRounding * cell));
        const bool is_open = layer.open_outside && !core.empty() && cells.contains(core.grown(kLeastMargin * cell));
        kind = is_open ? Kind::open : Kind::interior;
    }
    if (core.empty()) return;
    bounds.add(to_world(core));
    keepout = sides_of(core, to_world);
}

Body::Body(const Hull& hull, const Agent& agent)
    : kind(hull.volume ? Kind::area : Kind::obstacle),
      serial(hull.serial),
      core(hull.bounds.grown(agent.radius + kRounding * agent.cell)),
      bounds(core),
      slack(agent.cell) {
    if (hull.volume) {
        volumes.push_back({*hull.volume, hull.bounds, convex_hull(hull.points)});
    } else {
        keepout = planes_round(hull.points, agent.radius + kRounding * agent.cell, kCornerAllowance * agent.cell);
    }
}

RegionId Body::live_id(RegionId in_source) const {
    const auto after = std::ranges::upper_bound(frames, in_source, {},
                                                [](const SharedFrame& frame) { return frame.source->first_region; });
    if (after == frames.begin()) return kNoRegion;
    const auto [source, live] = after[-1];
    const std::uint32_t index = in_source - source->first_region;
    return index < source->piece.regions ? live->first_region + index : kNoRegion;
}

bool outranks(const Body& a, const Body& b) {
    // Rounding in the placement must not decide between two cores of one size.
    const auto key = [](const Body& body) {
        const Transform& pose = body.to_world;
        return std::tuple(body.kind, float(body.slack), float(body.core.empty() ? 0 : body.core.volume()), pose.origin,
                          pose.x, pose.y, body.bounds, body.part ? body.part->asset->blob->bytes.size() : 0,
                          body.serial);
    };
    return key(a) < key(b);
}

bool is_clear(const Body& body, Vec3 a, Vec3 b, double radius) {
    if (body.kind == Body::Kind::area) return true;
    if (body.kind == Body::Kind::obstacle || body.kind == Body::Kind::bare) {
        Interval inside;
        for (const Plane& plane : body.keepout) inside.keep_below(plane.excess(a), dot(plane.normal, b - a));
        return inside.empty() || body.keepout.empty();
    }
    return std::ranges::none_of(body.part->instances, [&](const Instance& instance) {
        const Vec3 from = instance.to_shape(a), to = instance.to_shape(b);
        const CollisionShape& shape = *instance.shape;
        return shape.tree().any_of([&](const Box& box) { return !clip_segment(box.grown(radius), from, to).empty(); },
                                   [&](std::uint32_t i) {
                                       return shape.blocks(i) &&
                                              segment_distance(from, to, shape.triangle(i)) <= radius;
                                   });
    });
}

bool is_clear(const Bodies& bodies, Vec3 a, Vec3 b, double radius, const Body* ignored) {
    return !bodies.any_of(
        [&](const Box& box) { return !clip_segment(box.grown(radius), a, b).empty(); },
        [&](const Body* body) { return !body->is_baked_with(ignored) && !is_clear(*body, a, b, radius); });
}

}  // namespace navbake::world::flight
