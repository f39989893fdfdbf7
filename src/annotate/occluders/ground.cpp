// A snap on the ground is tested along a level line, between the bottom of the body and the top of the head. So a wall
// matters only where it crosses those heights above the surface behind it.

#include "annotate/occluders.hpp"
#include "annotate/occluders/sampling.hpp"
#include "geometry/footprint.hpp"

namespace navbake::annotate {
namespace {

constexpr int kMostSamples = 256;
/// In metres: how far above the climb `runtime::locate` draws its line.
constexpr double kAboveClimb = 0.25;

double line_bottom(const Agent& agent) { return agent.climb + kAboveClimb; }
double line_top(const Agent& agent) { return std::max(agent.height, line_bottom(agent)); }
double reach_of(const Agent& agent) { return agent.radius + kWallDepth * agent.cell; }

/// How far from `p`, along a level direction, the triangle begins. `kHuge` if not within `reach`.
double distance_along(const SurfaceTriangle& triangle, Vec3 p, Vec3 direction, double reach) {
    Interval inside{0, reach};
    for (const Plane& side : triangle.sides) inside.keep_below(side.excess(p), dot(side.normal, direction));
    return inside.empty() ? kHuge : inside.enter;
}

class WallSampler {
public:
    WallSampler(const SurfaceIndex& surface, const Triangle& wall)
        : surface_(surface),
          agent_(surface.layer.agent),
          wall_(wall),
          normal_(normalized(flat(area_normal(wall)))),
          along_{normal_.z, 0, -normal_.x} {}

    /// `near` holds the surface that the wall may hide.
    [[nodiscard]] Leaks leaks(SurfaceTriangles near) {
        const auto [first, last] = range_of(wall_, along_);
        const int count = samples_along(last - first, agent_, kMostSamples);
        const double spacing = (last - first) / count;
        const auto [wall_back, wall_front] = range_of(wall_, normal_);
        for (const SurfaceTriangle* behind : near) {
            const auto [back, front] = range_of(behind->corners, normal_);
            if (back > wall_front || front < wall_back - reach_of(agent_) || spacing <= 0) continue;
            const auto [start, end] = range_of(behind->corners, along_);
            const int to = std::min(floor_to_int((end - first) / spacing - 0.5), count - 1);
            for (int i = std::max(ceil_to_int((start - first) / spacing - 0.5), 0); i <= to && !leaks_.both(); ++i)
                sample(first + (i + 0.5) * spacing, *behind);
        }
        return leaks_;
    }

private:
    static std::pair<double, double> range_of(const Triangle& t, Vec3 direction) {
        return std::minmax({dot(t[0], direction), dot(t[1], direction), dot(t[2], direction)});
    }

    void sample(double position, const SurfaceTriangle& behind) {
        // A triangle ends in points, so its neighbourhood of the sample stands in for its section there.
        const double half = kWallDepth * agent_.cell / 2;
        Polygon strip(wall_);
        strip.clip({along_, position + half});
        strip.clip({-along_, half - position});
        strip.clip({{0, -1, 0}, -behind.bounds.lo.y - line_bottom(agent_)});
        strip.clip({{0, 1, 0}, behind.bounds.hi.y + line_top(agent_)});
        if (strip.empty()) return;
        Vec3 p = strip.centre();
        p += along_ * (position - dot(p, along_));
        if (!surface_.bounds.contains(p)) return;
        const double depth = distance_along(behind, p, -normal_, reach_of(agent_));
        const bool is_sheet = depth <= agent_.radius + kSheetDepth * agent_.cell;
        if (depth == kHuge || (leaks_.front && !is_sheet)) return;
        p.y = behind.closest_point(p - normal_ * depth).y;
        const Box heights = strip.bounds();
        if (heights.hi.y < p.y + line_bottom(agent_) || heights.lo.y > p.y + line_top(agent_)) return;

        const double side = side_of_snap(p, depth);
        // Higher up, a point may be nearest to another floor.
        const Vec3 high{p.x, std::min(heights.hi.y, p.y + agent_.height), p.z};
        leaks_.front =
            leaks_.front || side < -agent_.radius / 2 || side_of_snap(high, agent_.height) < -agent_.radius / 2;
        leaks_.back = leaks_.back || (is_sheet && side > agent_.radius / 2 && has_floor_ahead(p));
    }

    /// How far in front of the wall the surface lies that a point on it snaps to. Zero if none is within `reach`.
    [[nodiscard]] double side_of_snap(Vec3 p, double reach) {
        surface_.find(Box{p, p}.grown(reach + tolerance::kContact), found_);
        double nearest = reach * reach + tolerance::kContact, side = 0;
        for (const SurfaceTriangle* triangle : found_) {
            if (distance_squared(triangle->bounds, p) >= nearest) continue;
            const Vec3 way = triangle->closest_point(p) - p;
            if (length_squared(way) >= nearest) continue;
            nearest = length_squared(way);
            side = dot(way, normal_);
        }
        return side;
    }

    [[nodiscard]] bool has_floor_ahead(Vec3 p) {
        const Vec3 end = p + normal_ * reach_of(agent_);
        surface_.find(column_round({min(p, end), max(p, end)}, 0, p.y - agent_.climb, p.y + agent_.climb), found_);
        return std::ranges::any_of(found_, [&](const SurfaceTriangle* ahead) {
            return distance_along(*ahead, p, normal_, reach_of(agent_)) < kHuge;
        });
    }

    const SurfaceIndex& surface_;
    const Agent& agent_;
    const Triangle& wall_;
    Vec3 normal_, along_;
    Leaks leaks_;
    std::vector<const SurfaceTriangle*> found_;
};

}  // namespace

double occluder_reach(const Agent& agent) { return std::max(reach_of(agent), agent.height) + agent.cell; }

std::vector<Triangle> find_ground_occluders(const SurfaceIndex& surface, std::span<const Triangle> triangles) {
    const Agent& agent = surface.layer.agent;
    std::vector<Triangle> walls;
    std::ranges::copy_if(triangles, std::back_inserter(walls), [&](const Triangle& triangle) {
        const Vec3 normal = area_normal(triangle);
        return !is_too_small(normal, agent) && 4 * normal.y * normal.y <= length_squared(normal);
    });
    std::vector<Triangle> occluders;
    surface.scan(
        walls,
        [&](const Box& wall) {
            return column_round(wall, reach_of(agent), wall.lo.y - line_top(agent), wall.hi.y - line_bottom(agent));
        },
        [&](const Triangle& wall, SurfaceTriangles near) {
            WallSampler(surface, wall).leaks(near).add_occluders(wall, occluders);
        });
    return occluders;
}

}  // namespace navbake::annotate
