#include "runtime/overlay/holes.hpp"

#include "format/types.hpp"
#include "geometry/convex.hpp"
#include "geometry/tolerances.hpp"

namespace navbake::runtime {
namespace {

/// The cosine of the widest angle between two sides of a hole: a little over 45 degrees.
constexpr double kWidestAngle = 0.7;

/// Rises with the angle of a level direction, from 0 to 4 for a whole turn. It needs no trigonometry.
double pseudo_angle(Vec3 direction) {
    const double share = direction.x / (std::abs(direction.x) + std::abs(direction.z));
    return direction.z >= 0 ? 1 - share : 3 + share;
}

/// Appends `from`, and enough directions between it and `to`, which is at most half a turn further on.
void add_normals(Vec3 from, Vec3 to, std::vector<Vec3>& normals) {
    if (dot(from, to) >= kWidestAngle) return normals.push_back(from);
    const Vec3 middle = normalized({from.z * -1 + to.z, 0, from.x - to.x});
    add_normals(from, middle, normals);
    add_normals(middle, to, normals);
}

/// Clipping close to a corner leaves two so near each other that the edge between has no direction.
Polygon without_short_edges(const Polygon& polygon) {
    Polygon result;
    for (int i = 0; i < polygon.size(); ++i) {
        if (flat_distance(polygon[i], polygon.after(i)) > tolerance::kClipping) result.push(polygon[i]);
    }
    return result;
}

/// It leaves out corners that lie on an edge.
Polygon convex_hull(const std::vector<Vec3>& points) {
    std::vector<Vec3> chain = flat_hull(points);
    for (std::size_t i = 0; i < chain.size() && chain.size() > 3;) {
        const Vec3 before = chain[(i + chain.size() - 1) % chain.size()], after = chain[(i + 1) % chain.size()];
        if (turn(before, chain[i], after) > tolerance::kArithmetic * flat_distance(before, after)) {
            ++i;
        } else {
            chain.erase(chain.begin() + std::ptrdiff_t(i));
        }
    }
    return chain.size() <= kMaxCorners ? Polygon(chain) : Polygon();
}

bool may_touch(const Polygon& a, const Polygon& b) {
    const Box own = a.bounds().grown(tolerance::kClipping), other = b.bounds();
    return Box{flat(own.lo), flat(own.hi)}.touches({flat(other.lo), flat(other.hi)});
}

}  // namespace

Hole hole_round(std::span<const Vec3> points, std::span<const Vec3> normals, double reach) {
    std::vector<Vec3> given(normals.begin(), normals.end()), all;
    given.push_back(-normals[0]);
    std::ranges::stable_sort(given, {}, pseudo_angle);
    for (std::size_t i = 0; i < given.size(); ++i) add_normals(given[i], given[(i + 1) % given.size()], all);

    Hole hole;
    hole.reserve(all.size());
    for (const Vec3& normal : all) {
        Plane& side = hole.emplace_back(Plane{normal, -kHuge});
        for (const Vec3& p : points) side.offset = std::max(side.offset, dot(normal, p) + reach);
    }
    return hole;
}

Hole hole_round(const Box& box, double reach, const Box& limits) {
    const std::array corners{box.corner(0), box.corner(1), box.corner(4), box.corner(5)};
    Hole hole = hole_round(corners, std::array{Vec3{1, 0, 0}}, reach);
    for (Plane& side : hole) {
        const Vec3 furthest{side.normal.x > 0 ? limits.hi.x : limits.lo.x, 0,
                            side.normal.z > 0 ? limits.hi.z : limits.lo.z};
        side.offset = std::min(side.offset, dot(side.normal, furthest) + tolerance::kNegligible);
    }
    return hole;
}

Polygon clipped(Polygon polygon, std::span<const Plane> planes) {
    for (const Plane& plane : planes) polygon.clip(plane);
    return without_short_edges(polygon);
}

bool has_width(const Polygon& polygon) {
    return polygon.size() >= 3 &&
           polygon.area_normal().y > 2 * tolerance::kThinnest * length(flat(polygon.bounds().size()));
}

void subtract(Polygon polygon, const Hole& hole, std::vector<Polygon>& parts) {
    if (!has_width(clipped(polygon, hole))) return parts.push_back(polygon);
    // Taking the largest share first leaves few, large parts.
    for (std::size_t round = 0; round < hole.size(); ++round) {
        Polygon largest;
        const Plane* used = nullptr;
        for (const Plane& side : hole) {
            const Polygon outside = clipped(polygon, std::array{side.flipped()});
            if (has_width(outside) && outside.area_normal().y > largest.area_normal().y) {
                largest = outside;
                used = &side;
            }
        }
        if (used == nullptr) return;
        parts.push_back(largest);
        polygon.clip(*used);
    }
}

void merge_convex(std::vector<Polygon>& parts) {
    std::vector<Vec3> points;
    for (std::size_t a = 1; a < parts.size(); ++a) {
        for (std::size_t b = a; b-- > 0;) {
            if (!may_touch(parts[a], parts[b])) continue;
            points.assign(parts[a].begin(), parts[a].end());
            points.insert(points.end(), parts[b].begin(), parts[b].end());
            const Polygon hull = convex_hull(points);
            const double gained = hull.area_normal().y - parts[a].area_normal().y - parts[b].area_normal().y;
            if (std::abs(gained) > tolerance::kArea) continue;

            // The union takes the place of `a`, and is compared with all before it again.
            parts[a] = hull;
            parts.erase(parts.begin() + std::ptrdiff_t(b));
            b = --a;
        }
    }
}

Interval clip(const Polygon& polygon, Vec3 a, Vec3 b) {
    Interval inside;
    for (int edge = 0; edge < polygon.size(); ++edge) {
        const Vec3 right = polygon[edge], left = polygon.after(edge);
        const double from = -turn(right, left, a), to = -turn(right, left, b);
        const double slack = tolerance::kClipping * flat_distance(right, left);
        if (from > slack || to > slack) inside.keep_below(from, to - from);
    }
    return inside;
}

}  // namespace navbake::runtime
