#include <fmt/core.h>

#include "format/walk_polygon.hpp"
#include "geometry/elementary.hpp"
#include "geometry/footprint.hpp"
#include "inspect/verify/source_floor.hpp"
#include "inspect/verify/verify.hpp"

namespace navbake::inspect {
namespace {

/// The part of a polygon that lies in a circle, seen from above. A regular polygon stands in for the circle.
Polygon within_circle(Polygon polygon, Vec3 centre, double radius) {
    constexpr int kSides = 32;
    static const auto normals = [] {
        std::array<elementary::CosSin, kSides> all;
        for (int side = 0; side < kSides; ++side) all[side] = elementary::cos_sin_of_degrees(360.0 * side / kSides);
        return all;
    }();
    const double apothem = radius * elementary::cos_sin_of_degrees(180.0 / kSides).cos;
    for (const auto [cos, sin] : normals) {
        const Vec3 out{cos, 0, sin};
        polygon.clip({out, dot(out, centre) + apothem});
    }
    return polygon;
}

/// Tests the agent's cylinder at sample points of the layer, and keeps the first fault.
class CylinderCheck {
public:
    CylinderCheck(const Agent& agent, const SourceTree& source)
        : agent_(agent), source_(source), slack_(agent), floor_(agent, source) {}

    [[nodiscard]] const Fault& fault() const { return fault_; }

    void sample_segment(Vec3 from, Vec3 to) {
        const int steps = steps_between(from, to);
        for (int step = 0; step <= steps && !fault_; ++step) sample(lerp(from, to, double(step) / steps));
    }

    void sample_polygon(const format::WalkPolygon& floor) {
        const Polygon& outline = floor.outline();
        const double stride = std::max(agent_.radius, agent_.cell / 2);
        for (int edge = 0; edge < outline.size(); ++edge) {
            const Vec3 from = outline[edge], to = outline.after(edge);
            const int steps = steps_between(from, to);
            for (int step = 0; step < steps && !fault_; ++step)
                sample(floor.drop(lerp(from, to, double(step) / steps)));
        }
        const Box bounds = outline.bounds();
        const Int3 steps = min(ceil_to_int(bounds.size() / stride), Int3::all(kMostSteps));
        for (int row = 1; row < steps.z; ++row) {
            for (int column = 1; column < steps.x && !fault_; ++column) {
                const Vec3 p = bounds.lo + Vec3{bounds.size().x * column / steps.x, 0, bounds.size().z * row / steps.z};
                if (floor.contains(p)) sample(floor.drop(p));
            }
        }
    }

    /// Looks straight out from the middle of each edge that has no neighbour.
    void check_ledges(const format::WalkPolygon& floor, const Layer& layer) {
        const Polygon& outline = floor.outline();
        for (int edge = 0; edge < outline.size() && !fault_; ++edge) {
            const Vec3 along = flat(outline.after(edge) - outline[edge]);
            if (floor.neighbour(layer, edge) != kNoRegion || length(along) == 0) continue;
            const Vec3 p = floor.drop(outline[edge] + along / 2);
            if (const std::optional<double> away = ledge_towards(p, normalized({-along.z, 0, along.x})))
                fault_ = {fmt::format("is less than {:.2f} m from a ledge", *away), p};
        }
    }

    void sample(Vec3 p) {
        if (fault_) return;
        const std::optional<FloorHeights> heights = floor_.heights_at(p);
        if (!heights) {
            fault_ = {"has no floor under it", p};
            return;
        }
        if (heights->too_high) {
            fault_ = {fmt::format("lies {:.2f} m under a floor, too far to climb", *heights->too_high - p.y), p};
            return;
        }
        const std::optional<Vec3> obstacle = obstacle_above({p.x, heights->top, p.z});
        const auto has_room = [&](double height) { return !obstacle_above({p.x, height, p.z}); };
        if (!obstacle || has_room(heights->nearest) || std::ranges::any_of(floor_.heights_across_crack(p), has_room))
            return;
        fault_ = {fmt::format("lets the agent into the source, {:.2f} m above the floor", obstacle->y - heights->top),
                  p};
    }

private:
    /// No piece's lattice has more.
    static constexpr int kMostSteps = 1 << 17;

    [[nodiscard]] int steps_between(Vec3 from, Vec3 to) const {
        return std::clamp(ceil_to_int(flat_distance(from, to) * 2 / agent_.cell), 1, kMostSteps);
    }

    /// How far the floor goes on in a direction, if it ends within the ledge margin and before any wall.
    [[nodiscard]] std::optional<double> ledge_towards(Vec3 p, Vec3 direction) const {
        const Vec3 goal = p + direction * std::max(ledge_margin_of(agent_) - slack_.side, 0.0);
        const std::optional<FloorHeights> heights = floor_.heights_at(p);
        if (!heights || floor_.step_to(goal)) return {};
        const Vec3 feet{p.x, heights->top, p.z}, end = floor_.walk(feet, goal);
        if (flat(end) == flat(goal)) return {};

        const Polygon way(std::array{feet, end});
        const double reach = 2 * floor_.crack(), lowest = std::max(feet.y, end.y) + slack_.side;
        const bool meets_wall = source_.any_near(way.bounds().grown(reach + agent_.height), [&](const Triangle& t) {
            const Polygon slice = between_heights(t, lowest, lowest + agent_.height);
            return !slice.empty() && footprint_distance(slice, way) <= reach;
        });
        return meets_wall ? std::nullopt : std::optional(flat_distance(feet, end));
    }

    [[nodiscard]] std::optional<Vec3> obstacle_above(Vec3 feet) const {
        const double radius = agent_.radius - slack_.side;
        const Box body{feet + Vec3{-radius, agent_.climb + slack_.climb, -radius},
                       feet + Vec3{radius, agent_.height - slack_.head, radius}};
        std::optional<Vec3> obstacle;
        if (body.empty()) return obstacle;
        source_.any_near(body, [&](const Triangle& triangle) {
            const Polygon slice = between_heights(triangle, body.lo.y, body.hi.y);
            if (slice.empty() || footprint_distance(slice, feet) >= radius) return false;
            if (!is_rising_ground(triangle, slice, feet)) obstacle = slice.centre();
            return obstacle.has_value();
        });
        return obstacle;
    }

    /// Whether all of the slice that is in the cylinder belongs to stairs or a ramp: the agent can walk straight to it,
    /// and finds it no more than a step above the ground there.
    [[nodiscard]] bool is_rising_ground(const Triangle& triangle, const Polygon& slice, Vec3 feet) const {
        const double radius = agent_.radius - slack_.side;
        // A bake knows where a ramp starts only to a sample or two.
        const Vec3 normal = area_normal(triangle);
        const bool is_ramp = length(flat(normal)) < normal.y * floor_.gradient();
        const double ramp_slack = is_ramp ? agent_.cell / 3 * length(flat(normal)) / normal.y : 0;
        const double highest = feet.y + agent_.radius * floor_.gradient() + slack_.climb + ramp_slack;
        Polygon too_high = slice;
        too_high.clip({{0, -1, 0}, -highest});
        if (!too_high.empty() && footprint_distance(too_high, feet) < radius) return false;

        const auto is_underfoot = [&](Vec3 corner) {
            const Vec3 there = floor_.walk(feet, corner);
            return flat(there) == flat(corner) &&
                   corner.y < there.y + agent_.climb + slack_.climb - tolerance::kTransform;
        };
        return std::ranges::all_of(within_circle(slice, feet, radius).corners(), is_underfoot);
    }

    const Agent& agent_;
    const SourceTree& source_;
    GroundSlack slack_;
    SourceFloor floor_;
    Fault fault_;
};

}  // namespace

Faults check_ground(const Layer& layer, const SourceTree& source) {
    return check_regions(layer, [&](const Region& region) {
        CylinderCheck check(layer.agent, source);
        if (layer.kind == LayerKind::walk) {
            const format::WalkPolygon floor(region);
            check.sample_polygon(floor);
            check.check_ledges(floor, layer);
        } else {
            check.sample(waypoint(region));
            layer.for_each_neighbour(region, [&](const Region& other) {
                if (other.id() > region.id()) check.sample_segment(waypoint(region), waypoint(other));
            });
        }
        for (const Join& join : joins_of(layer, region.id())) {
            if (!is_continuous(join.kind)) continue;
            check.sample_segment(join.start_a, join.end_a);
            check.sample_segment(join.start_b, join.end_b);
        }
        return check.fault();
    });
}

}  // namespace navbake::inspect
