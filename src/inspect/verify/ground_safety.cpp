#include <fmt/core.h>

#include "format/walk_polygon.hpp"
#include "geometry/distance.hpp"
#include "inspect/verify/verify.hpp"

namespace navbake::inspect {
namespace {

// What the guarantee allows for, in metres.
constexpr double kSideSlack = 0.02, kClimbSlack = 0.25, kHeadSlack = 0.45;

/// From above. Zero where `p` is over the polygon, whichever way that faces.
double plan_distance(const Polygon& polygon, Vec3 p) {
    double least = std::numeric_limits<double>::max();
    int left = 0, right = 0;
    for (int i = 0; i < polygon.size(); ++i) {
        least =
            std::min(least, distance(flat(p), closest_on_segment(flat(polygon[i]), flat(polygon.after(i)), flat(p))));
        const double side = turn(polygon[i], polygon.after(i), p);
        left += int(side > tolerance::kExactArea);
        right += int(side < -tolerance::kExactArea);
    }
    return (left == 0) != (right == 0) && left + right >= 3 ? 0 : least;
}

/// Where the triangle is straight above or below `p`. Its edges are widened slightly, so that rounding cannot let a
/// point fall between two triangles.
std::optional<double> height_at(const Triangle& t, Vec3 p) {
    const double whole = turn(t[0], t[1], t[2]);
    if (std::abs(whole) < tolerance::kExactArea) return {};
    const Vec3 shares = Vec3{turn(p, t[1], t[2]), turn(p, t[2], t[0]), turn(p, t[0], t[1])} / whole;
    if (std::min({shares.x, shares.y, shares.z}) < -tolerance::kSingleRatio) return {};
    return dot(shares, {t[0].y, t[1].y, t[2].y});
}

/// The heights of the source straight above and below a point of the layer. Art often stacks floors, as where a stair
/// is sunk into the ground, and the layer runs smoothly through them; the agent may stand on either of the first two.
struct FloorHeights {
    double nearest;
    /// The highest floor that is within a climb.
    double top;
    /// A floor just too high to climb, and so too low for the cylinder to meet.
    std::optional<double> too_high;
};

/// Tests the agent's cylinder at sample points of the layer, and keeps the first fault.
class CylinderCheck {
public:
    CylinderCheck(const Agent& agent, const SourceTree& source) : agent_(agent), source_(source) {}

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

    void sample(Vec3 p) {
        if (fault_) return;
        const std::optional<FloorHeights> heights = heights_at(p);
        if (!heights) {
            fault_ = {"has no floor under it", p};
        } else if (heights->too_high) {
            fault_ = {fmt::format("lies {:.2f} m under a floor, too far to climb", *heights->too_high - p.y), p};
        } else if (const auto obstacle = obstacle_above({p.x, heights->top, p.z});
                   obstacle && obstacle_above({p.x, heights->nearest, p.z})) {
            fault_ = {
                fmt::format("lets the agent into the source, {:.2f} m above the floor", obstacle->y - heights->top), p};
        }
    }

private:
    /// No piece's lattice has more.
    static constexpr int kMostSteps = 1 << 17;

    [[nodiscard]] int steps_between(Vec3 from, Vec3 to) const {
        return std::clamp(ceil_to_int(flat_distance(from, to) * 2 / agent_.cell), 1, kMostSteps);
    }

    [[nodiscard]] std::optional<FloorHeights> heights_at(Vec3 p) const {
        const double climb = std::max(agent_.climb, agent_.cell_height);
        const Vec3 reach{0, climb + kClimbSlack, 0};
        std::optional<FloorHeights> heights;
        std::vector<double> floors;
        const auto offer = [&](double height) {
            if (!heights || std::abs(height - p.y) < std::abs(heights->nearest - p.y)) heights = {height, height};
        };
        source_.any_near({p - reach, p + reach}, [&](const Triangle& triangle) {
            if (const std::optional<double> height = height_at(triangle, p);
                height && std::abs(*height - p.y) <= reach.y) {
                offer(*height);
                if (area_normal(triangle).y > 0) floors.push_back(*height);
            }
            return false;
        });
        if (!heights) {
            // A crack between planks, narrower than a cell, is floor too.
            const Box around{p - reach - flat(Vec3::all(agent_.cell)), p + reach + flat(Vec3::all(agent_.cell))};
            source_.any_near(around, [&](const Triangle& triangle) {
                if (const Vec3 nearest = closest_on_triangle(triangle, p); around.contains(nearest)) offer(nearest.y);
                return false;
            });
        }
        for (const double height : floors) {
            if (height <= std::max(p.y, heights->nearest) + climb + kSideSlack) {
                heights->top = std::max(heights->top, height);
            } else {
                heights->too_high = height;
            }
        }
        return heights;
    }

    [[nodiscard]] std::optional<Vec3> obstacle_above(Vec3 feet) const {
        const double radius = agent_.radius - kSideSlack;
        const Box body{feet + Vec3{-radius, agent_.climb + kClimbSlack, -radius},
                       feet + Vec3{radius, agent_.height - kHeadSlack, radius}};
        std::optional<Vec3> obstacle;
        if (body.empty()) return obstacle;
        source_.any_near(body, [&](const Triangle& triangle) {
            Polygon slice(triangle);
            slice.clip({{0, 1, 0}, body.hi.y});
            slice.clip({{0, -1, 0}, -body.lo.y});
            if (!slice.empty() && plan_distance(slice, feet) < radius) obstacle = slice.centre();
            return obstacle.has_value();
        });
        return obstacle;
    }

    const Agent& agent_;
    const SourceTree& source_;
    Fault fault_;
};

}  // namespace

Faults check_ground(const Layer& layer, const SourceTree& source) {
    return check_regions(layer, [&](const Region& region) {
        CylinderCheck check(layer.agent, source);
        if (layer.kind == LayerKind::walk) {
            check.sample_polygon(format::WalkPolygon(region));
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
